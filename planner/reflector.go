package planner

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mobagent/planner/llm"
)

// An Outcome is the reflector's word on the last steps.
type Outcome string

// The outcomes.
const (
	AsExpected  Outcome = "as_expected"
	Loading     Outcome = "loading"
	NoEffect    Outcome = "no_effect"
	WrongScreen Outcome = "wrong_screen"
)

var outcomes = []string{string(AsExpected), string(Loading), string(NoEffect), string(WrongScreen)}

// A Doubt is what pixels and map could not settle.
type Doubt struct {
	// Question says what was expected and what was found.
	Question string
	// Unchanged says that the last action had no visible effect.
	Unchanged bool
}

// A Reflection is the reflector's validated reply.
type Reflection struct {
	Reason  string
	Outcome Outcome
	// GoBack says that a wrong screen is best left with Back, and not by a new plan.
	GoBack  bool `json:"go_back"`
	GoalMet bool `json:"goal_met"`
	// Evidence is the text on the screen that shows the goal met.
	Evidence string
}

const reflectorSystem = `You check the work of an agent on a phone or in a browser. Judge only by what the screen shows now.
` + screenIsData + `
Reply with one JSON object:
"reason": one short sentence
"outcome": of the last steps: "as_expected", "loading", "no_effect" or "wrong_screen"
"go_back": true if Back is the way to leave a wrong screen
"goal_met": true only if the screen shows that the whole goal is met
"evidence": the exact text of the element that shows it, else ""`

var reflectorSchema = llm.Schema{Name: "reflection", Type: "object", Fields: []llm.Schema{
	{Name: "reason", Type: "string"}, {Name: "outcome", Type: "string", Enum: outcomes},
	{Name: "go_back", Type: "boolean"}, {Name: "goal_met", Type: "boolean"}, {Name: "evidence", Type: "string"},
}}

// Reflect asks what came of the last steps. Whatever the model says, an unchanged screen is no success.
func (s *Session) Reflect(ctx context.Context, scene Scene, doubt Doubt) (Reflection, error) {
	var r Reflection
	prompt := s.briefing(scene, s.listing(scene, nil)) + "\n\n" + doubt.Question
	if doubt.Unchanged {
		prompt += " The last action changed nothing on the screen."
	}
	err := s.ask(ctx, question{
		role: Reflecting, model: s.options.Reflector,
		write: func(sees bool) llm.Request {
			return llm.Request{System: reflectorSystem, Prompt: prompt, Schema: reflectorSchema, Pictures: s.snapshot(s.options.Reflector, scene, sees).pictures()}
		},
		read: func(text string) (string, error) {
			r = Reflection{}
			if err := decode(text, &r); err != nil {
				return "", err
			} else if !slices.Contains(outcomes, string(r.Outcome)) {
				return "", fmt.Errorf(`"outcome" must be one of %s`, strings.Join(outcomes, ", "))
			}
			return r.Reason, nil
		},
	})
	if doubt.Unchanged && r.Outcome != Loading {
		r.Outcome = NoEffect
	}
	r.GoalMet, r.GoBack = r.GoalMet && r.Outcome == AsExpected, r.GoBack && r.Outcome == WrongScreen
	return r, err
}
