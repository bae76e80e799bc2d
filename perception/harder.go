package perception

import (
	"cmp"
	"context"
	"slices"

	"mobagent/perception/detect"
	"mobagent/perception/sprite"
	"mobagent/screen"
)

const (
	// sureLine is the confidence from which a line stands, whatever is seen at other scales. They might cut
	// "Delete account" in two, and a target of "Delete" would then match.
	sureLine = 0.75
	// secondOpinion stands in for a score, which PP-OCR's line finder does not give. It takes many icons for letters.
	secondOpinion = 0.7
)

// seeMore adds to a sight what other scales and PP-OCR's line finder show where it is empty or doubtful,
// and the outlines of game pieces.
func (w *Watcher) seeMore(ctx context.Context, frame *screen.Frame, seen *sight, others []detect.Finding, request Request, timing *screen.Timing) (*sight, error) {
	strips, err := w.engine.reader.FindLines(ctx, frame)
	if err != nil {
		return nil, err
	}
	for _, strip := range strips {
		others = append(others, detect.Finding{Kind: screen.Text, Bounds: strip.Bounds, Rise: strip.Rise, Score: secondOpinion})
	}
	others = slices.DeleteFunc(others, func(f detect.Finding) bool { return settled(seen, f) })
	more, err := w.examine(ctx, frame, others, request, timing)
	if err != nil {
		return nil, err
	}
	seen.ocr = cmp.Or(seen.ocr, more.ocr)
	seen.Lines = bestOf(slices.Concat(seen.Lines, more.Lines), collide, func(e screen.Element) float64 {
		// A whole line beats a piece of it, unless it is far less legible.
		return e.Confidence * e.Confidence * float64(e.Bounds.Dx())
	})
	for _, thing := range bestOf(more.Things, collide, confidence) {
		seen.Things = append(slices.DeleteFunc(seen.Things, func(old screen.Element) bool {
			return thing.Icon != "" && old.Kind == screen.Icon && overlap(old, thing) > 0.5
		}), thing)
	}
	seen.Things = append(seen.Things, sprite.Pieces(frame)...)
	return seen, nil
}

// settled reports whether the sight already explains the place of a finding.
func settled(seen *sight, f detect.Finding) bool {
	found := screen.Element{Bounds: f.Bounds}
	if f.Kind != screen.Text && f.Kind != screen.Icon {
		return slices.ContainsFunc(seen.Things, func(thing screen.Element) bool { return thing.Kind != screen.Icon && overlap(thing, found) > 0.2 })
	}
	return slices.ContainsFunc(seen.Lines, func(line screen.Element) bool { return line.Confidence >= sureLine && overlap(line, found) > 0.3 }) ||
		slices.ContainsFunc(seen.Things, func(thing screen.Element) bool {
			return (thing.Icon != "" || thing.Kind.Toggles()) && screen.Covered(f.Bounds, thing.Bounds) > 0.3
		})
}

func collide(a, b screen.Element) bool { return overlap(a, b) > 0.4 }

func confidence(e screen.Element) float64 { return e.Confidence }

// bestOf keeps, of elements that are rivals, the one that is worth most.
func bestOf(elements []screen.Element, rivals func(a, b screen.Element) bool, worth func(screen.Element) float64) (kept []screen.Element) {
	slices.SortStableFunc(elements, func(a, b screen.Element) int { return cmp.Compare(worth(b), worth(a)) })
	for _, e := range elements {
		if !slices.ContainsFunc(kept, func(other screen.Element) bool { return rivals(e, other) }) {
			kept = append(kept, e)
		}
	}
	return kept
}
