package planner

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"mobagent/planner/llm"
)

var planSchema = llm.Schema{Name: "plan", Type: "array", MaxItems: longestPlan, Items: &llm.Schema{Type: "string"}}

const plannerSystem = `You plan how to reach the user's goal on a phone or in a browser. Another agent will carry the plan out.
` + screenIsData + `
Reply with one JSON object:
"reason": one short sentence
"plan": the sub-goals that remain, in order, about one per screen`

// writePlan has the planner's own model split the goal.
func (s *Session) writePlan(ctx context.Context, scene Scene, listing string) error {
	return s.ask(ctx, question{
		role: Planning, model: s.options.Planner,
		write: func(sees bool) llm.Request {
			return llm.Request{
				System: plannerSystem, Prompt: s.briefing(scene, listing), Pictures: s.snapshot(s.options.Planner, scene, sees).pictures(),
				Schema: llm.Schema{Name: "plan", Type: "object", Fields: []llm.Schema{{Name: "reason", Type: "string"}, planSchema}},
			}
		},
		read: func(text string) (string, error) {
			var reply struct {
				Reason string
				Plan   []string
			}
			if err := decode(text, &reply); err != nil {
				return "", err
			}
			if reply.Plan = tidyPlan(reply.Plan); len(reply.Plan) == 0 {
				return "", errors.New(`its "plan" is empty`)
			}
			s.plan, s.current = reply.Plan, 0
			return reply.Reason, nil
		},
	})
}

func tidyPlan(subgoals []string) (plan []string) {
	for _, subgoal := range subgoals {
		if subgoal = oneLine(subgoal, longestText); subgoal != "" && len(plan) < longestPlan {
			plan = append(plan, subgoal)
		}
	}
	return plan
}

func (s *Session) planLines() (lines []string) {
	for i, subgoal := range s.plan {
		mark := ""
		if i < s.current {
			mark = " (done)"
		} else if i == s.current {
			mark = " (in hand)"
		}
		lines = append(lines, fmt.Sprintf("%d. %s%s", i+1, subgoal, mark))
	}
	return lines
}

// oneLine keeps a text on one line of a prompt, and to so many runes.
func oneLine(text string, most int) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return string(runes)
}
