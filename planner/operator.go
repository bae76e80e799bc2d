package planner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mobagent/planner/llm"
)

const (
	// longestChain is the steps of a long form.
	longestChain = 12
	// longestPlan is the screens of a long chore.
	longestPlan = 10
)

// A Status is what the operator says of the goal, once its steps have run.
type Status string

// The statuses.
const (
	Continue  Status = "continue"
	Finished  Status = "done"
	GiveUp    Status = "give_up"
	AskPerson Status = "needs_person"
)

var statuses = []string{string(Continue), string(Finished), string(GiveUp), string(AskPerson)}

// A Proposal is the operator's validated reply.
type Proposal struct {
	Reason string
	// Plan is the whole plan as it now stands.
	Plan  []string
	Moves []Move
	// Expect is a text that the screen should show after the moves. With Finished, it is the proof.
	Expect     string
	Status     Status
	Answer     string
	Confidence float64
	// Sure is false when Confidence is below Options.MinConfidence.
	Sure bool

	subgoal int
}

type operatorReply struct {
	Reason     string
	Plan       []string
	Subgoal    int
	Steps      []action
	Expect     string
	Status     string
	Answer     string
	Confidence *float64
}

// Propose asks for the next steps on a screen.
func (s *Session) Propose(ctx context.Context, scene Scene) (*Proposal, error) {
	captions, err := s.caption(ctx, scene)
	if err != nil {
		return nil, err
	}
	listing := s.listing(scene, captions)
	if s.replan && s.options.Planner != nil {
		if err := s.writePlan(ctx, scene, listing); err != nil {
			return nil, err
		}
	}
	proposal, err := s.operate(ctx, s.options.Model, scene, listing)
	stop, _ := errors.AsType[*Stop](err)
	if s.options.Fallback != nil && (err == nil && !proposal.Sure || stop != nil && stop.Ending == InvalidReply) {
		proposal, err = s.operate(ctx, s.options.Fallback, scene, listing)
	}
	if err != nil {
		return nil, err
	}
	if len(proposal.Plan) > 0 && s.options.Planner == nil {
		s.plan, s.current = proposal.Plan, 0
	}
	if proposal.subgoal >= 1 && proposal.subgoal <= len(s.plan) {
		s.current = proposal.subgoal - 1
	}
	s.replan, proposal.Plan = false, s.plan
	return proposal, nil
}

func (s *Session) operate(ctx context.Context, model llm.Model, scene Scene, listing string) (proposal *Proposal, err error) {
	var shown *snapshot
	err = s.ask(ctx, question{
		role: Operating, model: model,
		write: func(sees bool) llm.Request {
			shown = s.snapshot(model, scene, sees)
			return llm.Request{
				System: s.operatorSystem(shown != nil), Prompt: s.briefing(scene, listing) + shown.legend() + s.planWanted(),
				Pictures: shown.pictures(), Schema: s.operatorSchema(shown != nil), Thread: s.thread,
			}
		},
		read: func(reply string) (reason string, err error) {
			if proposal, err = s.readProposal(reply, scene, shown); err != nil {
				return "", err
			}
			return proposal.Reason, nil
		},
	})
	return proposal, err
}

func (s *Session) planWanted() string {
	if s.replan && len(s.plan) > 0 && s.options.Planner == nil {
		return "\nThe plan went wrong. Write a new one."
	}
	return ""
}

func (s *Session) operatorSchema(points bool) llm.Schema {
	fields := []llm.Schema{{Name: "reason", Type: "string"}}
	if s.options.Planner == nil {
		fields = append(fields, planSchema)
	}
	return llm.Schema{Name: "steps", Type: "object", Fields: append(fields,
		llm.Schema{Name: "subgoal", Type: "integer"},
		llm.Schema{Name: "steps", Type: "array", MaxItems: longestChain, Items: s.actionSchema(points)},
		llm.Schema{Name: "expect", Type: "string"},
		llm.Schema{Name: "status", Type: "string", Enum: statuses},
		llm.Schema{Name: "answer", Type: "string"},
		llm.Schema{Name: "confidence", Type: "number"},
	)}
}

// readProposal refuses a reply whole if any part of it is invalid, so that no half of a chain runs.
func (s *Session) readProposal(text string, scene Scene, shown *snapshot) (*Proposal, error) {
	var reply operatorReply
	if err := decode(text, &reply); err != nil {
		return nil, err
	}
	p := &Proposal{
		Reason: reply.Reason, Plan: tidyPlan(reply.Plan), subgoal: reply.Subgoal, Expect: strings.TrimSpace(reply.Expect),
		Status: cmp.Or(Status(strings.ToLower(reply.Status)), Continue), Answer: reply.Answer, Confidence: *cmp.Or(reply.Confidence, new(1.0)),
	}
	if p.Confidence > 1 { // in per cent
		p.Confidence /= 100
	}
	p.Sure = p.Confidence >= s.options.MinConfidence
	switch {
	case !slices.Contains(statuses, string(p.Status)):
		return nil, fmt.Errorf(`"status" must be one of %s`, strings.Join(statuses, ", "))
	case p.Confidence < 0 || p.Confidence > 1:
		return nil, errors.New(`"confidence" must be from 0 to 1`)
	case p.Status == GiveUp || p.Status == AskPerson:
		return p, nil
	case p.Status == Continue && len(reply.Steps) == 0:
		return nil, errors.New(`it has no "steps", and its "status" does not end the run`)
	case len(reply.Steps) > longestChain:
		return nil, fmt.Errorf("it has more than %d steps", longestChain)
	}
	for i, chosen := range reply.Steps {
		move, err := s.move(chosen, scene, shown)
		if err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
		p.Moves = append(p.Moves, move)
	}
	return p, nil
}
