package fuse

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"unicode"

	"mobagent/screen"
)

// letterLayouts are the rows of the keyboards in common use. A grid of other letters is a word game.
var letterLayouts = [][3]string{
	{"qwertyuiop", "asdfghjklñ", "zxcvbnm"},
	{"azertyuiop", "qsdfghjklm", "wxcvbn"},
	{"qwertzuiopü", "asdfghjklöä", "yxcvbnm"},
	{"йцукенгшщзх", "фывапролджэ", "ячсмитьбю"},
	{"ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"},
	{"pyfgcrl", "aoeuidhtns", "qjkxbmwvz"},
}

// phonePad is a keyboard's order of digits; a calculator has 7 on top.
var phonePad = [3]string{"123", "456", "789"}

// A glyph is a letter or digit that stands alone, as on a key.
type glyph struct {
	r      rune
	at     image.Point
	height int
}

// findKeyboard returns the area of an on-screen keyboard, if the pixels show one. typing says that the device reports one.
func (s *scene) findKeyboard(typing bool) image.Rectangle {
	rows := s.glyphRows()
	for _, layout := range letterLayouts {
		if keys, pitch := findRows(rows, layout, 4); !keys.Empty() {
			area, _ := s.keyboardAround(keys, pitch)
			return area
		}
	}
	// Dialers and PIN screens have the same digits. A keyboard is a panel of its own, low down, under a field.
	if keys, pitch := findRows(rows, phonePad, 2); keys.Min.Y > s.Rect.Dy()*55/100 && 3*keys.Dx() > s.Rect.Dx() {
		area, edged := s.keyboardAround(image.Rect(0, keys.Min.Y, s.Rect.Max.X, keys.Max.Y), pitch)
		field := slices.ContainsFunc(s.things, func(it *item) bool { return it.Kind == screen.Input && it.center().Y < area.Min.Y })
		if typing || edged && field {
			return area
		}
	}
	return image.Rectangle{}
}

// glyphRows gathers the lone glyphs below the top of the screen into rows.
func (s *scene) glyphRows() (rows [][]glyph) {
	var glyphs []glyph
	for _, line := range s.lines {
		if line.Bounds.Min.Y < s.Rect.Dy()/4 {
			continue
		}
		for _, key := range splitKeys(line.Lines[0]) {
			glyphs = append(glyphs, glyph{unicode.ToLower(firstRune(key.Text)), screen.Center(key.Bounds), key.Bounds.Dy()})
		}
	}
	slices.SortStableFunc(glyphs, func(a, b glyph) int { return cmp.Compare(a.at.Y, b.at.Y) })
	for start, i := 0, 1; i <= len(glyphs); i++ {
		if i == len(glyphs) || 2*(glyphs[i].at.Y-glyphs[i-1].at.Y) > max(glyphs[i].height, glyphs[i-1].height) {
			slices.SortStableFunc(glyphs[start:i], func(a, b glyph) int { return cmp.Compare(a.at.X, b.at.X) })
			rows, start = append(rows, glyphs[start:i]), i
		}
	}
	return rows
}

// splitKeys returns a line for each glyph when they stand far apart, as a row of keys that was read as one line does.
func splitKeys(line screen.Line) (keys []screen.Line) {
	count := 0
	for _, r := range line.Text {
		if !unicode.IsSpace(r) {
			count++
		}
	}
	if count > 1 && 10*line.Bounds.Dx() < 12*count*line.Bounds.Dy() {
		// A pad writes "2 ABC".
		if digit, letters, _ := strings.Cut(line.Text, " "); len(digit) == 1 && unicode.IsDigit(firstRune(digit)) && len(letters) <= 4 {
			return []screen.Line{line}
		}
		return nil
	}
	for i, r := range []rune(line.Text) {
		if !unicode.IsSpace(r) {
			keys = append(keys, cut(line, i, i+1))
		}
	}
	return keys
}

// findRows looks for at least two rows of a layout, and returns the box through the middles of all three and their pitch.
func findRows(rows [][]glyph, layout [3]string, least int) (keys image.Rectangle, pitch int) {
	var numbers, levels []int
	for number, letters := range layout {
		for _, row := range rows {
			span, count := inOrder(row, letters)
			if count >= least && 2*count >= len(row) && (len(levels) == 0 || span.Min.Y > keys.Max.Y) {
				keys, numbers, levels = keys.Union(span), append(numbers, number), append(levels, screen.Center(span).Y)
				break
			}
		}
	}
	last := len(levels) - 1
	if last < 1 {
		return image.Rectangle{}, 0
	}
	pitch = (levels[last] - levels[0]) / (numbers[last] - numbers[0])
	keys.Min.Y, keys.Max.Y = levels[0]-numbers[0]*pitch, levels[last]+(2-numbers[last])*pitch
	return keys, pitch
}

// inOrder counts the glyphs of a row that follow the order of letters, and returns the box through their middles.
func inOrder(row []glyph, letters string) (span image.Rectangle, count int) {
	previous := -1
	for _, g := range row {
		place := strings.IndexRune(letters, g.r)
		if place < 0 {
			continue
		}
		if place > previous {
			span, count = span.Union(image.Rectangle{Min: g.at, Max: g.at.Add(image.Pt(1, 1))}), count+1
		}
		previous = place
	}
	return span, count
}

// keyboardAround adds the bottom row to three rows of keys, and what lies above them on the same panel, such as
// suggestions. It also reports whether the panel's upper edge showed.
func (s *scene) keyboardAround(keys image.Rectangle, pitch int) (area image.Rectangle, edged bool) {
	area = image.Rect(keys.Min.X-pitch, keys.Min.Y-pitch/2, keys.Max.X+pitch, keys.Max.Y+pitch*8/5)
	if 2*keys.Dx() > s.Rect.Dx() {
		area.Min.X, area.Max.X = 0, s.Rect.Max.X
	}
	area = area.Intersect(s.Rect)
	panel := s.at(area.Min.X+1, keys.Min.Y)
	for y := keys.Min.Y; y > max(0, keys.Min.Y-pitch*5/2); y -= 2 {
		if s.at(area.Min.X+1, y).distance(panel) < faintest/2 || s.at(area.Max.X-2, y).distance(panel) < faintest/2 {
			continue
		}
		// A chat's field often shares the keyboard's colour, and is the app's.
		strip := image.Rect(area.Min.X, y, area.Max.X, area.Min.Y)
		if !slices.ContainsFunc(s.things, func(it *item) bool { return it.Kind == screen.Input && it.center().In(strip) }) {
			area.Min.Y = min(area.Min.Y, y)
		}
		return area, true
	}
	return area, false
}

// markKeys marks what lies on the keyboard, and gives each key its own line.
func (s *scene) markKeys() {
	var keys []*item
	for _, it := range slices.Concat(s.lines, s.things) {
		if it.Key = it.center().In(s.keyboard); !it.Key || it.Kind != screen.Text {
			continue
		}
		if split := splitKeys(it.Lines[0]); len(split) > 1 {
			it.gone = true
			for _, key := range split {
				keys = append(keys, s.newLine(it.Element, key))
			}
		}
	}
	s.lines = append(remaining(s.lines), keys...)
}
