package ink

import (
	"image"
	"slices"
)

// Distances are in font sizes.
const (
	// widestSpace is a space of a proportional font, with the room that a digit 1 leaves at its sides.
	widestSpace = 0.55
	// usualTracking is the most that lies between the letters of a word unless they were set apart, and widestTracking if so.
	usualTracking, widestTracking = 0.2, 0.6
	// wordSpacing is what a design that sets its letters wide may add to its spaces.
	wordSpacing = 0.25
	// monospace is how many pitches can lie between the middles of the glyphs on both sides of a space: two, and some slack.
	monospace = 2.2
	// pitchSlack is how unevenly a monospaced font's glyphs sit in their cells.
	pitchSlack = 0.13
	// surePitches is how many even steps show a monospaced font. Fewer may be chance.
	surePitches = 6
)

// A Spacing is how a line's glyphs are set, which says how wide its spaces can be.
type Spacing struct {
	size     float64 // of the font
	tracking float64 // the gap between letters
	pitch    float64 // from glyph to glyph; 0 unless that is even
	pitches  int
}

// SpacingOf measures the marks of a line in a font of that size.
func SpacingOf(marks []image.Rectangle, size float64) Spacing {
	var gaps, pitches []float64
	for i := 1; i < len(marks); i++ {
		if gap := float64(marks[i].Min.X - marks[i-1].Max.X); gap <= widestTracking*size {
			gaps = append(gaps, gap)
			pitches = append(pitches, gap+float64(marks[i-1].Dx()+marks[i].Dx())/2)
		}
	}
	s := Spacing{size: size, tracking: usualTracking * size / 2}
	if len(gaps) == 0 {
		return s
	}
	slices.Sort(gaps)
	slices.Sort(pitches)
	s.tracking = gaps[len(gaps)/3]
	pitch := pitches[(len(pitches)-1)/2]
	// Two glyphs that touch make a step of one and a half.
	even := slices.DeleteFunc(pitches, func(p float64) bool {
		return max(p-pitch, pitch-p) > pitchSlack*pitch && max(p-1.5*pitch, 1.5*pitch-p) > pitchSlack*pitch
	})
	if 10*len(even) >= 8*len(gaps) && pitch > widestSpace*size {
		s.pitch, s.pitches = pitch, len(even)
	}
	return s
}

// CanBeSpace reports whether the gap between two marks is no wider than one space.
func (s Spacing) CanBeSpace(left, right image.Rectangle) bool {
	gap := float64(right.Min.X - left.Max.X)
	if s.IsWide() {
		gap -= wordSpacing * s.size
	}
	return gap <= widestSpace*s.size+2*s.tracking || gap+(min(float64(left.Dx()), s.pitch)+min(float64(right.Dx()), s.pitch))/2 <= monospace*s.pitch
}

// LetterGap is the widest gap that a word is likely to have in it.
func (s Spacing) LetterGap() float64 { return 2 * s.tracking }

// IsWide reports whether the font is monospaced or its letters are set apart, so that its spaces look like gaps.
func (s Spacing) IsWide() bool { return s.pitches >= surePitches || s.tracking > usualTracking*s.size }
