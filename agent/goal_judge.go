package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mobagent/agent/internal/recorder"
	"mobagent/flow"
	"mobagent/planner"
	"mobagent/screen"
)

// loadingWaits is how often one chain's outcome may be found still loading, for a step's timeout each.
const loadingWaits = 3

// judge settles what came of a chain, and reports whether the goal is met. Pixels and map decide where they can.
func (p *pursuit) judge(ctx context.Context, proposal *planner.Proposal, whole bool) (met bool, err error) {
	claimed := whole && proposal.Status == planner.Finished
	for range loadingWaits {
		evidence, found, err := p.awaitExpected(ctx, proposal, whole)
		if err != nil {
			return false, err
		}
		doubt := planner.Doubt{Unchanged: p.stalled}
		switch {
		case p.stalled && planner.Busy(p.seen):
			doubt.Question = "Is the screen still loading?"
		case p.stalled && claimed:
			p.session.Tell("The goal is not met: the last action changed nothing on the screen.")
			return false, nil
		case claimed && found && proposal.Sure && p.proves(evidence):
			p.trip.Evidence = &evidence.Target
			return true, nil
		case claimed:
			doubt.Question = "The agent says that the goal is met. Is it?"
			if proposal.Answer != "" {
				doubt.Question += fmt.Sprintf(" Its answer is %q.", p.answer(proposal))
			}
		case whole && !p.stalled && !found && proposal.Expect != "":
			doubt.Question = fmt.Sprintf("The agent expected to see %q, which is not there. What happened?", proposal.Expect)
		default:
			return false, nil
		}
		reflection, err := p.session.Reflect(ctx, p.scene(ctx, p.looked.frame, p.seen), doubt)
		if stop, is := errors.AsType[*planner.Stop](err); is && stop.Ending == planner.InvalidReply && !claimed {
			return false, nil // the operator sees the screen next, and can do without
		} else if err != nil {
			return false, err
		}
		if reflection.Outcome != planner.Loading {
			return p.heed(ctx, reflection, proposal, claimed)
		}
		changed, err := p.watchForChange(ctx, p.seen, p.options.Timeout)
		if p.stalled = p.stalled && !changed; err != nil {
			return false, err
		}
	}
	p.session.Tell("The screen is still loading.")
	return false, nil
}

// awaitExpected looks for the text that the operator expects, for a moment if its steps may yet bring it.
func (p *pursuit) awaitExpected(ctx context.Context, proposal *planner.Proposal, whole bool) (evidence planner.Evidence, found bool, err error) {
	patience, words := lateEffect, p.filled(proposal.Expect)
	if !whole || words == "" || len(proposal.Moves) == 0 || p.stalled {
		patience = 0
	}
	_, err = p.watchUntil(ctx, patience, func(m *screen.Map) bool {
		evidence, found = planner.FindEvidence(words, m)
		return found
	})
	return evidence, found, err
}

// proves reports whether the last action brought the evidence about. The echo of what was typed proves only the typing.
func (p *pursuit) proves(evidence planner.Evidence) bool {
	return p.cause != nil && evidence.Proves(p.cause.Map) && !slices.Contains([]flow.Verb{flow.Type, flow.Scroll, flow.ScrollTo}, p.cause.Step.Verb) &&
		!slices.ContainsFunc(p.trip.Moves, func(m recorder.Move) bool {
			return m.Step.Verb == flow.Type && strings.EqualFold(p.filled(m.Step.Text), evidence.Target.Value)
		})
}

// heed acts on the reflector's word. Its word that the goal is met counts only with evidence that is on the screen.
func (p *pursuit) heed(ctx context.Context, reflection planner.Reflection, proposal *planner.Proposal, claimed bool) (met bool, err error) {
	if claimed && reflection.GoalMet {
		for _, words := range []string{reflection.Evidence, p.filled(proposal.Expect), p.answer(proposal)} {
			if evidence, found := planner.FindEvidence(words, p.seen); found {
				p.trip.Evidence = &evidence.Target
				return true, nil
			}
		}
		wordless := !slices.ContainsFunc(p.seen.Elements, func(e screen.Element) bool { return e.Text != "" && !e.Behind })
		if wordless && p.cause != nil && reflection.Evidence == "" {
			return true, nil
		}
		p.session.Tell(`The goal is not shown to be met: "expect" must be a text on the screen that proves it.`)
		return false, nil
	}
	if claimed {
		p.session.Tell("The goal is not met yet: %s", reflection.Reason)
	}
	if reflection.Outcome != planner.WrongScreen {
		return false, nil
	}
	p.session.Tell("That led to a wrong screen: %s", reflection.Reason)
	if !reflection.GoBack || p.cause == nil || p.cause.Step.Key == "back" || !slices.Contains(p.options.Goals.Tools, planner.Navigation) {
		p.session.Replan()
		return false, nil
	}
	_, err = p.take(ctx, planner.Move{Step: flow.Step{Verb: flow.Press, Key: "back"}}, p.seen, reflection.Reason)
	return false, err
}
