package agent

import (
	"context"

	"mobagent/agent/internal/secret"
	"mobagent/planner"
	"mobagent/screen"
)

// Plan returns what the model would do first on the screen as it is, and does none of it.
func (a *Agent) Plan(ctx context.Context, goal string) (*planner.Proposal, error) {
	frame, seen, err := a.Look(ctx)
	if err != nil {
		return nil, err
	}
	return a.planOn(ctx, goal, frame, seen)
}

// PlanIn is Plan for a picture of a phone's screen, whose tree may be nil. Options.Looker must be set.
func PlanIn(ctx context.Context, options Options, goal string, frame *screen.Frame, tree *screen.Tree) (*planner.Proposal, error) {
	a := &Agent{options: options.withDefaults(), secrets: secret.New(options.Secrets), sight: sight{looker: options.Looker}}
	seen, err := a.lookAgain(ctx, &view{frame: frame, tree: tree}, need{tree: true})
	if err != nil {
		return nil, err
	}
	return a.planOn(ctx, goal, frame, seen.elements)
}

func (a *Agent) planOn(ctx context.Context, goal string, frame *screen.Frame, seen *screen.Map) (*planner.Proposal, error) {
	session, err := a.newSession(goal, a.startingValues())
	if err != nil {
		return nil, err
	}
	if err := planner.Challenge(seen); err != nil {
		return &planner.Proposal{Reason: err.Error(), Status: planner.AskPerson, Confidence: 1}, nil
	}
	return session.Propose(ctx, a.scene(ctx, frame, seen))
}
