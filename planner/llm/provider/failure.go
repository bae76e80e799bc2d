package provider

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"mobagent/planner/llm"
)

// longestComplaint keeps a proxy's error page from filling the terminal, in runes.
const longestComplaint = 400

// explain words a failure for the user. Only its text is kept, since the cause may hold the key.
func (c *Client) explain(ctx, call context.Context, err error) error {
	if err == nil {
		return nil
	} else if ctx.Err() != nil {
		return ctx.Err()
	}
	remedy := ""
	refused, _ := errors.AsType[*refusal](err)
	failed, _ := errors.AsType[*url.Error](err)
	ollama := c.config.Provider == "ollama"
	switch {
	case call.Err() != nil:
		err, remedy = fmt.Errorf("no answer within %v", c.config.Timeout), "Raise --model-timeout."
	case failed != nil && ollama:
		err, remedy = failed.Err, "Start Ollama with `ollama serve` (https://ollama.com), or set OLLAMA_HOST, or choose another --provider."
	case failed != nil:
		err, remedy = failed.Err, "Check that the server runs, and --base-url."
	case refused == nil:
	case refused.status == http.StatusNotFound && ollama:
		remedy = fmt.Sprintf("Get it with `ollama pull %s`, or name another with --model.", c.config.Model)
	case refused.status == http.StatusNotFound:
		remedy = "Check --model and --base-url, which usually ends in /v1."
	case refused.status == http.StatusUnauthorized || refused.status == http.StatusForbidden:
		remedy = "Check the key in " + strings.TrimPrefix(c.config.keySetting+" or MOBAGENT_API_KEY.", " or ")
	case refused.mentions("context") && ollama:
		remedy = "Raise --context."
	}
	message := fmt.Sprintf("%s at %s: %.*s\n  %s", c.config.Model, c.base.Host, longestComplaint, c.Redact(err.Error()), remedy)
	return fmt.Errorf("%w: %s", llm.ErrUnavailable, strings.TrimSpace(message))
}

// A refusal is an HTTP error and what the server said with it.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("%d %s: %s", r.status, http.StatusText(r.status), strings.TrimSpace(r.message)), ": ")
}

// mentions reports whether the request itself was refused, for a reason that has one of these words.
func (r *refusal) mentions(words ...string) bool {
	switch r.status {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests:
		return false
	}
	for _, word := range words {
		if strings.Contains(strings.ToLower(r.message), word) {
			return true
		}
	}
	return false
}
