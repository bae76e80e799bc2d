package ocr

import "testing"

func TestOnlyAnIconReadAsAGlyphIsDropped(t *testing.T) {
	// A glyph after ~ is barely recognised.
	for read, want := range map[string]string{
		"570~口": "570", "~D~D早送り": "早送り", "0~:~:": "0", "5个": "5个",
		"Level 1~7": "Level 1~7", "~-5": "~-5", "12~K": "12~K", "~未保存": "~未保存", "~N~o tea": "~N~o tea", "~口": "~口",
	} {
		var glyphs []glyph
		sure := 0.99
		for _, r := range read {
			if r == '~' {
				sure = 0.5
				continue
			}
			glyphs, sure = append(glyphs, glyph{char: r, confidence: sure}), 0.99
		}
		got := ""
		for _, g := range withoutStrays(glyphs) {
			if g.confidence < 0.99 {
				got += "~"
			}
			got += string(g.char)
		}
		if got != want {
			t.Errorf("%q became %q, want %q", read, got, want)
		}
	}
}
