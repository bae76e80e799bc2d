package ocr

import (
	"image"
	"testing"
)

func TestMarksMendOnlyWhatTheyProve(t *testing.T) {
	shapes := map[rune]image.Rectangle{
		'8': image.Rect(0, 0, 15, 24), 'O': image.Rect(0, 0, 21, 24),
		'.': image.Rect(0, 20, 4, 24), ',': image.Rect(0, 20, 4, 29), '-': image.Rect(0, 13, 9, 16), '\'': image.Rect(0, 0, 3, 8),
	}
	for _, c := range []struct{ drawn, read, want string }{
		{"8.8", "59", "5.9"}, {"8,888", "1250", "1,250"}, {"-8", "5", "-5"}, {"88", "59", "59"}, {"8'8", "59", "59"},
		{"88.", "59", "59"}, {"8.8", "ab", "ab"}, {"8", "O", "0"}, {"O", "O", "O"}, {"88", "NO", "NO"}, {"O", "Cc", "C"},
		{"88.88", "09 . 33", "09.33"}, {"88. 88", "09. 33", "09. 33"},
	} {
		var marks []image.Rectangle
		for i, r := range c.drawn {
			if shape, inked := shapes[r]; inked {
				marks = append(marks, shape.Add(image.Pt(24*i-shape.Dx()/2, 0)))
			}
		}
		var glyphs []glyph
		for _, r := range c.read {
			glyphs = append(glyphs, glyph{char: r})
		}
		var got []rune
		for _, g := range checkedAgainst(marks, glyphs) {
			got = append(got, g.char)
		}
		if string(got) != c.want {
			t.Errorf("%q read as %q became %q", c.drawn, c.read, string(got))
		}
	}
}
