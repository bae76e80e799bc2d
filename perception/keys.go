package perception

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"mobagent/perception/detect"
	"mobagent/perception/ink"
	"mobagent/screen"
)

const (
	// sureKey is the reader's confidence from which a face is lettering and no picture.
	sureKey = 0.8
	// The lettering of a key takes from leastFace to mostFace of its height.
	leastFace, mostFace = 0.18, 0.75
	// mostGlyphs is as many as fit on something of an icon's shape.
	mostGlyphs = 3
	// fewestKeys make a row of keys.
	fewestKeys = 3
	// keypadDigits is how many lone digits show a keypad. Elsewhere, two bars are a handle to drag by.
	keypadDigits = 6
)

// A key is a small plate that may bear a number or a capital. The detector takes most of those for icons.
type key struct {
	plate  screen.Element
	glyphs []image.Rectangle
}

// keysAmong returns the nameless icons and bare buttons that have something alone in their middle.
func keysAmong(pixels *image.RGBA, things []screen.Element, drafts []draft) (keys []key) {
	for _, thing := range things {
		if !mayBeKey(thing) || slices.ContainsFunc(keys, func(k key) bool { return overlap(k.plate, thing) > 0.6 }) {
			continue
		}
		taken := slices.ContainsFunc(drafts, func(d draft) bool {
			return d.Text != "" && screen.Center(thing.Bounds).In(d.Bounds) && !isIconShaped(d.Bounds)
		}) ||
			slices.ContainsFunc(things, func(other screen.Element) bool {
				return other.Icon != "" && !mayBeKey(other) && overlap(other, thing) > 0.6
			})
		if taken {
			continue
		}
		if glyphs := ink.Face(pixels, thing.Bounds); len(glyphs) > 0 {
			keys = append(keys, key{thing, glyphs})
		}
	}
	return keys
}

// mistakenNames are what the namer makes of a digit or a sign on a disc.
var mistakenNames = []string{"", "info", "help", "more", "menu"}

func mayBeKey(thing screen.Element) bool {
	return isIconShaped(thing.Bounds) && thing.Kind != screen.Switch && thing.Kind != screen.Slider && slices.Contains(mistakenNames, thing.Icon)
}

func (k key) face() detect.Finding { return draft{found: detect.Finding{Score: 1}}.part(k.glyphs) }

// looksLettered reports whether the shapes are a few of one height, side by side.
func (k key) looksLettered() bool {
	height := k.face().Bounds.Dy()
	share := float64(height) / float64(k.plate.Bounds.Dy())
	return len(k.glyphs) <= mostGlyphs && share >= leastFace && share <= mostFace &&
		!slices.ContainsFunc(k.glyphs, func(g image.Rectangle) bool { return 10*g.Dy() < 8*height || 2*g.Dx() > 5*g.Dy() })
}

// sign returns the sign of arithmetic that bars and dots make, which readers pass over.
func (k key) sign() string {
	var shapes strings.Builder
	for _, g := range k.glyphs {
		switch {
		case g.Dx() >= 3*g.Dy() && 10*g.Dx() >= 9*k.face().Bounds.Dx():
			shapes.WriteByte('-')
		case 3*max(g.Dx(), g.Dy()) <= k.face().Bounds.Dx():
			shapes.WriteByte('.')
		default:
			return ""
		}
	}
	return map[string]string{"-": "-", "--": "=", ".-.": "÷"}[shapes.String()]
}

// says returns the key's text, if the reading is one and suits the shapes.
func (k key) says(read draft) (text string, ok bool) {
	text, face := strings.ToUpper(read.Text), k.face().Bounds
	if text == "O" && isDigitShaped(face) {
		text = "0"
	}
	switch {
	case read.Confidence < sureKey || len(text) < len(k.glyphs) || len(text) > mostGlyphs:
		return "", false
	case strings.Trim(text, "0123456789") == "":
		return text, len(text) > 1 || isDigitShaped(face)
	}
	// Small and capital letters that differ only in size are read as either.
	capital := text == read.Text || strings.Contains("CSVWZ", text)
	return text, capital && len(text) == 1 && strings.Contains("ABCDEFGHJKLMNPQRSTUVWXYZ", text) && k.plate.Kind != screen.Checkbox && k.plate.Icon == ""
}

// isDigitShaped rules out a ring, which is no 0, and a bar, which is no 1.
func isDigitShaped(glyph image.Rectangle) bool {
	return 100*glyph.Dx() < 85*glyph.Dy() && 4*glyph.Dx() > glyph.Dy()
}

// withKeys adds the texts of the keys, given the readings of those that look lettered. On a keypad the keys become
// buttons. One by itself, such as a count of tabs or an initial, is an icon as well.
func (s *sight) withKeys(keys, lettered []key, faces []draft) {
	var plates []screen.Element
	write := func(k key, face draft) {
		s.Lines = append(slices.DeleteFunc(s.Lines, k.bears), face.line())
		plates = append(plates, k.plate)
	}
	for i, face := range faces {
		if text, ok := lettered[i].says(face); ok {
			face.Text, s.ocr = text, face.Engine
			write(lettered[i], face)
		}
	}
	digits := len(slices.DeleteFunc(slices.Clone(s.Lines), func(line screen.Element) bool { return len(line.Text) > 1 || !unicode.IsDigit(rune(line.Text[0])) }))
	for _, k := range keys {
		face := draft{found: k.face()}
		face.Text, face.Bounds, face.Confidence = k.sign(), face.found.Bounds, sureKey
		if face.Text != "" && digits >= keypadDigits {
			write(k, face)
		} else if i := slices.IndexFunc(s.Things, func(e screen.Element) bool { return e.Kind == screen.Icon && k.bears(e) }); i >= 0 && face.Text == "-" {
			s.Things[i].Icon = "minus"
		}
	}
	for _, plate := range plates {
		if len(plates) >= fewestKeys || plate.Kind != screen.Icon {
			s.Things = append(slices.DeleteFunc(s.Things, key{plate: plate}.bears), screen.Element{Kind: screen.Button, Bounds: plate.Bounds, Confidence: plate.Confidence})
		}
	}
}

func (k key) bears(e screen.Element) bool { return screen.Covered(e.Bounds, k.plate.Bounds) > 0.6 }
