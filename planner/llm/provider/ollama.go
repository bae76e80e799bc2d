package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/types/model"

	"mobagent/planner/llm"
)

const (
	// plainOutput is twice the longest chain of steps, and stops a small model that rambles.
	plainOutput = 1024
	// thinkingOutput leaves room to think first.
	thinkingOutput = 4096
	// firstPause before a retry is the one that openai-go takes.
	firstPause = 500 * time.Millisecond
)

type ollama struct {
	config Config
	client *api.Client
	shown  atomic.Pointer[api.ShowResponse]
}

func newOllama(config Config, base *url.URL, web *http.Client) *ollama {
	retrying := retryablehttp.NewClient()
	retrying.HTTPClient, retrying.Logger, retrying.ErrorHandler = web, nil, retryablehttp.PassthroughErrorHandler
	retrying.RetryMax, retrying.RetryWaitMin = config.Retries, firstPause
	retrying.CheckRetry = func(ctx context.Context, response *http.Response, err error) (bool, error) {
		if err != nil { // a local server that is down stays down
			return false, nil
		}
		return retryablehttp.DefaultRetryPolicy(ctx, response, nil)
	}
	patient := retrying.StandardClient()
	patient.CheckRedirect = stayPut
	if config.Key != "" {
		patient.Transport = keyed{patient.Transport, config.Key}
	}
	return &ollama{config: config, client: api.NewClient(base, patient)}
}

// keyed adds the key that Ollama's cloud or a gateway wants, for which the library has no setting.
type keyed struct {
	http.RoundTripper
	key string
}

func (k keyed) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+k.key)
	return k.RoundTripper.RoundTrip(request)
}

// asRefusal converts the library's two errors for an HTTP status.
func asRefusal(err error) error {
	if status, is := errors.AsType[api.StatusError](err); is {
		return &refusal{status.StatusCode, status.ErrorMessage}
	} else if denied, is := errors.AsType[api.AuthorizationError](err); is {
		return &refusal{status: denied.StatusCode}
	}
	return err
}

func (o *ollama) show(ctx context.Context) (*api.ShowResponse, error) {
	if shown := o.shown.Load(); shown != nil {
		return shown, nil
	}
	shown, err := o.client.Show(ctx, &api.ShowRequest{Model: o.config.Model})
	err = asRefusal(err)
	// A gateway may serve only /api/chat.
	if refused, is := errors.AsType[*refusal](err); is && !strings.Contains(refused.message, o.config.Model) {
		shown, err = &api.ShowResponse{}, nil
		if refused.status >= http.StatusInternalServerError || refused.status == http.StatusTooManyRequests {
			return shown, nil // the next call may get an answer
		}
	}
	if err != nil {
		return nil, err
	}
	o.shown.Store(shown)
	return shown, nil
}

func (o *ollama) sees(ctx context.Context) (bool, error) {
	shown, err := o.show(ctx)
	return err == nil && slices.Contains(shown.Capabilities, model.CapabilityVision), err
}

// contextSize is what was asked for, or less where the model has no more: Ollama would cut it without a word.
func (o *ollama) contextSize(shown *api.ShowResponse) int {
	size := cmp.Or(o.config.Context, DefaultContext)
	if most, _ := shown.ModelInfo[fmt.Sprint(shown.ModelInfo["general.architecture"], ".context_length")].(float64); most > 0 {
		return min(size, int(most))
	}
	return size
}

func (o *ollama) ask(ctx context.Context, request llm.Request) (llm.Reply, error) {
	shown, err := o.show(ctx)
	if err != nil {
		return llm.Reply{}, err
	}
	size, output := o.contextSize(shown), plainOutput
	// An older server ignores truncate:false, and drops the start of the prompt.
	if tokens := request.Tokens(); tokens >= size {
		return llm.Reply{}, overflow(tokens, size)
	}
	question := api.Message{Role: "user", Content: request.Prompt}
	for _, picture := range request.Pictures {
		question.Images = append(question.Images, picture)
	}
	chat := &api.ChatRequest{
		Model: o.config.Model, Messages: []api.Message{{Role: "system", Content: request.System}, question},
		Format: request.Schema.JSON(false), Stream: new(false), Truncate: new(false), Shift: new(false),
	}
	if slices.Contains(shown.Capabilities, model.CapabilityThinking) { // it is on unless turned off
		chat.Think = &api.ThinkValue{Value: false}
		if o.config.Think != "" && o.config.Think != "none" {
			chat.Think.Value, output = o.config.Think, thinkingOutput
		}
	}
	chat.Options = map[string]any{"num_ctx": size, "num_predict": cmp.Or(o.config.MaxOutput, output), "temperature": 0}
	var text strings.Builder
	var last *api.ChatResponse
	err = o.client.Chat(ctx, chat, func(part api.ChatResponse) error {
		text.WriteString(part.Message.Content)
		last = &part
		return nil
	})
	switch {
	case err != nil:
		return llm.Reply{}, asRefusal(err)
	case last == nil || !last.Done:
		return llm.Reply{}, errors.New("the answer broke off before its end")
	case last.PromptEvalCount >= size:
		return llm.Reply{}, overflow(last.PromptEvalCount, size)
	}
	used := llm.Usage{Input: last.PromptEvalCount, Output: last.EvalCount}
	if last.PromptEvalCachedCount != nil {
		used.Cached = *last.PromptEvalCachedCount
	}
	return llm.Reply{Text: text.String(), Cut: last.DoneReason == "length", Usage: used}, nil
}

func overflow(tokens, size int) error {
	return fmt.Errorf("a prompt of about %d tokens does not fit a context of %d\n  Raise --context, or switch off some --tools", tokens, size)
}
