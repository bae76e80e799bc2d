package mcpserver

import (
	"context"
	"fmt"
	"slices"

	"mobagent/flow"
	"mobagent/internal/live"
	"mobagent/planner"
	"mobagent/screen"
)

// mostMatches is more than a model chooses among; past it, a narrower target is the better way.
const mostMatches = 20

func (s *server) look(ctx context.Context, c *call) error {
	place, err := s.seat(ctx, c.text("device"))
	if err != nil {
		return err
	}
	seen, err := place.session.Look(ctx, live.Fused)
	if place.probe(ctx, err); err != nil {
		return err
	}
	next := s.numbered(place.shown.followedBy(seen, false))
	c.say(next.whole()...)
	return place.show(ctx, c, next)
}

// show makes a listing the one that numbers refer to, unless the client will never get it.
func (p *seat) show(ctx context.Context, c *call, next listing) error {
	if c.flag("screenshot") {
		if err := c.attach(next); err != nil {
			return err
		}
	}
	if ctx.Err() == nil {
		p.shown, p.found = next, nil
	}
	return ctx.Err()
}

func (s *server) find(ctx context.Context, c *call) error {
	target, err := flow.ParseTarget(c.text("target"))
	if err == nil {
		err = s.policy.files(flow.Step{Verb: flow.Tap, Target: &target}, s.policy.root)
	}
	if err != nil {
		return err
	}
	place, err := s.seat(ctx, c.text("device"))
	if err != nil {
		return err
	}
	matches, seen, err := place.session.Find(ctx, target)
	if place.probe(ctx, err); err != nil {
		return fmt.Errorf("%s: %w", target, err)
	}
	if len(matches) == 1 {
		c.say("1 match" + dataMark)
	} else {
		c.say(fmt.Sprintf("%d matches, so act needs one's number or own target%s", len(matches), dataMark))
	}
	var known []entry
	if place.shown.screen != nil && place.shown.screen.Differs(seen) == "" {
		known = place.shown.entries
	}
	// The client is shown only the matches, so the other numbers go on meaning the screen that it has seen.
	for _, match := range matches[:min(len(matches), mostMatches)] {
		e := s.entryFor(match, target, seen, known)
		if _, listed := place.shown.lookUp(e.number); !listed {
			place.found = append(place.found, e)
		}
		box := match.Bounds
		line := fmt.Sprintf("%s bounds [%d,%d,%d,%d]", e, box.Min.X, box.Min.Y, box.Max.X, box.Max.Y)
		if len(matches) > 1 {
			own, _ := screen.Finder{Map: seen.Map}.TargetFor(e.element)
			line += " is " + own.String()
		}
		c.say(line)
	}
	if left := len(matches) - mostMatches; left > 0 {
		c.say(fmt.Sprintf("(%d more)", left))
	}
	place.found = slices.Delete(place.found, 0, max(0, len(place.found)-mostMatches))
	return nil
}

// entryFor returns the known entry of a match, or a new one. Words inside a text are an element of their own.
func (s *server) entryFor(match screen.Match, target screen.Target, seen *live.Screen, known []entry) entry {
	e := entry{element: match.Element, on: seen}
	if target.By == screen.ByWords || target.By == screen.ByPattern || target.By == screen.ByPoint {
		e.element = match.Narrowed()
	}
	alone := screen.Map{Width: seen.Map.Width, Height: seen.Map.Height, Elements: []screen.Element{e.element}}
	alone.Elements[0].Key = false
	e.line = "place"
	for _, line := range planner.Listed(&alone) {
		e.line = line
	}
	if i := slices.IndexFunc(known, func(k entry) bool { return k.line == e.line && samePlace(k.element.Bounds, e.element.Bounds) }); i >= 0 {
		return known[i]
	}
	s.issued++
	e.number = s.issued
	return e
}
