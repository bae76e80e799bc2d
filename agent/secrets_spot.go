package agent

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"unicode"

	"mobagent/perception/ocr"
	"mobagent/screen"
)

const (
	// gram is the length of the pieces by which a misread, cut off or wrapped secret is recognised.
	gram = 3
	// resemblance is the share of pieces that a text and a secret must have in common, of either one's.
	resemblance = 0.5
	// nearlyAll is the share of a secret from which even one of the app's own words gives it away.
	nearlyAll = 0.75
	// spotted is how many frames' secret places are remembered: those of one step.
	spotted = 8
)

var paint = image.NewUniform(color.RGBA{R: 40, G: 40, B: 48, A: 255})

func (s *secrets) typedInto(field image.Rectangle, changed []image.Rectangle) {
	s.typing, s.typed = false, true
	for _, region := range append([]image.Rectangle{field}, changed...) {
		if !slices.ContainsFunc(s.fields, region.In) && !region.Empty() {
			s.fields = append(s.fields, region)
		}
	}
}

// spot notes where a frame's map shows anything like a secret.
func (s *secrets) spot(frame *screen.Frame, m *screen.Map) {
	if len(s.values) == 0 {
		return
	}
	if len(s.places) > spotted {
		clear(s.places)
	}
	if len(s.readings) > keptReadings {
		clear(s.readings)
	}
	places := s.places[frame.Pixels]
	for _, e := range m.Elements {
		texts := []string{e.Text, e.Label}
		for _, line := range e.Lines {
			texts = append(texts, line.Text)
		}
		for _, text := range texts {
			if s.resembles(text) {
				s.readings[text] = true
				places = append(places, e.Bounds)
			} else if s.shows(text, e.Bounds) {
				s.readings[screen.Quote(text)] = true // as messages name it; bare, a digit is everywhere
			}
		}
	}
	s.places[frame.Pixels] = places
}

// shows reports whether a text at a place gives away a secret. Where one was typed, a single character
// of it does: a code is often spread over a row of boxes.
func (s *secrets) shows(text string, place image.Rectangle) bool {
	if s.resembles(text) {
		return true
	}
	piece := skeleton(text)
	return piece != "" && !s.ownWords[text] && (s.typing || slices.ContainsFunc(s.fields, place.Overlaps)) &&
		slices.ContainsFunc(s.values, func(value string) bool { return strings.Contains(skeleton(value), piece) })
}

func (s *secrets) resembles(text string) bool {
	if s.within(text) {
		return true
	}
	share := 0.0
	for _, value := range s.values {
		share = max(share, disclosed(value, text))
	}
	onlyWords := !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(" :?", r) })
	if share > 0 && share < nearlyAll && onlyWords && !s.typing && !s.typed {
		s.ownWords[text] = true
	}
	return share > 0 && !s.ownWords[text]
}

// disclosed is the share of a secret that a text shows, or 0 if they are no more alike than chance makes them.
func disclosed(secret, text string) float64 {
	if bare := skeleton(secret); bare != "" && bare == skeleton(text) {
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

var lookAlikes = strings.NewReplacer("0", "o", "1", "l", "i", "l", "5", "s")

// skeleton is what OCR and a text's style leave of it.
func skeleton(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N) {
			return r
		}
		return -1
	}, lookAlikes.Replace(strings.ToLower(text)))
}

func grams(text string) map[string]bool {
	runes, pieces := []rune(skeleton(text)), map[string]bool{}
	for i := 0; i+gram <= len(runes); i++ {
		pieces[string(runes[i:i+gram])] = true
	}
	return pieces
}

// withoutSecrets returns the frame with secrets painted out, or nil when there is no telling where they are.
func (a *Agent) withoutSecrets(ctx context.Context, frame *screen.Frame) *screen.Frame {
	s := &a.secrets
	if frame == nil || len(s.values) == 0 {
		return frame
	}
	if s.typing {
		return nil
	}
	if _, known := s.places[frame.Pixels]; !known {
		seen := a.view
		if seen == nil || seen.frame.Pixels != frame.Pixels {
			var err error
			if seen, err = a.sight.look(ctx, frame, nil, need{lang: ocr.LanguageOf(strings.Join(s.values, ""))}); err != nil {
				return nil
			}
		}
		s.spot(frame, seen.elements)
	}
	places := slices.Concat(s.places[frame.Pixels], s.fields)
	if len(places) == 0 {
		return frame
	}
	painted := &image.RGBA{Pix: slices.Clone(frame.Pixels.Pix), Stride: frame.Pixels.Stride, Rect: frame.Pixels.Rect}
	for _, place := range places {
		// A box fits its ink closely, and OCR may have missed the first or last character.
		margin := image.Pt(min(place.Dy(), place.Dx()), 4)
		draw.Draw(painted, image.Rectangle{Min: place.Min.Sub(margin), Max: place.Max.Add(margin)}, paint, image.Point{}, draw.Src)
	}
	return &screen.Frame{Pixels: painted, Taken: frame.Taken}
}
