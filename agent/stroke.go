package agent

import (
	"cmp"
	"context"
	"image"
	"time"

	"mobagent/executor"
	"mobagent/flow"
	"mobagent/screen"
)

const (
	// A swipe is long and quick enough to turn a page or dismiss a card.
	swipePercent, swipeTime = 60, 200 * time.Millisecond
	// A scroll is short and slow enough that, with its fling, no row passes unseen.
	scrollPercent, scrollTime = 40, 400 * time.Millisecond
	dragTime                  = 400 * time.Millisecond
)

var fingerMoves = map[flow.Direction]image.Point{flow.Up: {Y: -1}, flow.Down: {Y: 1}, flow.Left: {X: -1}, flow.Right: {X: 1}}

func (t *turn) stroke(ctx context.Context) error {
	if t.skims(ctx) {
		moved, err := t.skim(ctx)
		if !isNotFound(err) || t.trees.Resting() {
			return err
		} else if err := t.scrollBack(ctx, moved); err != nil {
			return err
		}
	}
	return t.strokeCarefully(ctx)
}

// strokeCarefully looks with all that its targets need at each stroke.
func (t *turn) strokeCarefully(ctx context.Context) error {
	return t.reaiming(func() error {
		stroke, err := t.planStroke(ctx, needOf(t.step.Targets()...))
		if err != nil {
			return err
		} else if t.step.Until == nil {
			return t.move(ctx, stroke)
		}
		_, err = t.moveUntil(ctx, stroke, false)
		return err
	})
}

func (t *turn) move(ctx context.Context, stroke executor.Stroke) error {
	t.report.Touches = []image.Point{stroke.From, stroke.To}
	return t.act(ctx, image.Rectangle{}, func() error {
		return t.repeat(func() error { return t.asAimed(func() error { return t.device.Swipe(ctx, stroke) }) })
	})
}

func (t *turn) planStroke(ctx context.Context, wanted need) (executor.Stroke, error) {
	step := t.step
	if step.To != nil {
		ends, err := t.aim(ctx, screen.ToAct, step.Target, step.To)
		if err != nil {
			return executor.Stroke{}, err
		}
		return executor.Stroke{From: ends[0].Point(), To: ends[1].Point(), Duration: cmp.Or(step.Duration, dragTime), Hold: step.Verb == flow.Drag}, nil
	}
	var on image.Rectangle
	if step.Target != nil {
		found, err := t.aim(ctx, screen.ToAct, step.Target)
		if err != nil {
			return executor.Stroke{}, err
		}
		on = found[0].Bounds
	}
	seen := t.view
	if seen == nil || step.Target == nil {
		var err error
		if seen, err = t.current(ctx, wanted); err != nil {
			return executor.Stroke{}, err
		}
	}
	t.aimedOn = seen.frame.Bounds()
	move, area := fingerMoves[step.Direction], seen.frame.Bounds()
	percent, duration := swipePercent, swipeTime
	if step.Verb == flow.Scroll {
		move, area = move.Mul(-1), scrollArea(seen.elements, on, move.X != 0)
		percent, duration = scrollPercent, scrollTime
	}
	distance := cmp.Or(step.Distance, screen.Length{Value: float64(percent), Percent: true})
	travel := image.Pt(move.X*distance.Pixels(area.Dx()), move.Y*distance.Pixels(area.Dy()))
	from, to := strokeEnds(seen.frame.Bounds(), area, on, travel)
	return executor.Stroke{From: from, To: to, Duration: cmp.Or(step.Duration, duration)}, nil
}

// scrollArea is the list that holds on, or without it the largest one, or else the screen above the keyboard.
func scrollArea(m *screen.Map, on image.Rectangle, sideways bool) image.Rectangle {
	var list image.Rectangle
	free := image.Rectangle{Max: m.Size()}
	for _, e := range m.Elements {
		if e.Key {
			free.Max.Y = min(free.Max.Y, e.Bounds.Min.Y)
		}
		// A carousel or a strip of tabs does not scroll up and down.
		if !e.Flags.Has(screen.Scrollable) || e.Behind || (!sideways && on.Empty() && e.Bounds.Dy() < m.Height/4) {
			continue
		}
		larger := screen.Area(e.Bounds) > screen.Area(list)
		if on.Empty() && larger || !on.Empty() && screen.Center(on).In(e.Bounds) && (list.Empty() || !larger) {
			list = e.Bounds
		}
	}
	return cmp.Or(list.Intersect(free), free)
}

// strokeEnds centres a stroke in the area. One on a target starts at its middle, or further back on it to gain room.
func strokeEnds(frame, area, on image.Rectangle, travel image.Point) (from, to image.Point) {
	// The very edge belongs to the system's gestures.
	const edgeShare = 40
	safe := frame.Inset(min(frame.Dx(), frame.Dy()) / edgeShare)
	if on.Empty() {
		from = clamp(screen.Center(area).Sub(travel.Div(2)), safe)
		return from, clamp(from.Add(travel), safe)
	}
	from = screen.Center(on)
	lacking := from.Add(travel).Sub(clamp(from.Add(travel), safe))
	margin := on.Size().Div(10)
	from = clamp(from.Sub(lacking), image.Rectangle{Min: on.Min.Add(margin), Max: on.Max.Sub(margin)})
	if to = clamp(from.Add(travel), safe); travel.X == 0 {
		to.X = from.X
	} else {
		to.Y = from.Y
	}
	return from, to
}

func clamp(p image.Point, r image.Rectangle) image.Point {
	return image.Pt(max(r.Min.X, min(p.X, r.Max.X-1)), max(r.Min.Y, min(p.Y, r.Max.Y-1)))
}
