package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"mobagent/agent/internal/readback"
	"mobagent/agent/internal/spelling"
	"mobagent/screen"
	"mobagent/verifier"
)

const (
	// maxClears bounds the emptying of a field that shows its value. On a phone each takes over a hundred characters.
	maxClears = 20
	// blindClears is how many may go without effect where what shows might be a placeholder.
	blindClears = 2
	// surelyCleared is the length up to which one Clear does on any device.
	surelyCleared = 100
)

var (
	errDisabled = errors.New("the field is disabled; to wait for it, add `enabled`")
	errNoFocus  = errors.New("tapping it left the focus in another field, so nothing was typed")
	errTooLong  = errors.New("the field's old text is too long to delete, so nothing was typed")
)

// checkFocus keeps another field from being cleared and typed into. It asks the tree if the tap showed nothing at this one.
func (t *turn) checkFocus(ctx context.Context, field screen.Match) error {
	keyboardCame := t.view != nil && t.view.elements.Keyboard && !t.aimedAt.elements.Keyboard
	if !t.asksForTree(need{tree: true}) || t.showed(field.Bounds) || keyboardCame || t.typedAt.Overlaps(field.Bounds) {
		return nil
	}
	var refusal error
	err := t.poll(ctx, lateEffect, func() (bool, error) {
		seen, err := t.current(ctx, need{tree: true})
		if refusal = nil; err != nil || seen.tree == nil {
			return true, err
		}
		fields := readback.Fields(seen.tree)
		own, focused := readback.At(fields, field.Bounds), readback.Focused(fields)
		switch {
		case own != nil && own.Flags.Has(screen.Disabled):
			refusal = errDisabled
		case focused == nil || focused == own || t.showed(focused.Bounds):
		case own != nil || !focused.Bounds.Overlaps(t.reachOf(field)):
			refusal = errNoFocus
		}
		return refusal == nil, nil
	})
	return cmp.Or(err, refusal)
}

// clearLongText empties a field that may hold more than one Clear takes. Its end may be out of sight, so a Clear need not show.
func (t *turn) clearLongText(ctx context.Context, field screen.Element, typing readback.Typing) error {
	if t.sight.dom != nil || field.ExactText && utf8.RuneCountInString(field.Text) <= surelyCleared {
		return nil
	}
	for round, futile := 0, 0; round < maxClears; round++ {
		if err := t.act(ctx, typing.Field, func() error { return t.device.Clear(ctx) }); err != nil {
			return err
		}
		seen, err := t.current(ctx, need{})
		if err != nil {
			return err
		}
		if futile++; t.showed(typing.Field) {
			futile = 0
		}
		// A rest that no longer fills the field goes with the Clear before the typing.
		left := readback.ShownAt(seen.elements, typing.Field)
		if !left.Full || futile >= blindClears && (!typing.Echoes || !left.IsValue(seen.frame)) {
			return nil
		}
	}
	return errTooLong
}

// readBack fails if the field shows another text than was typed, also a moment later. It waits for a slow tree only if the pixels leave a doubt.
func (t *turn) readBack(ctx context.Context, typing readback.Typing, before *screen.Frame) error {
	var outcome readback.Outcome
	var held string
	err := t.poll(ctx, lateEffect, func() (done bool, err error) {
		outcome, held, err = t.readField(ctx, typing, before)
		return outcome != readback.Different, err
	})
	switch {
	case isObstacle(err): // the text may have led into a secure window
	case err != nil:
		return err
	case outcome == readback.Different && (held == "" || t.secrets.In(typing.Text) || t.secrets.Resembles(held)):
		return errors.New("the field does not hold the text that was typed")
	case outcome == readback.Different:
		return fmt.Errorf("the field holds %s, and not the text that was typed\n  If the app is meant to change it, `tap` the field and `type` without `into`", t.shown(held))
	case outcome == readback.Unread && t.changed:
		t.report.Detail = strings.TrimPrefix(t.report.Detail+"; not read back", "; ")
	}
	return nil
}

func (t *turn) readField(ctx context.Context, typing readback.Typing, before *screen.Frame) (outcome readback.Outcome, held string, err error) {
	withTree := t.asksForTree(need{tree: true})
	seen, err := t.current(ctx, need{tree: withTree && t.treeIsAtHand()})
	if err != nil {
		return outcome, "", err
	}
	typing.Changed = verifier.Compare(before, seen.frame).WithoutStatusBar(seen.frame.Bounds()).Regions
	if seen.tree == nil {
		outcome, held = typing.InPixels(seen.elements)
		if withTree && outcome != readback.Same && outcome != readback.Masked && time.Now().After(t.canvasUntil) {
			if seen, err = t.current(ctx, need{tree: true}); err != nil {
				return outcome, "", err
			}
		}
	}
	if seen.tree != nil {
		if exact, text := typing.InTree(seen.tree); exact != readback.Unread || readback.At(readback.Fields(seen.tree), typing.Field) != nil {
			return exact, text, nil
		}
		outcome, held = typing.InPixels(seen.elements) // a field that is drawn on a canvas
	}
	if outcome != readback.Different {
		return outcome, held, nil
	}
	// OCR proves a text wrong only if the larger recogniser reads it the same way.
	if seen, err = t.lookHarder(ctx, seen); err != nil {
		return outcome, "", err
	}
	again, closer := typing.InPixels(seen.elements)
	if again == readback.Different && !spelling.Speckled(held, closer) {
		again = readback.Unread
	}
	return again, closer, nil
}
