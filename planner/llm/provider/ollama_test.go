package provider

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"mobagent/internal/scriptedmodel"
)

func TestOllamaGetsTheSchemaAndAnExplicitContext(t *testing.T) {
	server := scriptedmodel.Start(t, "{}")
	client := connect(t, server, Config{Provider: "ollama", Think: "high"})
	ask(t, client, withPicture())
	sent(t, server.Requests()[0], "options.num_ctx", "8192", "truncate", "false", "shift", "false", "stream", "false",
		"messages.1.images", `["anBlZw=="]`, "format.properties|@keys", `["reason","id","action"]`, "format.required", `["reason","action"]`,
		"think", "") // a model that cannot think refuses the request
	if sees, err := client.Sees(t.Context()); sees || err != nil {
		t.Error(sees, err)
	}
}

func TestOllamaCapabilitiesAreDetected(t *testing.T) {
	server := scriptedmodel.Start(t, "{}").Can("vision", "thinking")
	client := connect(t, server, Config{Provider: "ollama"})
	ask(t, client, question)
	ask(t, connect(t, server, Config{Provider: "ollama", Think: "low"}), question)
	sent(t, server.Requests()[0], "think", "false")
	sent(t, server.Requests()[1], "think", `"low"`)
	if sees, err := client.Sees(t.Context()); !sees || err != nil {
		t.Error(sees, err)
	}
}

func TestOllamaNeverTruncatesInSilence(t *testing.T) {
	server := scriptedmodel.Start(t, "{}")
	if _ = fails(t, connect(t, server, Config{Provider: "ollama", Context: 4}), "--context"); len(server.Requests()) > 0 {
		t.Error("a prompt that cannot fit was sent")
	}
	// An older server ignores truncate:false, and reports a full context.
	_ = fails(t, connect(t, server, Config{Provider: "ollama", Context: scriptedmodel.InputTokens}), "--context")
}

func TestOllamaStreams(t *testing.T) {
	const start = `{"message":{"thinking":"hm","content":"{\"a\""}}` + "\n"
	streaming := func(body string) *Client {
		return connect(t, scriptedmodel.Serve(t, func(request) answer { return answer{Status: http.StatusOK, Text: body} }), Config{Provider: "ollama"})
	}
	if reply := ask(t, streaming(start+`{"message":{"content":":1}"},"done":true}`), question); reply.Text != `{"a":1}` || reply.Usage.Input == 0 {
		t.Errorf("got %+v", reply)
	}
	_ = fails(t, streaming(start+`{"error":"out of memory"}`), "out of memory")
	_ = fails(t, streaming(start), "broke off")
}

func TestOllamaMissingModel(t *testing.T) {
	for _, message := range []string{`model 'tiny' not found`, `model \"tiny\" not found, try pulling it first`} {
		web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusNotFound)
			_, _ = io.WriteString(w, `{"error":"`+message+`"}`)
		}))
		defer web.Close()
		_, err := connect(t, &scriptedmodel.Server{URL: web.URL}, Config{Provider: "ollama"}).Sees(t.Context())
		if err == nil || !strings.Contains(err.Error(), "ollama pull tiny") {
			t.Error(err)
		}
	}
}

func TestOllamaGetsTheKey(t *testing.T) {
	server := scriptedmodel.Serve(t, func(r request) answer {
		if r.Header.Get("Authorization") != "Bearer right-key" {
			return answer{Status: http.StatusUnauthorized, Text: `{"error":"unauthorized"}`}
		}
		return answer{Text: "{}"}
	})
	ask(t, connect(t, server, Config{Provider: "ollama", Key: "right-key"}), question)
	_ = fails(t, connect(t, server, Config{Provider: "ollama"}), "401", "MOBAGENT_API_KEY")
}

func TestOllamaIsAskedAgainWhatItWasTooBusyToShow(t *testing.T) {
	model := scriptedmodel.Start(t, "{}").Can("vision")
	var asked atomic.Bool
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !asked.Swap(true) {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		model.ServeHTTP(w, r)
	}))
	defer web.Close()
	client := connect(t, &scriptedmodel.Server{URL: web.URL}, Config{Provider: "ollama"})
	_, _ = client.Sees(t.Context())
	if sees, err := client.Sees(t.Context()); !sees || err != nil {
		t.Error(sees, err)
	}
}
