package readback

import (
	"cmp"
	"image"
	"testing"

	"pgregory.net/rapid"

	"mobagent/screen"
)

var (
	box       = image.Rect(20, 100, 380, 140)
	elsewhere = image.Rect(20, 400, 380, 440)
)

func field(text string, bounds image.Rectangle, flags screen.Flags) *screen.Node {
	return &screen.Node{Kind: screen.Input, Text: text, Bounds: bounds, Flags: flags}
}

func inTree(typing Typing, fields ...*screen.Node) Outcome {
	typing.Field, typing.Changed = cmp.Or(typing.Field, box), append(typing.Changed, cmp.Or(typing.Field, box))
	outcome, _ := typing.InTree(&screen.Tree{Roots: fields})
	return outcome
}

func TestWhatAFocusedFieldHolds(t *testing.T) {
	for _, test := range []struct {
		typed, held string
		want        Outcome
	}{
		{"it's $5", "it's $5", Same}, {"it's $5", "its 5", Different}, {"south", "northsouth", Different}, {"south", "", Different},
		{"milk", "Milk", Different}, {"a b", "a  b", Different}, {"sale20", "SALE20", Same}, {"tea ", "tea", Same},
		{"5551234", "(555) 123-4", Same}, {"1000", "1,000", Same}, {"15", "1.5", Different}, {"15", "-15", Different}, {"555-1234", "5551234", Different},
		{"01022024", "2024-01-02", Unread}, {"2024-01-02", "0102-02-02", Different},
		{"a\tb", "a.b", Same}, {"ok 👍", "ok ..", Same}, {"ok 👍", "ok", Different}, {"crème", "cr?me", Different}, {"a\nb", "b", Unread},
		{"secret", "•••••t", Masked}, {"secret", "••••••••", Different}, {"", "", Same}, {"", "Title", Unread}, {"", "nor", Different},
	} {
		if got := inTree(Typing{Text: test.typed, Old: "north"}, field(test.held, box, screen.Focused)); got != test.want {
			t.Errorf("%q for %q: got %d, want %d", test.held, test.typed, got, test.want)
		}
	}
}

func TestAnAppMayMoveOnOnceItHasTheText(t *testing.T) {
	digit := func(n int) image.Rectangle { return image.Rect(20+50*n, 100, 60+50*n, 140) }
	for name, test := range map[string]struct{ got, want Outcome }{
		"to the next field":      {inTree(Typing{Text: "12"}, field("12", box, 0), field("", elsewhere, screen.Focused)), Same},
		"with only a part of it": {inTree(Typing{Text: "123"}, field("12", box, 0), field("", elsewhere, screen.Focused)), Different},
		"along a row of boxes":   {inTree(Typing{Text: "12", Field: digit(0)}, field("1", digit(0), 0), field("2", digit(1), screen.Focused)), Same},
		"to another screen":      {inTree(Typing{Text: "1234", Changed: []image.Rectangle{elsewhere}}, field("", box, screen.Focused)), Unread},
		"on a canvas":            {inTree(Typing{Text: "12"}, field("", image.Rect(0, 0, 1, 1), screen.Focused)), Unread},
	} {
		if test.got != test.want {
			t.Errorf("%s: got %d, want %d", name, test.got, test.want)
		}
	}
}

func TestALostOrAddedLetterIsNeverTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[a-z][a-z0-9 %'$é]{0,12}[a-z]`).Draw(t, "text")
		runes := []rune(text)
		at := rapid.IntRange(0, len(runes)-1).Draw(t, "at")
		for _, held := range []string{string(runes[:at]) + string(runes[at+1:]), string(runes[:at]) + "x" + string(runes[at:])} {
			if got := inTree(Typing{Text: text}, field(held, box, screen.Focused)); got != Different {
				t.Fatalf("%q for %q: got %d", held, text, got)
			}
		}
	})
}

func TestWhatAFieldShows(t *testing.T) {
	for _, test := range []struct {
		typed, shown string
		width        int
		confidence   float64
		want         Outcome
	}{
		{"Oat milk", "Oat milk", 80, 0.9, Same}, {"Oat milk", "Oat milk|", 80, 0.9, Same}, {"Oat milk", "0atmiIkl", 80, 0.9, Near},
		{"Oat milk", "Oat mlk", 80, 0.9, Different}, {"Oat milk", "Oat mlk", 80, 0.6, Unread}, {"south", "northsouth", 80, 0.9, Different},
		{"1.5", "15", 80, 0.9, Different}, {"-5", "5", 80, 0.9, Different}, {"1.5", "1,5|", 80, 0.9, Near}, {"tea & $5", "tea 5", 80, 0.9, Different},
		{"5551234", "+44 5551234", 80, 0.9, Near}, {"hunter22", "oooooooo", 80, 0.9, Masked}, {"hunter22", "", 80, 0.9, Masked},
		{"a long text that scrolls", "ng text that scrolls", 340, 0.9, Near}, {"a long text that scrolls", "ng text that scrolls", 80, 0.9, Different},
		{"a long text that scrolls", "olda long text that scrolls", 340, 0.9, Different}, {"καλημέρα", "kaanuepa", 80, 0.9, Unread},
	} {
		line := screen.Line{Text: test.shown, Bounds: image.Rect(30, 110, 30+test.width, 130)}
		m := &screen.Map{Width: 400, Height: 800, Elements: []screen.Element{{Kind: screen.Input, Bounds: box, Confidence: test.confidence, Lines: []screen.Line{line}}}}
		if got, _ := (Typing{Text: test.typed, Field: box, Old: "+44", Changed: []image.Rectangle{line.Bounds}}).InPixels(m); got != test.want {
			t.Errorf("%q for %q: got %d, want %d", test.shown, test.typed, got, test.want)
		}
	}
}
