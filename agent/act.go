package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"time"

	"mobagent/executor"
	"mobagent/flow"
	"mobagent/screen"
)

const (
	// longPress outlasts Android's usual threshold of 400 to 500 ms, with room for a busy phone.
	longPress = 800 * time.Millisecond
	// maxTurns is how often a screen may turn under one step. An app that forces its own orientation turns it twice.
	maxTurns = 4
)

// act performs an action once, waits for the screen to settle, and gives the step its verdict.
// The look that serves the verdict is kept to start the next step.
func (t *turn) act(ctx context.Context, target image.Rectangle, action func() error) error {
	before := t.view
	var sent, done bool
	once := t.timed(func() error {
		t.trees.Outdate()
		err := action()
		sent, done = true, err == nil
		return err
	})
	outcome, err := t.verifier.Do(ctx, target, once)
	if t.view = nil; isObstacle(err) && (done || !sent && len(t.report.Touches) == 0) {
		return t.actUnseen(ctx, once, done)
	} else if err != nil {
		return err
	}
	t.spent.Settle += outcome.Waited
	t.acted = outcome.Frame.Taken.Add(-outcome.Waited)
	if t.report.Before == nil {
		t.report.Before = outcome.Before
	}
	var was, is *screen.Map
	if before != nil {
		withTree := before.tree != nil && t.trees.Quick()
		after, err := t.lookAt(ctx, outcome.Frame, need{tree: withTree, lang: before.need.lang})
		if err != nil {
			return err
		}
		if withTree || before.tree == nil { // otherwise all that only the tree has would seem to be gone
			was, is = before.elements, after.elements
		}
	}
	if !outcome.Settled {
		t.view = nil
	}
	// Of a step's several actions, any one that had an effect makes the verdict.
	verdict := outcome.Verdict(was, is)
	if t.report.Changed = verdict.Regions; verdict.Changed {
		t.report.Verdict, t.report.Detail = verdict.String(), verdict.Reason
	}
	t.report.Verdict, t.changed = cmp.Or(t.report.Verdict, verdict.String()), verdict.Changed
	return nil
}

// touch serves the steps that act at one point.
func (t *turn) touch(ctx context.Context) error {
	return t.reaiming(func() error {
		at, target, err := t.point(ctx)
		if err != nil {
			return err
		}
		first := t.repeats
		return t.act(ctx, target, func() error {
			return t.repeat(func() (err error) {
				// The last touch may have brought up something else in the target's place.
				if t.repeats > first {
					t.step.Optional = false
					if at, _, err = t.point(ctx); err != nil {
						return fmt.Errorf("after %d of %d times: %w", t.repeats, t.step.Times, err)
					}
				}
				return t.asAimed(func() error { return t.gesture(ctx, at) })
			})
		})
	})
}

// asAimed sends a gesture, unless a frame has shown that the screen turned after it was planned.
func (t *turn) asAimed(gesture func() error) error {
	if t.verifier.Frame().Bounds() != t.aimedOn {
		return executor.ErrStaleFrame
	}
	t.trees.Outdate()
	return gesture()
}

// reaiming plans and sends a gesture, and starts over if it was held back because the screen had turned.
func (t *turn) reaiming(attempt func() error) error {
	for turns := 1; ; turns++ {
		err := attempt()
		if _, nested := errors.AsType[*StepError](err); nested || !errors.Is(err, executor.ErrStaleFrame) || turns == maxTurns {
			return err
		}
		t.view = nil
	}
}

func (t *turn) point(ctx context.Context) (at image.Point, target image.Rectangle, err error) {
	found, err := t.aim(ctx, screen.ToAct, t.step.Target)
	if err != nil {
		return at, target, err
	}
	frame := t.view.frame.Bounds()
	shift := t.step.Offset.Point(frame.Size())
	if at = found[0].Point().Add(shift); !at.In(frame) {
		return at, target, fmt.Errorf("the point %d,%d is off the %d×%d screen", at.X, at.Y, frame.Dx(), frame.Dy())
	}
	t.report.Touches = []image.Point{at}
	if target = found[0].Bounds.Add(shift); at.In(found[0].Element.Bounds) && found[0].Element.Kind == screen.Button {
		target = found[0].Element.Bounds
	}
	return at, target, nil
}

func (t *turn) gesture(ctx context.Context, at image.Point) error {
	mouse, _ := t.device.(executor.Mouse) // Check has made sure
	switch t.step.Verb {
	case flow.DoubleTap:
		return t.device.DoubleTap(ctx, at)
	case flow.LongPress:
		return t.device.Tap(ctx, at, cmp.Or(t.step.Duration, longPress))
	case flow.RightClick:
		return mouse.RightClick(ctx, at)
	case flow.Hover:
		if err := mouse.Hover(ctx, at); err != nil {
			return err
		}
		return t.verifier.Watch(ctx, t.step.Duration)
	default:
		return t.device.Tap(ctx, at, t.step.Duration)
	}
}

// command serves the steps that have no place on the screen.
func (t *turn) command(ctx context.Context) error {
	switch t.step.Verb {
	case flow.Open:
		if t.step.NewTab {
			if err := t.page().OpenTab(ctx); err != nil {
				return err
			}
		}
		beside := t.sight.flow.Path(filepath.Join(t.step.Dir, t.step.Text))
		if _, err := os.Stat(beside); err == nil {
			return t.device.Open(ctx, beside)
		}
		return t.device.Open(ctx, t.step.Text)
	case flow.HideKeyboard:
		if keyboard, has := t.device.(executor.SoftKeyboard); has {
			return keyboard.HideKeyboard(ctx)
		}
		return nil
	default:
		if holder, can := t.device.(executor.KeyHolder); can && t.step.Duration > 0 {
			return t.repeat(func() error { return holder.HoldKey(ctx, t.step.Key, t.step.Duration) })
		}
		return t.repeat(func() error { return t.device.Press(ctx, t.step.Key) })
	}
}

// repeat does what is left of the step's `times`.
func (t *turn) repeat(action func() error) error {
	for ; t.repeats < max(1, t.step.Times); t.repeats++ {
		if err := action(); err != nil {
			return err
		}
	}
	t.repeats = 0
	return nil
}
