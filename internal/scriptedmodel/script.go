package scriptedmodel

import (
	"cmp"
	"context"
	"time"

	"mobagent/planner/llm"
)

// A Script is a model without a server, for tests that run in simulated time. It replies as Start does.
type Script struct {
	Replies []string
	Called  string // its name
	Vision  bool
	// Delay is how long each reply takes.
	Delay time.Duration
	Asked []llm.Request
}

// Say returns a script of replies.
func Say(replies ...string) *Script { return &Script{Replies: replies} }

// Name is what it is Called.
func (s *Script) Name() string { return cmp.Or(s.Called, "script") }

// Sees reports its Vision.
func (s *Script) Sees(context.Context) (bool, error) { return s.Vision, nil }

// Ask gives the next reply, at a cost of one cent.
func (s *Script) Ask(ctx context.Context, request llm.Request) (llm.Reply, error) {
	reply := Request{Prompt: request.Prompt}.WithIDs(s.Replies[min(len(s.Asked), len(s.Replies)-1)])
	s.Asked = append(s.Asked, request)
	select {
	case <-time.After(s.Delay):
		return llm.Reply{Text: reply, Usage: llm.Usage{Calls: 1, Input: InputTokens, Cached: CachedTokens, Output: OutputTokens, Cost: 0.01}}, nil
	case <-ctx.Done():
		return llm.Reply{}, ctx.Err()
	}
}
