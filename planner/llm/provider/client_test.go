package provider

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"mobagent/internal/scriptedmodel"
	"mobagent/planner/llm"
)

type (
	answer  = scriptedmodel.Answer
	request = scriptedmodel.Request
)

var question = llm.Request{System: "Reply in JSON.", Prompt: "Goal: tea", Thread: "one", Schema: llm.Schema{Name: "steps", Type: "object", Fields: []llm.Schema{
	{Name: "reason", Type: "string"}, {Name: "id", Type: "integer", Optional: true}, {Name: "action", Type: "string"},
}}}

func withPicture() llm.Request {
	pictured := question
	pictured.Pictures = [][]byte{[]byte("jpeg")}
	return pictured
}

// connect returns a client of the scripted server, whatever the environment holds.
func connect(t *testing.T, server *scriptedmodel.Server, config Config) *Client {
	t.Helper()
	t.Setenv("OPENAI_API_KEY", "")
	if config.BaseURL = server.URL; config.Provider != "ollama" {
		config.BaseURL += "/v1"
	}
	config.Model = "tiny"
	client, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func ask(t *testing.T, client *Client, q llm.Request) llm.Reply {
	t.Helper()
	reply, err := client.Ask(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func fails(t *testing.T, client *Client, words ...string) error {
	t.Helper()
	_, err := client.Ask(t.Context(), question)
	for _, word := range words {
		if !errors.Is(err, llm.ErrUnavailable) || !strings.Contains(err.Error(), word) {
			t.Fatalf("got %v, want unavailable with %q", err, word)
		}
	}
	return err
}

// sent requires the raw JSON at each path of a request's body; "" is absent.
func sent(t *testing.T, r request, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := r.Body.Get(pairs[i]).Raw; got != pairs[i+1] {
			t.Errorf("%s is %s, want %s", pairs[i], got, pairs[i+1])
		}
	}
}

func eachProtocol(t *testing.T, test func(t *testing.T, name string)) {
	for _, name := range []string{"ollama", "openai-responses", "openai-chat"} {
		t.Run(name, func(t *testing.T) { test(t, name) })
	}
}

func TestTokensAndCostAreCounted(t *testing.T) {
	eachProtocol(t, func(t *testing.T, name string) {
		server := scriptedmodel.Start(t, "{}")
		prices := map[string]llm.Price{"tiny": {Input: 1000, Cached: 500, Output: 4000}, "": {Input: 1}}
		reply := ask(t, connect(t, server, Config{Provider: name, Prices: prices}), withPicture())
		if want := (llm.Reply{Text: "{}", Usage: llm.Usage{Calls: 1, Input: 1000, Cached: 400, Output: 50, Cost: 1}}); reply != want {
			t.Errorf("got %+v", reply)
		}
		if r := server.Requests()[0]; r.System != question.System || r.Prompt != question.Prompt || r.Pictures != 1 {
			t.Errorf("sent %s", r.Body.Raw)
		}
	})
}

func TestACutReplyIsMarked(t *testing.T) {
	eachProtocol(t, func(t *testing.T, name string) {
		server := scriptedmodel.Serve(t, func(request) answer { return answer{Text: "{", Cut: true} })
		if !ask(t, connect(t, server, Config{Provider: name}), question).Cut {
			t.Error("not marked")
		}
	})
}

func TestRetryAfterIsObeyed(t *testing.T) {
	eachProtocol(t, func(t *testing.T, name string) {
		server := scriptedmodel.Serve(t, func(r request) answer {
			if r.Number == 0 {
				return answer{Status: http.StatusTooManyRequests, Text: `{"error":"busy"}`, Header: http.Header{"Retry-After": {"1"}}}
			}
			return answer{Text: "{}"}
		})
		began := time.Now()
		if ask(t, connect(t, server, Config{Provider: name, Retries: 1}), question); time.Since(began) < time.Second {
			t.Error("asked again too early")
		}
	})
}

func TestRetriesAreBounded(t *testing.T) {
	eachProtocol(t, func(t *testing.T, name string) {
		server := scriptedmodel.Serve(t, func(request) answer {
			return answer{Status: http.StatusServiceUnavailable, Text: "<h1>down</h1>", Header: http.Header{"Retry-After": {"0"}}}
		})
		_ = fails(t, connect(t, server, Config{Provider: name, Retries: 2}), "503", "down")
		if n := len(server.Requests()); n != 3 {
			t.Errorf("%d requests", n)
		}
	})
}

func TestASilentServerTimesOut(t *testing.T) {
	eachProtocol(t, func(t *testing.T, name string) {
		server := scriptedmodel.Serve(t, func(request) answer {
			<-t.Context().Done()
			return answer{}
		})
		_ = fails(t, connect(t, server, Config{Provider: name, Timeout: 50 * time.Millisecond}), "--model-timeout")
	})
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	eachProtocol(t, func(t *testing.T, name string) {
		elsewhere := scriptedmodel.Start(t, "{}")
		server := scriptedmodel.Serve(t, func(r request) answer {
			return answer{Status: http.StatusTemporaryRedirect, Header: http.Header{"Location": {elsewhere.URL + r.Path}}}
		})
		if _ = fails(t, connect(t, server, Config{Provider: name}), "tiny"); len(elsewhere.Requests()) > 0 {
			t.Error("the screen went elsewhere")
		}
	})
}

func TestTheProxyCarriesTheRequest(t *testing.T) {
	eachProtocol(t, func(t *testing.T, name string) {
		server, proxy := scriptedmodel.Start(t, "direct"), scriptedmodel.Start(t, "proxied")
		if reply := ask(t, connect(t, server, Config{Provider: name, Proxy: proxy.URL}), question); reply.Text != "proxied" {
			t.Error(reply.Text)
		}
	})
}

func TestAServerThatIsDownNamesTheRemedy(t *testing.T) {
	web := httptest.NewServer(nil)
	web.Close()
	_ = fails(t, connect(t, &scriptedmodel.Server{URL: web.URL}, Config{Provider: "ollama"}), "ollama serve")
	_ = fails(t, connect(t, &scriptedmodel.Server{URL: web.URL}, Config{Provider: "vllm"}), "--base-url")
}

func TestAddressesAndKeys(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "sk-from-environment")
	t.Setenv("OPENAI_BASE_URL", "")
	for _, c := range []struct {
		host          string
		config        Config
		url, key, who string
	}{
		{"", Config{}, "http://127.0.0.1:11434", "", "ollama"},
		{"box", Config{}, "http://box:11434", "", "ollama"},
		{"http://box", Config{}, "http://box:80", "", "ollama"},
		{"https://box/llm", Config{}, "https://box:443/llm", "", "ollama"},
		{"[::1]:9", Config{}, "http://[::1]:9", "", "ollama"},
		{"0.0.0.0", Config{Model: "qwen3.5:4b"}, "http://127.0.0.1:11434", "", "ollama"},
		{"", Config{Model: "openai:gpt", BaseURL: "box:1", Key: "ollama's"}, openAIURL, "sk-from-environment", "openai"},
		{"", Config{Model: "m", BaseURL: "http://box:1/v1"}, "http://box:1/v1", "", "openai-chat"},
		{"", Config{Model: "m", BaseURL: "http://box:1/v1", Provider: "openai-chat"}, "http://box:1/v1", "sk-from-environment", "openai-chat"},
		{"", Config{Model: "openai:m", BaseURL: "http://box:1/v1"}, "http://box:1/v1", "sk-from-environment", "openai"},
		{"", Config{Model: "m", BaseURL: "localhost:1/v1"}, "http://localhost:1/v1", "sk-from-environment", "openai-chat"},
		{"", Config{Model: "m", BaseURL: openAIURL}, openAIURL, "sk-from-environment", "openai-chat"},
		{"", Config{Model: "m", Provider: "LMStudio"}, "http://localhost:1234/v1", "", "lmstudio"},
	} {
		t.Setenv("OLLAMA_HOST", c.host)
		client, err := New(c.config)
		if err != nil || client.base.String() != c.url || client.config.Key != c.key || client.config.Provider != c.who {
			t.Errorf("%+v: got %+v, %v", c, client, err)
		}
	}
	for _, bad := range []Config{{Provider: "acme"}, {Provider: "openai"}, {BaseURL: "ftp://user:hunter2@box"}, {Proxy: "http://"}} {
		if _, err := New(bad); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%+v: got %v", bad, err)
		}
	}
}
