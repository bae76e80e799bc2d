// Package llm is what the planner needs of a language model. Package provider has the models themselves.
package llm

import (
	"context"
	"errors"
	"unicode/utf8"
)

var (
	// ErrUnavailable is wrapped when a model cannot be reached, or refuses the request.
	ErrUnavailable = errors.New("model unavailable")
	// ErrNoVision is wrapped when a server refuses pictures. Sees is false from then on.
	ErrNoVision = errors.New("the model takes no pictures")
)

// A Model answers requests.
type Model interface {
	Name() string
	// Sees reports whether the model takes pictures.
	Sees(ctx context.Context) (bool, error)
	Ask(ctx context.Context, request Request) (Reply, error)
}

// A Request is one question, complete in itself.
type Request struct {
	System, Prompt string
	Pictures       [][]byte // JPEG
	Schema         Schema
	// Thread names the questions that a server may chain; empty for none.
	Thread string
}

// A Reply is a model's answer, not yet validated.
type Reply struct {
	Text string
	// Cut says that the answer ran into the limit on its length.
	Cut   bool
	Usage Usage
}

// Usage is what calls have consumed.
type Usage struct {
	Calls  int `json:"calls"`
	Input  int `json:"input_tokens"` // Cached included
	Cached int `json:"cached_tokens"`
	Output int `json:"output_tokens"`
	// Cost is in the currency of the user's prices, and zero without them.
	Cost float64 `json:"cost"`
}

// Add counts more.
func (u *Usage) Add(more Usage) {
	u.Calls += more.Calls
	u.Input += more.Input
	u.Cached += more.Cached
	u.Output += more.Output
	u.Cost += more.Cost
}

// Tokens is input and output together.
func (u Usage) Tokens() int { return u.Input + u.Output }

// A Price is what a million tokens cost.
type Price struct{ Input, Cached, Output float64 }

// Of prices the tokens.
func (p Price) Of(u Usage) float64 {
	return (float64(u.Input-u.Cached)*p.Input + float64(u.Cached)*p.Cached + float64(u.Output)*p.Output) / 1e6
}

// EstimateTokens guesses without a tokenizer: about four ASCII characters make a token, and any other is one.
func EstimateTokens(text string) int {
	quarters := 0
	for _, r := range text {
		if quarters++; r >= utf8.RuneSelf {
			quarters += 3
		}
	}
	return (quarters + 3) / 4
}

// pictureTokens is about what a screenshot 1,024 pixels high costs.
const pictureTokens = 600

// Tokens estimates the request's size.
func (r Request) Tokens() int {
	return EstimateTokens(r.System) + EstimateTokens(r.Prompt) + pictureTokens*len(r.Pictures)
}
