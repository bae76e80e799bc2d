package main

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/planner"
	"mobagent/planner/llm"
	"mobagent/screen"
)

// A player returns nil if it believes the goal met.
type player func(context.Context, episode) error

var players = map[string]player{"flow": playFlow, "goal": playGoal, "plain": playPlainly}

var errOutOfCalls = errors.New("out of model calls")

// rationed gives both loops the same number of calls, and counts what they use.
type rationed struct {
	llm.Model
	most int
	used llm.Usage
}

func (r *rationed) Ask(ctx context.Context, request llm.Request) (llm.Reply, error) {
	if r.used.Calls >= r.most {
		return llm.Reply{}, errOutOfCalls
	}
	reply, err := r.Model.Ask(ctx, request)
	r.used.Add(reply.Usage)
	return reply, err
}

func playFlow(ctx context.Context, e episode) (err error) {
	if e.options.Variables, err = e.variables(e.goal); err != nil {
		return err
	}
	bot, err := agent.New(ctx, e.device, e.options)
	if err == nil {
		_, err = bot.Run(ctx, e.steps)
	}
	return err
}

// playGoal offers the groups that hold the plain loop's actions.
func playGoal(ctx context.Context, e episode) error {
	e.options.Goals = &planner.Options{Model: e.model, Tools: []planner.Group{planner.Gestures, planner.Forms}}
	bot, err := agent.New(ctx, e.device, e.options)
	if err == nil {
		_, err = bot.Pursue(ctx, flow.Literal(e.goal))
	}
	return err
}

const plainSystem = `You operate a web page to reach the user's goal. You are shown the screen as a list of elements:
[id] kind "text" state @x,y (its centre, in per cent of the screen).
Reply with one JSON object for the next step:
"reason": one short sentence
"action": "tap", "type" (replaces a field's text) or "done"
"id": the element
"text": what to type, else ""`

var plainSchema = llm.Schema{Name: "step", Type: "object", Fields: []llm.Schema{
	{Name: "reason", Type: "string"}, {Name: "action", Type: "string", Enum: []string{"tap", "type", "done"}},
	{Name: "id", Type: "integer"}, {Name: "text", Type: "string"},
}}

// playPlainly asks once for each step, with the same map and a list of its steps so far, and checks nothing.
func playPlainly(ctx context.Context, e episode) error {
	bot, err := agent.New(ctx, e.device, e.options)
	if err != nil {
		return err
	}
	history := []string{"So far:"}
	for {
		_, seen, err := bot.Look(ctx)
		if err != nil {
			return err
		}
		prompt := "Goal: " + e.goal + "\n\n" + strings.Join(history, "\n") + "\n\n" + planner.Listing(e.goal, seen)
		reply, err := e.model.Ask(ctx, llm.Request{System: plainSystem, Prompt: prompt, Schema: plainSchema})
		if err != nil {
			return err
		}
		var chosen struct {
			Action, Text string
			ID           int
		}
		invalid := json.Unmarshal([]byte(reply.Text), &chosen)
		i := slices.IndexFunc(seen.Elements, func(e screen.Element) bool { return e.ID == chosen.ID })
		if chosen.Action == "done" {
			return nil
		} else if invalid != nil || i < 0 {
			history = append(history, "an invalid reply")
			continue
		}
		step, finder := flow.Step{Verb: flow.Tap}, screen.Finder{Map: seen}
		if chosen.Action == "type" {
			step, finder.Purpose = flow.Step{Verb: flow.Type, Text: flow.Literal(chosen.Text)}, screen.ToType
		}
		target, _ := finder.TargetFor(seen.Elements[i])
		step.Target = &target
		history = append(history, step.String())
		_, _ = bot.Run(ctx, &flow.Flow{Steps: []flow.Step{step}}) // the next screen shows the model what came of it
	}
}
