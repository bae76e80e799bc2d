package perception

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mobagent/screen"
)

// sameThing is the IoU from which two boxes are taken to be around one thing.
const sameThing = 0.5

// A Detector is a user's own model, which finds what the built-in one does not know, such as the pieces of one game.
// It must be safe for concurrent use.
type Detector interface {
	// Detect returns what is in a frame, with Bounds, Confidence and, as Label, a name that targets can use.
	// An icon's name, such as "close", names that icon. A kind's name, such as "button", only says what is there.
	Detect(ctx context.Context, frame *screen.Frame) ([]screen.Element, error)
}

// withOwn adds the finds of a user's detector to the built-in one's things. Where both saw a thing, a name of the user's wins.
func withOwn(ctx context.Context, own Detector, frame *screen.Frame, things []screen.Element) ([]screen.Element, error) {
	if size := frame.Bounds().Size(); own == nil || min(size.X, size.Y) < thinnestFrame {
		return things, nil
	}
	found, err := own.Detect(ctx, frame)
	if err != nil {
		return nil, fmt.Errorf("your detector: %w", err)
	}
	same := func(a, b screen.Element) bool { return screen.IoU(a.Bounds, b.Bounds) > sameThing }
	for _, find := range bestOf(slices.Clone(found), same, confidence) {
		thing := asThing(find)
		twin := slices.IndexFunc(things, func(other screen.Element) bool { return same(thing, other) })
		switch {
		case thing.Kind == screen.Text: // Text is the reader's.
		case twin < 0:
			things = append(things, thing)
		case thing.Label != "" || thing.Icon != "":
			// The twin keeps its kind and state, which a name does not tell.
			things[twin].Label, things[twin].Icon = thing.Label, thing.Icon
		}
	}
	return things, nil
}

// asThing works out what a find's label says.
func asThing(find screen.Element) screen.Element {
	thing := screen.Element{Kind: screen.Icon, Bounds: find.Bounds, Confidence: find.Confidence, Sources: screen.FromDetector}
	kind := screen.Kind(strings.ToLower(find.Label))
	icon, _ := screen.IconName(find.Label)
	switch {
	case kind == screen.Text, kind == screen.Button, kind == screen.Input, kind == screen.Slider:
		thing.Kind = kind
	case slices.Contains(screen.Kinds, kind):
		// A toggle stays an icon too: with its state unknown, it would pass for unchecked.
	case icon != "" && strings.EqualFold(icon, find.Label):
		thing.Icon = icon
	default:
		thing.Label, thing.Icon = find.Label, icon
	}
	return thing
}
