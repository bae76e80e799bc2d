// Package scriptedmodel is a model server for tests. It speaks Ollama's protocol and both of OpenAI's, and says what it is told to.
package scriptedmodel

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

// The tokens that every answer reports.
const (
	InputTokens  = 1000
	CachedTokens = 400
	OutputTokens = 50
)

// A Server answers on loopback until its test ends.
type Server struct {
	// URL is for OLLAMA_HOST; OpenAI's protocols are at URL + "/v1".
	URL string

	answer       func(Request) Answer
	mu           sync.Mutex
	capabilities []string
	requests     []Request
}

// A Request is one question to the model.
type Request struct {
	// Number counts from 0.
	Number int
	Path   string
	Header http.Header
	Body   gjson.Result
	// System and Prompt are the texts, whatever the protocol.
	System, Prompt string
	Pictures       int
}

// An Answer is the model's text, or with a Status, a whole HTTP response whose body is Text.
type Answer struct {
	Text   string
	Cut    bool // by the limit on its length
	Status int
	Header http.Header
}

// Start serves replies in order, and then the last one for ever. In a reply, <Save> stands for the id of the element "Save".
func Start(t testing.TB, replies ...string) *Server {
	return Serve(t, func(r Request) Answer { return Answer{Text: r.WithIDs(replies[min(r.Number, len(replies)-1)])} })
}

// Serve answers through a function. The model takes no pictures until Can says so.
func Serve(t testing.TB, answer func(Request) Answer) *Server {
	s := &Server{answer: answer, capabilities: []string{"completion"}}
	web := httptest.NewServer(s)
	t.Cleanup(web.Close)
	s.URL = web.URL
	return s
}

// Can adds to the capabilities that Ollama reports, such as "vision" and "thinking".
func (s *Server) Can(capabilities ...string) *Server {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.capabilities = append(s.capabilities, capabilities...)
	return s
}

// Requests returns the questions so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Reflecting reports whether the reflector is asked, and not the operator.
func (r Request) Reflecting() bool { return strings.Contains(r.System, `"goal_met"`) }

// ID returns the first element of the prompt's screen that has this text or label, or 0.
func (r Request) ID(label string) int {
	line := regexp.MustCompile(`(?mi)^\[(\d+)\] .*"` + regexp.QuoteMeta(label) + `"`).FindStringSubmatch(r.Prompt)
	if line == nil {
		return 0
	}
	id, _ := strconv.Atoi(line[1])
	return id
}

var namedID = regexp.MustCompile(`("(?:id|to)": ?)<([^<>]+)>`)

// WithIDs replaces each "id":<Label> with that element's id.
func (r Request) WithIDs(reply string) string {
	return namedID.ReplaceAllStringFunc(reply, func(found string) string {
		parts := namedID.FindStringSubmatch(found)
		return parts[1] + strconv.Itoa(r.ID(parts[2]))
	})
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	w.Header().Set("Content-Type", "application/json")
	request := read(r, gjson.ParseBytes(body))
	s.mu.Lock()
	if r.URL.Path == "/api/show" {
		defer s.mu.Unlock()
		_ = json.NewEncoder(w).Encode(map[string]any{"capabilities": s.capabilities})
		return
	}
	request.Number = len(s.requests)
	s.requests = append(s.requests, request)
	s.mu.Unlock()
	answer := s.answer(request)
	for name, values := range answer.Header {
		w.Header()[name] = values
	}
	if answer.Status == 0 {
		answer.Status, answer.Text = http.StatusOK, wrap(request, answer)
	}
	w.WriteHeader(answer.Status)
	_, _ = io.WriteString(w, answer.Text)
}

func read(r *http.Request, body gjson.Result) Request {
	request := Request{Path: r.URL.Path, Header: r.Header, Body: body, System: body.Get("messages.0.content").Str}
	content := body.Get("messages.1.content")
	if body.Get("input").Exists() {
		request.System, content = body.Get("instructions").Str, body.Get("input.0.content")
	}
	request.Prompt, request.Pictures = content.Str, int(body.Get("messages.1.images.#").Int())
	if content.IsArray() {
		request.Prompt, request.Pictures = content.Get("0.text").Str, len(content.Array())-1
	}
	return request
}

func wrap(request Request, answer Answer) string {
	text, _ := json.Marshal(answer.Text)
	reason, incomplete := "stop", "null"
	if answer.Cut {
		reason, incomplete = "length", `{"reason":"max_output_tokens"}`
	}
	switch {
	case strings.HasSuffix(request.Path, "/responses"):
		return fmt.Sprintf(`{"id":"resp_%d","incomplete_details":%s,"output":[{"type":"message","role":"assistant","content":[{"type":"output_text","text":%s}]}],`+
			`"usage":{"input_tokens":%d,"input_tokens_details":{"cached_tokens":%d},"output_tokens":%d}}`, request.Number, incomplete, text, InputTokens, CachedTokens, OutputTokens)
	case strings.HasSuffix(request.Path, "/chat/completions"):
		return fmt.Sprintf(`{"choices":[{"finish_reason":%q,"message":{"role":"assistant","content":%s}}],`+
			`"usage":{"prompt_tokens":%d,"prompt_tokens_details":{"cached_tokens":%d},"completion_tokens":%d}}`, reason, text, InputTokens, CachedTokens, OutputTokens)
	}
	return fmt.Sprintf(`{"done":true,"done_reason":%q,"message":{"role":"assistant","content":%s},"prompt_eval_count":%d,"prompt_eval_cached_count":%d,"eval_count":%d}`,
		reason, text, InputTokens, CachedTokens, OutputTokens)
}
