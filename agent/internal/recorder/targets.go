package recorder

import (
	"cmp"
	"context"
	"image"
	"slices"
	"time"

	"mobagent/flow"
	"mobagent/perception/sprite"
	"mobagent/planner"
	"mobagent/screen"
)

const (
	// pointedShare is how many sprites fit across the screen, where a model pointed at something that has no box.
	pointedShare = 10
	// thingShare is how many things fit on the screen at least. A point on anything larger means its place there.
	thingShare = 12
	// brief is how long a recorded step waits for what need not come.
	brief = 2 * time.Second
)

// Lasting returns, for a target that holds only while the layout does, a name or a sprite if either means the element alone.
// An element that is only a point becomes the thing there.
func (w *Recorder) Lasting(ctx context.Context, move Move, target *screen.Target, element *screen.Element) *screen.Target {
	if target == nil || !positional(target) && w.public(*target) {
		return target
	}
	if element.Bounds.Dx() == 1 {
		*element = pointedAt(move, element.Bounds.Min)
	}
	e := *element
	finder := screen.Finder{Map: move.Map}
	if move.Step.Verb == flow.Type {
		finder.Purpose = screen.ToType
	}
	for named := range finder.TargetsFor(e) {
		if e.ID > 0 && w.public(named) {
			return &named
		}
	}
	if picture, unique := w.spriteOf(ctx, move.Frame, e); unique && move.Step.Verb != flow.Read {
		return &screen.Target{By: screen.ByImage, Value: w.Sprites.Add(picture)}
	}
	if counted := finder.PlaceOf(e); target.By == screen.ByPoint && counted.Nth > 0 && w.public(counted) {
		target = &counted
	} else if at := screen.Center(e.Bounds); !w.public(*target) {
		target = &screen.Target{By: screen.ByPoint, At: move.Map.Percent(at.X, at.Y)}
	}
	return target
}

func positional(target *screen.Target) bool { return target.By == screen.ByPoint || target.Nth > 0 }

// public reports whether a target gives away no secret.
func (w *Recorder) public(target screen.Target) bool {
	for part := range target.Parts {
		if w.Keeper.Resembles(part.Value) {
			return false
		}
	}
	return w.Keeper.Redact(target.String()) == target.String()
}

// pointedAt returns the smallest thing under a point, or else a square around it.
func pointedAt(move Move, at image.Point) screen.Element {
	size := move.Map.Size()
	things := slices.DeleteFunc(slices.Concat(move.Map.Elements, sprite.Pieces(move.Frame)), func(e screen.Element) bool {
		placeMatters := e.Kind == screen.Slider || e.Kind == screen.Rating || e.Kind == screen.Progress || len(e.Lines) > 1
		return !at.In(e.Bounds) || e.Behind || placeMatters || screen.Area(e.Bounds) > size.X*size.Y/thingShare
	})
	if len(things) > 0 {
		return slices.MinFunc(things, func(a, b screen.Element) int { return screen.Area(a.Bounds) - screen.Area(b.Bounds) })
	}
	// Near an edge it shrinks, so that its centre stays on the point.
	reach := min(min(size.X, size.Y)/pointedShare/2, at.X, at.Y, size.X-at.X, size.Y-at.Y)
	return screen.Element{Kind: screen.Image, Bounds: image.Rectangle{Min: at, Max: at}.Inset(-reach)}
}

// spriteOf cuts an element out, and reports whether that is found there and nowhere else.
func (w *Recorder) spriteOf(ctx context.Context, frame *screen.Frame, e screen.Element) (picture image.Image, unique bool) {
	safe := w.PaintOut(ctx, frame)
	if safe == nil {
		return nil, false
	}
	picture = safe.Pixels.SubImage(e.Bounds)
	cut, err := sprite.New(picture)
	if err != nil {
		return nil, false
	}
	found, _ := cut.Find(ctx, frame) // none if it was painted over, or the build lacks OpenCV
	return picture, len(found) == 1 && screen.Center(found[0].Bounds).In(e.Bounds)
}

// forgiving returns the steps that do a move's work on a day when the app starts otherwise: with a toggle
// set already, without the pop-up, or slower.
func (w *Recorder) forgiving(step flow.Step, move keptMove) []flow.Step {
	if move.late > w.Timeout/2 {
		step.Timeout = new((w.Timeout + 2*move.late).Round(time.Second))
	}
	if step.Verb != flow.Tap || step.Target.By == screen.ByPoint || step.Target.By == screen.ByImage {
		return []flow.Step{step}
	}
	if says(move.Element, dismissive) && step.Timeout == nil {
		step.Optional, step.Timeout = true, new(brief)
		return []flow.Step{step}
	}
	plain, _ := move.Step.Fill(w.Values) // it has run
	in := func(target *screen.Target, state screen.State) *screen.Target {
		narrowed := *target
		narrowed.States = []screen.State{state}
		return &narrowed
	}
	for _, flip := range [][2]screen.State{{screen.IsUnchecked, screen.IsChecked}, {screen.IsChecked, screen.IsUnchecked}} {
		// A condition would change which one `nth` or a relation picks.
		if plain.Target.Nth == 0 && len(plain.Target.Relations) == 0 && onlyOne(move.Map, *plain.Target) &&
			planner.Shows(move.Map, *in(plain.Target, flip[0])) && planner.Shows(move.after, *in(plain.Target, flip[1])) {
			return []flow.Step{
				{Verb: flow.Tap, Optional: true, Target: in(step.Target, flip[0]), Timeout: cmp.Or(step.Timeout, new(brief))},
				{Verb: flow.Expect, Target: in(step.Target, flip[1])},
			}
		}
	}
	return []flow.Step{step}
}

func onlyOne(m *screen.Map, target screen.Target) bool {
	_, err := screen.Finder{Map: m}.One(target)
	return err == nil
}
