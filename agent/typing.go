package agent

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"

	"mobagent/agent/internal/readback"
	"mobagent/agent/internal/spelling"
	"mobagent/executor"
	"mobagent/screen"
	"mobagent/verifier"
)

var errNoField = errors.New("that is no field: tapping it gave no field the focus, so nothing was typed")

func (t *turn) typeText(ctx context.Context) error {
	err := t.device.CanType(ctx, t.step.Text)
	if err == nil && t.step.Target != nil {
		err = t.replaceText(ctx)
	} else if err == nil {
		err = t.sendText(ctx, screen.Match{}, t.device.Type)
	}
	if err != nil || !t.step.Enter {
		return err
	}
	t.typedAt = image.Rectangle{}
	return t.act(ctx, image.Rectangle{}, func() error { return t.device.Press(ctx, "enter") })
}

// replaceText makes the step's text all that its field holds, and proves that where it can.
func (t *turn) replaceText(ctx context.Context) error {
	var field screen.Match
	for again := true; again; {
		err := t.reaiming(func() (err error) {
			field, err = t.focus(ctx)
			return err
		})
		if err == nil {
			again, err = t.handlePopUps(ctx, true) // one that came up meanwhile has taken the focus
		}
		if err != nil {
			return err
		}
	}
	tapShowed, old := t.changed, readback.ShownAt(t.aimedAt.elements, field.Bounds)
	typing := readback.Typing{Text: t.step.Text, Field: t.placeOf(ctx, field, old.Box), Old: cmp.Or(field.Element.Text, old.String())}
	// A text that the step names in full may be a placeholder, and is wholly in sight.
	named := t.step.Target.By == screen.ByLabel && spelling.Skeleton(old.String()) == spelling.Skeleton(t.step.Target.Value)
	typing.Echoes = !named && t.showed(old.Box) && old.Boxed && old.IsValue(t.aimedAt.frame)
	if old.Full && !named {
		if err := t.clearLongText(ctx, field.Element, typing); err != nil {
			return err
		}
	}
	send, before := t.fill, t.verifier.Frame()
	if surelyEmpty(field.Element) {
		send = t.device.Type
	}
	if err := t.sendText(ctx, field, send); err != nil {
		return err
	}
	if err := t.missed(ctx, field, tapShowed); err != nil {
		return err
	}
	t.typedAt = field.Bounds
	return t.readBack(ctx, typing, before)
}

// placeOf finds a field again after the tap, as the keyboard may have pushed it up.
func (t *turn) placeOf(ctx context.Context, field screen.Match, was image.Rectangle) image.Rectangle {
	if t.view == nil || verifier.Unmoved(t.aimedAt.frame, t.view.frame, field.Ink()) {
		return was
	}
	// A placeholder that floats up to become a label has not moved far.
	again, err := t.sight.finder(ctx, t.view, screen.ToType).One(*t.step.Target)
	if err == nil && !again.Bounds.Overlaps(field.Bounds.Inset(-field.Bounds.Dy())) {
		return again.Bounds
	}
	return was
}

func (t *turn) fill(ctx context.Context, text string) error {
	if filler, can := t.device.(executor.Filler); can {
		return filler.Fill(ctx, text)
	}
	if err := t.device.Clear(ctx); err != nil || text == "" {
		return err
	}
	return t.device.Type(ctx, text)
}

// sendText types, and has the place of a secret painted out.
func (t *turn) sendText(ctx context.Context, field screen.Match, send func(context.Context, string) error) error {
	hidden := t.secrets.In(t.step.Text)
	if hidden {
		t.secrets.Typing()
	}
	err := t.act(ctx, field.Bounds, func() error {
		if t.step.Text == "" && (t.step.Target == nil || surelyEmpty(field.Element)) {
			return nil
		}
		return send(ctx, t.step.Text)
	})
	if err != nil || !hidden {
		return err
	}
	place := field.Bounds
	if !field.Element.TakesText() { // only its placeholder was seen, which may be shorter than the secret
		place.Min.X, place.Max.X = 0, t.aimedOn.Dx()
	}
	t.secrets.TypedInto(place, t.report.Changed)
	t.report.Detail = "" // it may quote a part too short to recognise
	return nil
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
		return field, errDisabled
	}
	t.report.Touches = []image.Point{field.Point()}
	tap := func() error { return t.device.Tap(ctx, field.Point(), 0) }
	if err := t.act(ctx, field.Bounds, func() error { return t.asAimed(tap) }); err != nil {
		return field, err
	}
	// The typing makes the verdict, not the focus ring.
	t.report.Verdict, t.report.Detail = "", ""
	if !known || field.Element.TakesText() || field.Element.Text == "" {
		if err := t.refused(ctx, field, errNoField); err != nil {
			return field, err
		}
		return field, t.checkFocus(ctx, field)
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
