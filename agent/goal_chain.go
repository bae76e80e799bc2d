package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"mobagent/agent/internal/recorder"
	"mobagent/executor"
	"mobagent/flow"
	"mobagent/planner"
	"mobagent/screen"
)

const (
	// lateEffect is how long a step that seemed to do nothing, or a text that the model expects, is waited for.
	// It is far less than a model's call would cost.
	lateEffect = time.Second
	// nextScreen is how long a target that the model named before seeing it may take to come.
	nextScreen = 3 * time.Second
)

// chain runs a proposal's moves, and reports whether it got through them all.
func (p *pursuit) chain(ctx context.Context, proposal *planner.Proposal) (whole bool, err error) {
	shown := p.seen
	for i, move := range proposal.Moves {
		if move.Note != "" {
			p.options.Goals.Memory.Note(p.session.Redact(move.Note))
			continue
		}
		passed, err := p.take(ctx, move, shown, proposal.Reason)
		if err != nil {
			return false, err
		}
		// Neither a field's focus nor its text need show.
		rest := proposal.Moves[i+1:]
		typing := move.Step.Verb == flow.Type || len(rest) > 0 && rest[0].Step.Verb == flow.Type && rest[0].Step.Target == nil
		if !passed || len(rest) > 0 && p.stalled && move.Step.Commits() && !typing {
			if len(rest) > 0 {
				p.session.Tell("The rest of that chain was not run.")
			}
			return false, nil
		}
	}
	return true, nil
}

// take runs one move that was chosen on the screen shown, and tells the models what came of it.
func (p *pursuit) take(ctx context.Context, chosen planner.Move, shown *screen.Map, reason string) (passed bool, err error) {
	if len(p.trip.Moves) >= p.maxSteps {
		return false, planner.Stopf(planner.StepLimit, "the limit of %d steps is reached (--max-steps)", p.maxSteps)
	}
	if err := p.look(ctx); err != nil {
		return false, err
	}
	move := &recorder.Move{Step: chosen.Step}
	ended, err := p.takeTurn(ctx, chosen.Step, p.values, func(t *turn, ctx context.Context) error {
		if err := p.vet(ctx, t, chosen, shown, move); err != nil {
			return err
		}
		return t.perform(ctx)
	})
	move.Frame, move.Map = cmp.Or(move.Frame, p.looked.frame), cmp.Or(move.Map, p.seen)
	if err == nil {
		err = p.awaitEffect(ctx, move, &ended.StepResult)
	}
	ended.Reason = p.session.Redact(reason)
	move.Passed, move.Verdict = ended.Status == Passed, ended.Verdict
	p.trip.Moves = append(p.trip.Moves, *move)
	_ = p.conclude(chosen.Step, ended, nil) // without an error, it only records
	if fatal(ctx, err) {
		return false, err
	}
	if passed = ended.Status == Passed; passed && chosen.Step.Variable != "" {
		p.options.Goals.Memory.Set(chosen.Step.Variable, p.session.Redact(p.values[chosen.Step.Variable]))
	}
	p.session.Tell("%s: %s", ended.Step, outcomeOf(ended.StepResult))
	if page, is := p.device.(executor.Page); is {
		if message, shown := page.TakeDialog(); shown { // frames do not show it
			p.session.Tell("The page showed a pop-up, which has been closed: %.300q", p.session.Redact(message))
		}
	}
	return passed, p.progress.Took(ended.Step, planner.Sign(move.Map), passed && ended.Verdict != "unchanged")
}

// awaitEffect gives a slow screen a moment before a step counts as having done nothing.
func (p *pursuit) awaitEffect(ctx context.Context, move *recorder.Move, result *StepResult) error {
	commits := move.Step.Commits()
	if commits && result.Verdict == "unchanged" || p.stalled && move.Step.Verb == flow.Wait {
		changed, err := p.watchForChange(ctx, move.Map, lateEffect)
		if err != nil {
			return err
		}
		if p.stalled = !changed; changed && commits {
			result.Verdict, result.Detail = "changed", "after a moment"
		}
	}
	if result.Verdict == "changed" {
		p.cause, p.stalled = move, p.stalled && move.Step.Verb == flow.Scroll
	}
	return nil
}

func outcomeOf(result StepResult) string {
	switch {
	case result.Status == Failed:
		return "failed, " + result.Error
	case result.Status == Skipped:
		return "not run, as its target is no longer on the screen"
	case result.Verdict == "unchanged":
		return "nothing changed"
	}
	return cmp.Or(result.Detail, "ok")
}

// vet finds a move's targets again on the fresh screen, and gets leave for what cannot be undone.
func (p *pursuit) vet(ctx context.Context, t *turn, chosen planner.Move, shown *screen.Map, move *recorder.Move) error {
	if err := t.checkStep(t.step); err != nil {
		return err
	}
	if t.step.Verb == flow.ScrollTo {
		return nil
	}
	patience := lateEffect
	if chosen.Element.Bounds.Empty() {
		patience = nextScreen
	}
	t.step.Timeout = new(min(patience, p.options.Timeout))
	matches, err := t.matchesToVet(ctx)
	if isNotFound(err) && !chosen.Element.Bounds.Empty() {
		return errAbsent
	} else if err != nil {
		return err
	}
	if err := p.look(ctx); err != nil {
		return err
	}
	if move.Frame, move.Map = p.looked.frame, p.seen; !chosen.StillInPlace(shown, p.seen) {
		return errAbsent
	}
	if move.Element, move.To = chosen.Element, chosen.To; len(matches) > 0 && t.step.Target.By != screen.ByPoint {
		move.Element = matches[0].Element
	}
	risk := p.session.Risk(t.step, matches, p.seen)
	if risk == "" {
		return nil
	}
	what := p.session.Redact(fmt.Sprintf("`%s` %s", chosen.Step, risk))
	if p.options.Confirm == nil {
		return planner.Stopf(planner.NotAllowed, "stopped before a step that needs your consent: %s\n  Ask for it in the goal, or pass --yes.", what)
	} else if !p.options.Confirm(ctx, what) {
		return planner.Stopf(planner.NotAllowed, "you declined: %s", what)
	}
	// The answer took a while, and was about that screen alone.
	p.view = nil
	if err := p.look(ctx); err != nil {
		return err
	}
	if asked := (planner.Move{Placed: true, Element: move.Element, To: move.To}); !asked.StillInPlace(move.Map, p.seen) {
		return errAbsent
	}
	return nil
}

// matchesToVet finds what the step would act on. What a selector finds off the screen has only its text.
func (t *turn) matchesToVet(ctx context.Context) (matches []screen.Match, err error) {
	if t.step.Target == nil || t.step.Verb == flow.Read {
		return nil, nil
	}
	purpose := screen.ToAct
	if t.step.Verb == flow.Type {
		purpose = screen.ToType
	}
	query, direct := t.query()
	if !direct || !query.By.QueriesDOM() || !slices.Contains([]flow.Verb{flow.Fire, flow.Focus, flow.Select}, t.step.Verb) {
		return t.await(ctx, search{purpose: purpose, targets: t.step.Targets(), patience: t.patience(), thorough: true})
	}
	query.Hidden = true
	texts, err := t.awaitElements(ctx, query, t.patience())
	for _, text := range texts {
		matches = append(matches, screen.Match{Element: screen.Element{Kind: screen.Button, Text: strings.TrimSpace(*text)}})
	}
	return matches, err
}
