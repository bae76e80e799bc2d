package agent

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"image/draw"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mobagent/perception/ocr"
	"mobagent/screen"
)

const (
	mask = "•••"
	// gram is the length of the pieces by which a misread, cut off or wrapped secret is recognised.
	gram = 3
	// resemblance is the share of pieces that a text and a secret must have in common, of either one's.
	resemblance = 0.5
	// spotted is how many frames' secret places are remembered: those of one step.
	spotted = 8
)

var paint = image.NewUniform(color.RGBA{R: 40, G: 40, B: 48, A: 255})

// secrets keeps values out of texts and frames that leave the agent.
type secrets struct {
	values []string
	// readings holds texts of the screen that resemble a secret, as OCR spelled them.
	readings map[string]bool
	// fields are where secrets were typed. They stay painted out, since a secret that OCR misses is still legible.
	fields []image.Rectangle
	// typing is set while a secret is on its way to a place that is not yet known.
	typing bool
	places map[*image.RGBA][]image.Rectangle
}

func newSecrets(named map[string]string) secrets {
	values := slices.DeleteFunc(slices.Collect(maps.Values(named)), func(v string) bool { return v == "" })
	return secrets{values: values, readings: map[string]bool{}, places: map[*image.RGBA][]image.Rectangle{}}
}

// Redact replaces the secrets' values in a text that comes from elsewhere, such as a device's log.
func Redact(text string, named map[string]string) string {
	s := newSecrets(named)
	return s.redactExact(text)
}

func (s *secrets) within(text string) bool {
	return slices.ContainsFunc(s.values, func(value string) bool { return strings.Contains(text, value) })
}

func (s *secrets) redactExact(text string) string { return replaceAll(text, s.values) }

func (s *secrets) redact(text string) string {
	return replaceAll(text, slices.AppendSeq(slices.Clone(s.values), maps.Keys(s.readings)))
}

// replaceAll masks each value in the spellings that messages give it, the longest first.
func replaceAll(text string, values []string) string {
	var spellings, pairs []string
	for _, value := range values {
		ours, gos := screen.Quote(value), strconv.Quote(value)
		spellings = append(spellings, value, ours[1:len(ours)-1], gos[1:len(gos)-1], url.QueryEscape(value), url.PathEscape(value))
	}
	slices.SortFunc(spellings, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, spelling := range spellings {
		pairs = append(pairs, spelling, mask)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

func (s *secrets) typedInto(field image.Rectangle, changed []image.Rectangle) {
	s.typing = false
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
			}
		}
	}
	s.places[frame.Pixels] = places
}

func (s *secrets) resembles(text string) bool {
	seen := grams(text)
	return s.within(text) || slices.ContainsFunc(s.values, func(value string) bool {
		wanted, shared := grams(value), 0
		for piece := range seen {
			if wanted[piece] {
				shared++
			}
		}
		return shared > 1 && float64(shared) >= resemblance*float64(min(len(seen), len(wanted)))
	})
}

var lookAlikes = strings.NewReplacer("0", "o", "1", "l", "i", "l", "5", "s")

func grams(text string) map[string]bool {
	runes := slices.DeleteFunc([]rune(lookAlikes.Replace(strings.ToLower(text))), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) })
	pieces := map[string]bool{}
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
