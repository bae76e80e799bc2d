package provider

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"mobagent/internal/scriptedmodel"
	"mobagent/planner/llm"
)

// refusing answers 400 with a body to each request that holds the words.
func refusing(t *testing.T, words, body string) *scriptedmodel.Server {
	return scriptedmodel.Serve(t, func(r request) answer {
		if strings.Contains(r.Body.Raw, words) {
			return answer{Status: http.StatusBadRequest, Text: body}
		}
		return answer{Text: "{}"}
	})
}

func TestSchemasAreStrictAndInOrder(t *testing.T) {
	for name, path := range map[string]string{"openai-responses": "text.format", "openai-chat": "response_format.json_schema"} {
		server := scriptedmodel.Start(t, "{}")
		ask(t, connect(t, server, Config{Provider: name}), question)
		const inOrder = `["reason","id","action"]`
		sent(t, server.Requests()[0], path+".name", `"steps"`, path+".strict", "true", path+".schema.properties|@keys", inOrder, path+".schema.required", inOrder,
			path+".schema.properties.id.type", `["integer","null"]`, path+".schema.additionalProperties", "false")
	}
}

func TestResponsesAreStoredOnlyWhenChained(t *testing.T) {
	server := scriptedmodel.Start(t, "{}")
	client := connect(t, server, Config{Provider: "openai", Chain: true, CacheKey: "shop", CacheLifetime: "30m", Detail: "low"})
	for range longestChain + 1 {
		ask(t, client, withPicture())
	}
	ask(t, connect(t, server, Config{Provider: "openai-responses", CacheLifetime: "24h"}), question)
	r := server.Requests()
	sent(t, r[0], "previous_response_id", "", "store", "true", "prompt_cache_key", `"shop"`, "prompt_cache_options.ttl", `"30m"`,
		"input.0.content.1.detail", `"low"`, "input.0.content.1.image_url", `"data:image/jpeg;base64,anBlZw=="`, "max_output_tokens", "4096")
	sent(t, r[1], "previous_response_id", `"resp_0"`, "instructions", `"Reply in JSON."`)
	sent(t, r[longestChain], "previous_response_id", "")
	sent(t, r[longestChain+1], "store", "false", "prompt_cache_retention", `"24h"`, "prompt_cache_options", "")
}

func TestAServerWithoutChainsIsAskedWithout(t *testing.T) {
	server := refusing(t, "previous_response_id", `{"error":{"message":"Previous response with id 'resp_0' not found."}}`)
	client := connect(t, server, Config{Provider: "openai-responses", Chain: true})
	for range 3 {
		ask(t, client, question)
	}
	if n := len(server.Requests()); n != 4 {
		t.Errorf("%d requests", n)
	}
}

func TestFlexBacksOffAndThenTakesTheStandardTier(t *testing.T) {
	server := scriptedmodel.Serve(t, func(r request) answer {
		if r.Body.Get("service_tier").Str == "flex" {
			return answer{Status: http.StatusTooManyRequests, Text: `{"error":{"message":"no capacity"}}`, Header: http.Header{"Retry-After-Ms": {"1"}}}
		}
		return answer{Text: "{}"}
	})
	client := connect(t, server, Config{Provider: "openai-responses", Flex: true, Retries: 2})
	ask(t, client, question)
	if r := server.Requests(); len(r) != 4 || r[3].Body.Get("service_tier").Str != "auto" || client.config.Timeout != flexTimeout {
		t.Errorf("%d requests", len(r))
	}
}

func TestDialectsAreLearnedOnce(t *testing.T) {
	for name, c := range map[string]struct{ provider, refused, body, path, then string }{
		"DeepSeek":  {"openai-chat", "json_schema", `{"error":{"message":"This response_format type is unavailable now"}}`, "response_format.type", `"json_object"`},
		"LM Studio": {"deepseek", "json_object", `{"error":"'response_format.type' must be 'json_schema' or 'text'"}`, "response_format", ""},
		"o-series":  {"openai-chat", `"max_tokens"`, `{"error":{"message":"Unsupported parameter: 'max_tokens'"}}`, "max_completion_tokens", "4096"},
	} {
		t.Run(name, func(t *testing.T) {
			server := refusing(t, c.refused, c.body)
			client := connect(t, server, Config{Provider: c.provider})
			ask(t, client, question)
			ask(t, client, question)
			if r := server.Requests(); len(r) != 3 {
				t.Errorf("%d requests", len(r))
			} else {
				sent(t, r[2], c.path, c.then)
			}
		})
	}
}

func TestAServerWithOnlyResponsesIsFound(t *testing.T) {
	server := scriptedmodel.Serve(t, func(r request) answer {
		if r.Path != "/v1/responses" {
			return answer{Status: http.StatusNotFound}
		}
		return answer{Text: "{}"}
	})
	if reply := ask(t, connect(t, server, Config{Provider: "openai"}), question); reply.Text != "{}" {
		t.Error(reply)
	}
}

func TestARefusedPictureTurnsVisionOff(t *testing.T) {
	client := connect(t, refusing(t, "image_url", "{\"error\":{\"message\":\"unknown variant `image_url`, expected `text`\"}}"), Config{Provider: "openai-chat"})
	_, err := client.Ask(t.Context(), withPicture())
	if sees, _ := client.Sees(t.Context()); sees || !errors.Is(err, llm.ErrNoVision) {
		t.Error(sees, err)
	}
}

func TestDeepSeeksThinkingAndCache(t *testing.T) {
	server := scriptedmodel.Serve(t, func(request) answer {
		return answer{Status: http.StatusOK, Text: `{"choices":[{"message":{"reasoning_content":"{draft}","content":"{}"}}],"usage":{"prompt_tokens":9,"prompt_cache_hit_tokens":7}}`}
	})
	if reply := ask(t, connect(t, server, Config{Provider: "deepseek"}), question); reply.Text != "{}" || reply.Usage.Cached != 7 {
		t.Errorf("got %+v", reply)
	}
}

func TestTheKeyIsSentAndNeverShown(t *testing.T) {
	const key = "sk-0123456789"
	server := scriptedmodel.Serve(t, func(r request) answer {
		return answer{Status: http.StatusUnauthorized, Text: `{"error":{"message":"Incorrect key: ` + r.Header.Get("Authorization") + `"}}`}
	})
	err := fails(t, connect(t, server, Config{Provider: "openai", Key: key, Retries: 2}), "Bearer •••", "OPENAI_API_KEY")
	if strings.Contains(err.Error(), key) || len(server.Requests()) != 1 {
		t.Error(err)
	}
}

func TestAContextOverflowIsReported(t *testing.T) {
	_ = fails(t, connect(t, refusing(t, "tea", `{"error":{"message":"exceeds the context window"}}`), Config{Provider: "openai-responses"}), "context window")
}

func TestARefusalToAnswerIsTheReply(t *testing.T) {
	server := scriptedmodel.Serve(t, func(request) answer {
		return answer{Status: http.StatusOK, Text: `{"output":[{"type":"message","content":[{"type":"refusal","refusal":"I cannot"}]}]}`}
	})
	if reply := ask(t, connect(t, server, Config{Provider: "openai-responses"}), question); reply.Text != "I cannot" {
		t.Errorf("got %+v", reply)
	}
}
