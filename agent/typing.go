package agent

import (
	"context"
	"errors"
	"image"
	"slices"

	"mobagent/screen"
)

var errNoField = errors.New("that is no field: tapping it gave no field the focus, so nothing was typed")

func (t *turn) typeText(ctx context.Context) error {
	if err := t.device.CanType(ctx, t.step.Text); err != nil {
		return err
	}
	var field screen.Match
	if t.step.Target != nil {
		var err error
		for again := true; again; {
			if field, err = t.focus(ctx); err == nil {
				again, err = t.handlePopUps(ctx) // one that came up meanwhile has taken the focus
			}
			if err != nil {
				return err
			}
		}
	}
	tapShowed := t.changed
	secret := t.secrets.In(t.step.Text)
	if secret {
		t.secrets.Typing()
	}
	err := t.act(ctx, field.Bounds, func() error {
		if t.step.Target != nil && !surelyEmpty(field.Element) {
			if err := t.device.Clear(ctx); err != nil {
				return err
			}
		}
		if t.step.Text == "" {
			return nil
		}
		return t.device.Type(ctx, t.step.Text)
	})
	if err != nil {
		return err
	}
	if secret {
		place := field.Bounds
		if !field.Element.TakesText() { // only its placeholder was seen, which may be shorter than the secret
			place.Min.X, place.Max.X = 0, t.verifier.Frame().Bounds().Dx()
		}
		t.secrets.TypedInto(place, t.report.Changed)
		t.report.Detail = "" // it may quote a part too short to recognise
	}
	if t.step.Target != nil {
		if err := t.missed(ctx, field, tapShowed); err != nil {
			return err
		}
		t.typedAt = field.Bounds
	}
	if !t.step.Enter {
		return nil
	}
	t.typedAt = image.Rectangle{}
	return t.act(ctx, image.Rectangle{}, func() error { return t.device.Press(ctx, "enter") })
}

// focus taps the step's field. It needs no sign that this worked, unless the tree says that it is no field.
func (t *turn) focus(ctx context.Context) (screen.Match, error) {
	found, err := t.aim(ctx, screen.ToType, t.step.Target)
	if err != nil {
		return screen.Match{}, err
	}
	field := found[0]
	known := field.Element.Sources.Has(screen.FromTree) && t.step.Target.By != screen.ByPoint
	if known && field.Element.Flags.Has(screen.Disabled) {
		return field, errors.New("the field is disabled; to wait for it, add `enabled`")
	}
	t.report.Touches = []image.Point{field.Point()}
	if err := t.act(ctx, field.Bounds, func() error { return t.device.Tap(ctx, field.Point(), 0) }); err != nil {
		return field, err
	}
	// The typing makes the verdict, not the focus ring.
	t.report.Verdict, t.report.Detail = "", ""
	if !known || field.Element.TakesText() || field.Element.Text == "" {
		return field, t.refused(ctx, field, errNoField)
	}
	// A search bar is often a plain text that opens a field.
	seen, err := t.current(ctx, need{tree: true})
	if err != nil {
		return field, err
	}
	opened := slices.ContainsFunc(seen.elements.Elements, func(e screen.Element) bool { return e.TakesText() && e.Flags.Has(screen.Focused) })
	if !t.changed || (seen.tree != nil && !opened) {
		return field, errNoField
	}
	return field, nil
}

// surelyEmpty saves the second that clearing takes on a phone, where tree and pixels agree that there is nothing to clear.
func surelyEmpty(e screen.Element) bool {
	return e.TakesText() && e.Sources.Has(screen.FromTree) && e.Text == "" && len(e.Lines) == 0 && !e.Flags.Has(screen.Password)
}
