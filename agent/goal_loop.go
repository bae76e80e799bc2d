package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"mobagent/agent/internal/recorder"
	"mobagent/planner"
	"mobagent/screen"
)

// glance is the pause between looks at a screen that is expected to change.
const glance = 100 * time.Millisecond

// A pursuit is one goal in progress.
type pursuit struct {
	*run
	session  *planner.Session
	values   map[string]string
	maxSteps int
	progress planner.Progress
	trip     recorder.Trip
	// looked is the latest look, and seen its map with the app.
	looked *view
	seen   *screen.Map
	// harder is set once a reply got nowhere: the model may lack something that only a dearer look finds.
	harder bool
	// cause is the latest move that changed the screen, or nil.
	cause *recorder.Move
	// stalled says that the latest step that should have done something did nothing, and that nothing has happened since.
	stalled bool
}

// loop asks for a chain, runs it and judges it, until the goal is met or given up.
func (p *pursuit) loop(ctx context.Context) error {
	for {
		if err := p.look(ctx); err != nil {
			return err
		}
		proposal, err := p.session.Propose(ctx, p.scene(ctx, p.looked.frame, p.seen))
		switch {
		case err != nil:
			return err
		case proposal.Status == planner.GiveUp:
			return planner.Stopf(planner.GaveUp, "the model gave up: %s", cmp.Or(proposal.Reason, proposal.Answer, "it gave no reason"))
		case proposal.Status == planner.AskPerson:
			return planner.Stopf(planner.NeedsPerson, "needs a person: %s", cmp.Or(proposal.Reason, "the model gave no reason"))
		}
		whole, err := p.chain(ctx, proposal)
		if err != nil {
			return err
		}
		if met, err := p.judge(ctx, proposal, whole); err != nil {
			return err
		} else if met {
			p.trip.Answer, p.trip.Map = p.answer(proposal), p.seen
			return nil
		}
		if err := p.progress.EndRound(); err != nil {
			return err
		}
		if p.progress.Idle() && !p.harder {
			// What only the harder look sees would seem to have been brought about.
			p.harder, p.cause = true, nil
		}
	}
}

// look brings the pursuit's screen up to date, and stops at one that wants a person.
func (p *pursuit) look(ctx context.Context) error {
	if _, err := p.handlePopUps(ctx, false); err != nil {
		return err
	}
	current, err := p.current(ctx, need{tree: true})
	if err == nil && p.harder && !current.need.harder {
		current, err = p.lookHarder(ctx, current)
	}
	if err != nil {
		return err
	}
	if p.looked != current {
		p.looked, p.seen = current, p.withApp(ctx, current.elements)
		// A model would make up a reason for a black screen.
		if isBlank(p.seen) {
			if err := p.obstacle(ctx, current); err != nil {
				return err
			}
		}
	}
	return planner.Challenge(p.seen)
}

// watchUntil looks until the screen is as wanted, for at most patience.
func (p *pursuit) watchUntil(ctx context.Context, patience time.Duration, wanted func(*screen.Map) bool) (bool, error) {
	for deadline := time.Now().Add(patience); ; p.view = nil {
		if err := p.look(ctx); err != nil || wanted(p.seen) || !time.Now().Before(deadline) {
			return err == nil && wanted(p.seen), err
		}
		if err := p.verifier.Watch(ctx, glance); err != nil {
			return false, err
		}
	}
}

// watchForChange waits for a screen other than this one.
func (p *pursuit) watchForChange(ctx context.Context, from *screen.Map, patience time.Duration) (bool, error) {
	was := planner.Sign(from)
	return p.watchUntil(ctx, patience, func(m *screen.Map) bool { return planner.Sign(m) != was })
}

// filled puts the values of variables, secrets apart, in a model's text. They may have been read since it wrote it.
func (p *pursuit) filled(text string) string {
	if withValues, err := p.goalText(text, p.values); err == nil {
		return withValues
	}
	return text
}

func (p *pursuit) answer(proposal *planner.Proposal) string {
	return p.session.Redact(p.filled(proposal.Answer))
}

// learn marks the dead ends of a goal that was met, and keeps the rest as an example.
func (p *pursuit) learn() {
	moves := p.trip.Moves
	recorder.MarkDeadEnds(moves)
	example := planner.Run{Goal: p.trip.Goal, Answer: p.trip.Answer, Apps: []string{p.session.Redact(p.seen.App)}}
	for _, move := range moves {
		if move.Passed && move.Verdict != "unchanged" && !move.Undone {
			example.Steps, example.Apps = append(example.Steps, p.session.Redact(move.Step.String())), append(example.Apps, p.session.Redact(move.Map.App))
		}
	}
	example.Apps = slices.Compact(slices.Sorted(slices.Values(example.Apps)))
	p.options.Goals.Memory.Learn(example)
}

// fatal reports whether a step's error ends the goal. Of any other, the model is told.
func fatal(ctx context.Context, err error) bool {
	_, stops := errors.AsType[*planner.Stop](err)
	return stops || err != nil && ctx.Err() != nil || endsTheRun(err)
}
