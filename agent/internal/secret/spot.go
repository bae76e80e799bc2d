package secret

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"mobagent/agent/internal/spelling"
	"mobagent/screen"
)

const (
	// gram is the length of the pieces by which a misread, cut off or wrapped secret is recognised.
	gram = 3
	// resemblance is the share of pieces that a text and a secret must have in common, of either one'k.
	resemblance = 0.5
	// nearlyAll is the share of a secret from which even one of the app's own words gives it away.
	nearlyAll = 0.75
	// spotted is how many frames' secret places are remembered: those of one step.
	spotted = 8
)

// Typing says that a secret is on its way to a place that is not yet known.
func (k *Keeper) Typing() { k.typing = true }

// TypedInto ends Typing with the field, and the regions that the typing changed.
func (k *Keeper) TypedInto(field image.Rectangle, changed []image.Rectangle) {
	k.typing, k.typed = false, true
	for _, region := range append([]image.Rectangle{field}, changed...) {
		if !slices.ContainsFunc(k.fields, region.In) && !region.Empty() {
			k.fields = append(k.fields, region)
		}
	}
}

// Spot notes where a frame's map shows anything like a secret.
func (k *Keeper) Spot(frame *screen.Frame, m *screen.Map) {
	if len(k.values) == 0 {
		return
	}
	if len(k.places) > spotted {
		clear(k.places)
	}
	if len(k.readings) > keptReadings {
		clear(k.readings)
	}
	places := k.places[frame.Pixels]
	for _, e := range m.Elements {
		texts := []string{e.Text, e.Label}
		for _, line := range e.Lines {
			texts = append(texts, line.Text)
		}
		for _, text := range texts {
			if k.Resembles(text) {
				k.readings[text] = true
				places = append(places, e.Bounds)
			} else if k.Shows(text, e.Bounds) {
				k.readings[screen.Quote(text)] = true // as messages name it; bare, a digit is everywhere
			}
		}
	}
	k.places[frame.Pixels] = places
}

// Shows reports whether a text at a place gives away a secret. Where one was typed, a single character
// of it does: a code is often spread over a row of boxes.
func (k *Keeper) Shows(text string, place image.Rectangle) bool {
	if k.Resembles(text) {
		return true
	}
	piece := spelling.Skeleton(text)
	return piece != "" && !k.ownWords[text] && (k.typing || slices.ContainsFunc(k.fields, place.Overlaps)) &&
		slices.ContainsFunc(k.values, func(value string) bool { return strings.Contains(spelling.Skeleton(value), piece) })
}

// Resembles reports whether a text gives away a secret, wherever it stands.
func (k *Keeper) Resembles(text string) bool {
	if k.In(text) {
		return true
	}
	share := 0.0
	for _, value := range k.values {
		share = max(share, disclosed(value, text))
	}
	onlyWords := !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(" :?", r) })
	if share > 0 && share < nearlyAll && onlyWords && !k.typing && !k.typed {
		k.ownWords[text] = true
	}
	return share > 0 && !k.ownWords[text]
}

// disclosed is the share of a secret that a text shows, or 0 if they are no more alike than chance makes them.
func disclosed(secret, text string) float64 {
	if bare := spelling.Skeleton(secret); bare != "" && bare == spelling.Skeleton(text) {
		return 1
	}
	seen, wanted, shared := grams(text), grams(secret), 0
	for piece := range seen {
		if wanted[piece] {
			shared++
		}
	}
	if shared < 2 || float64(shared) < resemblance*float64(min(len(seen), len(wanted))) {
		return 0
	}
	return float64(shared) / float64(len(wanted))
}

func grams(text string) map[string]bool {
	runes, pieces := []rune(spelling.Skeleton(text)), map[string]bool{}
	for i := 0; i+gram <= len(runes); i++ {
		pieces[string(runes[i:i+gram])] = true
	}
	return pieces
}
