package secret

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"

	"mobagent/perception/ocr"
	"mobagent/screen"
)

// Paint is what covers a secret in a frame.
var Paint = color.RGBA{R: 40, G: 40, B: 48, A: 255}

// PaintOut returns the frame with secrets painted out, or nil when there is no telling where they are.
// It calls look, with the language of the secrets, only for a frame that Spot has not had.
func (k *Keeper) PaintOut(frame *screen.Frame, look func(lang string) (*screen.Map, error)) *screen.Frame {
	if frame == nil || len(k.values) == 0 {
		return frame
	}
	if k.typing {
		return nil
	}
	if _, known := k.places[frame.Pixels]; !known {
		seen, err := look(ocr.LanguageOf(strings.Join(k.values, "")))
		if err != nil {
			return nil
		}
		k.Spot(frame, seen)
	}
	places := slices.Concat(k.places[frame.Pixels], k.fields)
	if len(places) == 0 {
		return frame
	}
	painted := &image.RGBA{Pix: slices.Clone(frame.Pixels.Pix), Stride: frame.Pixels.Stride, Rect: frame.Pixels.Rect}
	for _, place := range places {
		// A box fits its ink closely, and OCR may have missed the first or last character.
		margin := image.Pt(min(place.Dy(), place.Dx()), 4)
		draw.Draw(painted, image.Rectangle{Min: place.Min.Sub(margin), Max: place.Max.Add(margin)}, image.NewUniform(Paint), image.Point{}, draw.Src)
	}
	return &screen.Frame{Pixels: painted, Taken: frame.Taken}
}
