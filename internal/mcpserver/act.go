package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/internal/live"
)

// mostSteps is how many of a loop's steps an answer has, from the end.
const mostSteps = 20

// An action is one call of act in progress.
type action struct {
	place *seat
	// known is the screen as far as the client's numbers still hold on it.
	known   listing
	found   []entry
	results []agent.StepResult
	after   *live.Screen
	advice  []string
	// lost says that the client named a number that means nothing, and needs the whole list again.
	lost bool
}

func (s *server) act(ctx context.Context, c *call) error {
	steps, err := parseSteps(c.text("step"))
	if err != nil {
		return err
	} else if len(steps) == 0 {
		return errors.New(`there is no step, only a comment; one looks like: tap "Sign in"`)
	}
	place, err := s.seatFor(ctx, c.text("device"), steps)
	if err != nil {
		return err
	}
	whole := &flow.Flow{Name: live.Name, Dir: s.policy.root, Steps: steps}
	if err := s.policy.check(whole, place.name, func() error { return place.session.Check(ctx, withoutNumbers(whole)) }); err != nil {
		return err
	}
	a := &action{place: place, known: place.shown, found: place.found}
	err = a.run(ctx, steps)
	place.probe(ctx, err)
	c.say(stepLines(a.results)...)
	if last := len(a.results) - 1; err != nil && last >= 0 && a.results[last].Status == agent.Failed {
		err = errors.Join(errSaid, err)
	}
	c.say(a.advice...)
	if a.after == nil {
		if err == nil {
			c.say("The screen could not be seen afterwards; look says why.")
		}
		return err
	}
	if slices.ContainsFunc(steps, func(step flow.Step) bool { return step.Verb == flow.Screenshot && step.File == "" }) {
		c.arguments["screenshot"] = true
	}
	next := s.numbered(place.shown.followedBy(a.after, len(a.results) > 0 && !errors.Is(err, live.ErrChanged)))
	if a.lost {
		c.say(next.whole()...)
	} else {
		c.say(next.since(place.shown)...)
	}
	return errors.Join(err, place.show(ctx, c, next))
}

func (a *action) run(ctx context.Context, steps []flow.Step) error {
	numbered := func(step flow.Step) bool { return len(referencesIn(&step)) > 0 }
	if !numbered(steps[0]) && slices.ContainsFunc(steps, numbered) {
		// What changes from here on is taken for the steps' own doing, so nothing may have changed before.
		if err := a.lookForChange(ctx); err != nil {
			return err
		}
	}
	for len(steps) > 0 {
		plain := slices.IndexFunc(steps, numbered)
		if plain < 0 {
			plain = len(steps)
		}
		var err error
		if plain == 0 {
			err = a.byNumber(ctx, steps[0])
		} else {
			err = a.took(a.place.session.Do(ctx, steps[:plain]))
		}
		if steps = steps[max(1, plain):]; err != nil {
			return err
		}
		if a.known, a.found = (listing{}), nil; a.after != nil && len(steps) > 0 {
			a.known = a.place.shown.followedBy(a.after, true)
		}
	}
	return nil
}

func (a *action) lookForChange(ctx context.Context) (err error) {
	if a.after, err = a.place.session.Look(ctx, live.Fused); err != nil || a.known.screen == nil {
		return err
	}
	if why := a.known.screen.Differs(a.after); why != "" {
		return fmt.Errorf("%w: %s", live.ErrChanged, why)
	}
	return nil
}

func (a *action) took(outcome *live.Outcome, err error) error {
	if outcome != nil {
		a.results, a.after = append(a.results, outcome.Steps...), outcome.After
	}
	return err
}

// byNumber gives a step lasting targets in place of its numbers, and runs it if they still mean what the client saw.
func (a *action) byNumber(ctx context.Context, step flow.Step) error {
	var choices []live.Choice
	for _, r := range referencesIn(&step) {
		e, err := r.resolve(a.known, a.found)
		if err != nil {
			if a.lost = true; a.after == nil {
				a.after, _ = a.place.session.Look(ctx, live.Fused) // it only spares a call
			}
			return err
		}
		verb := step.Verb
		if r.part != step.Target {
			verb = flow.Tap
		}
		choice, err := a.place.session.Choose(ctx, e.on, verb, e.element)
		if err != nil {
			return err
		}
		*r.part, choices = choice.Target, append(choices, choice)
	}
	positional := slices.ContainsFunc(choices, live.Choice.Positional)
	if step.Verb == flow.Expect && !positional { // it touches nothing, and may be waiting for just that change
		return a.took(a.place.session.Do(ctx, []flow.Step{step}))
	}
	err := a.took(a.place.session.DoChosen(ctx, step, choices...))
	if errors.Is(err, live.ErrChanged) {
		a.advice = append(a.advice, "Choose again from the screen below. If it never rests, name the target in words or with at:X%,Y%.")
	} else if err == nil && positional {
		a.advice = append(a.advice, "Nothing names that element but its place, so a saved flow needs the same layout.")
	}
	return err
}

func stepLines(results []agent.StepResult) (lines []string) {
	if left := len(results) - mostSteps; left > 0 {
		lines, results = []string{fmt.Sprintf("(%d earlier steps)", left)}, results[left:]
	}
	for _, r := range results {
		line := string(r.Status) + ": " + r.Step
		for _, note := range []string{r.Verdict, r.Error} {
			if note != "" {
				line += " → " + note
			}
		}
		if r.Verdict == "" && r.Detail != "" { // an action's detail is among the changes
			line += " → " + r.Detail
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}
