package provider

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/openai/openai-go/v3/option"
	"github.com/tidwall/gjson"

	"mobagent/planner/llm"
)

// openAIOutput leaves a reasoning model room to think, and is within what DeepSeek and local servers accept.
const openAIOutput = 4096

// openAI speaks both of OpenAI's protocols, and learns from its refusals what a compatible server takes.
type openAI struct {
	config   Config
	options  []option.RequestOption
	official bool

	mu      sync.Mutex
	dialect dialect
	threads map[string]link
}

// A dialect is what a server is believed to accept.
type dialect struct {
	responses bool
	// mayMove allows one change to the other protocol.
	mayMove bool
	format  replyFormat
	// maxTokens uses the older name of the output cap.
	maxTokens bool
	unchained bool
}

type replyFormat int

const (
	bySchema replyFormat = iota
	anyJSON
	anyText
)

func newOpenAI(config Config, base *url.URL, web *http.Client) *openAI {
	o := &openAI{config: config, official: base.Hostname() == "api.openai.com", threads: map[string]link{}}
	o.options = []option.RequestOption{option.WithBaseURL(base.String()), option.WithHTTPClient(web), option.WithMaxRetries(config.Retries)}
	if config.Key != "" {
		o.options = append(o.options, option.WithAPIKey(config.Key))
	}
	protocol := providers[config.Provider].protocol
	o.dialect = dialect{
		responses: protocol == openAIResponses || protocol == eitherOpenAI && (o.official || config.Chain),
		mayMove:   protocol == eitherOpenAI && !o.official, maxTokens: !o.official, unchained: !config.Chain,
	}
	if config.Provider == "deepseek" {
		o.dialect.format = anyJSON
	}
	return o
}

// sees is hopeful, as no request tells: a server that refuses a picture is sent none again.
func (o *openAI) sees(context.Context) (bool, error) { return o.config.Provider != "deepseek", nil }

func (o *openAI) ask(ctx context.Context, request llm.Request) (llm.Reply, error) {
	o.mu.Lock()
	spoken := o.dialect
	o.mu.Unlock()
	flex, renamed := o.config.Flex, false
	var first error // a refusal of the first protocol, which says more than one of the second
	for {
		reply, err := o.send(ctx, request, spoken, flex)
		refused, is := errors.AsType[*refusal](err)
		switch {
		case err == nil:
			o.mu.Lock()
			defer o.mu.Unlock()
			spoken.mayMove = false
			o.dialect = spoken
			return reply, nil
		case !is:
			return llm.Reply{}, err
		case flex && (refused.status == http.StatusTooManyRequests || refused.mentions("flex", "service_tier")):
			flex = false // the client has backed off and retried by now
		case !spoken.unchained && refused.mentions("previous_response", "previous response"):
			spoken.unchained = true
		case spoken.format < anyText && refused.mentions("response_format", "json_schema", "json_object", "text.format"):
			spoken.format++
		case !renamed && refused.mentions("max_tokens", "max_completion_tokens"):
			spoken.maxTokens, renamed = !spoken.maxTokens, true
		case spoken.mayMove && refused.status == http.StatusNotFound:
			spoken.responses, spoken.mayMove, first = !spoken.responses, false, err
		case first != nil && refused.status == http.StatusNotFound:
			return llm.Reply{}, first
		default:
			return llm.Reply{}, err
		}
	}
}

func (o *openAI) send(ctx context.Context, request llm.Request, spoken dialect, flex bool) (reply llm.Reply, err error) {
	var response *http.Response
	options := []option.RequestOption{option.WithResponseInto(&response)}
	if flex {
		options = append(options, option.WithJSONSet("service_tier", "flex"))
	} else if o.config.Flex {
		options = append(options, option.WithJSONSet("service_tier", "auto"))
	}
	if o.config.CacheKey != "" {
		options = append(options, option.WithJSONSet("prompt_cache_key", o.config.CacheKey))
	}
	switch lifetime := o.config.CacheLifetime; lifetime {
	case "":
	case "in_memory", "24h": // the values of the older field
		options = append(options, option.WithJSONSet("prompt_cache_retention", lifetime))
	default:
		options = append(options, option.WithJSONSet("prompt_cache_options.ttl", lifetime))
	}
	if spoken.responses {
		reply, err = o.respond(ctx, request, spoken, options)
	} else {
		reply, err = o.complete(ctx, request, spoken, options)
	}
	if err == nil || response == nil || response.StatusCode < http.StatusMultipleChoices {
		return reply, err
	}
	// The library expects an object under "error", where LM Studio has a string and a proxy has a page.
	body, _ := io.ReadAll(response.Body)
	for _, path := range []string{"error.message", "error", "message"} {
		if said := gjson.GetBytes(body, path); said.Type == gjson.String {
			return reply, &refusal{response.StatusCode, said.Str}
		}
	}
	return reply, &refusal{response.StatusCode, strings.Join(strings.Fields(string(body)), " ")}
}

// strictSchema is the schema as the library wants it. Its properties stay raw, since a map would sort them.
func strictSchema(schema llm.Schema) map[string]any {
	var parts map[string]json.RawMessage
	_ = json.Unmarshal(schema.JSON(true), &parts) // our own JSON
	whole := map[string]any{}
	for key, part := range parts {
		whole[key] = part
	}
	return whole
}

func dataURL(picture []byte) string {
	return "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(picture)
}
