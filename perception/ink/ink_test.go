package ink

import (
	"image"
	"image/draw"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// drawn returns white boxes on black.
func drawn(boxes ...image.Rectangle) *image.RGBA {
	pixels := image.NewRGBA(image.Rect(0, 0, 300, 100))
	for _, box := range boxes {
		draw.Draw(pixels, box, image.White, image.Point{}, draw.Src)
	}
	return pixels
}

var (
	letters = []image.Rectangle{image.Rect(100, 40, 114, 64), image.Rect(117, 46, 131, 64), image.Rect(134, 46, 148, 64)}
	word    = image.Rect(100, 40, 148, 64)
)

func sheetWith(t *testing.T, more ...image.Rectangle) *Sheet {
	t.Helper()
	sheet, plain := Around(drawn(slices.Concat(letters, more)...), word)
	if !plain || !slices.Equal(sheet.Marks(word), letters) {
		t.Fatalf("plain %v, marks %v", plain, sheet.Marks(word))
	}
	return sheet
}

func TestWholeTakesInThinGlyphsAndNothingElse(t *testing.T) {
	for name, c := range map[string]struct {
		mark  image.Rectangle
		taken bool
	}{
		"minus":       {image.Rect(88, 53, 97, 55), true},
		"capital I":   {image.Rect(87, 40, 90, 64), true},
		"last l":      {image.Rect(152, 39, 155, 64), true},
		"bullet dash": {image.Rect(76, 53, 88, 55), false},
		"divider":     {image.Rect(88, 34, 90, 72), false},
		"caret":       {image.Rect(150, 35, 152, 70), false},
		"icon":        {image.Rect(72, 40, 96, 64), false},
	} {
		if got := sheetWith(t, c.mark).Whole(); c.mark.In(got) != c.taken {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestACaretPassesTheLettersAboveAndBelow(t *testing.T) {
	caret := image.Rect(149, 35, 151, 70)
	for name, c := range map[string]struct {
		marks []image.Rectangle
		want  bool
	}{
		"caret":     {[]image.Rectangle{caret}, true},
		"at start":  {[]image.Rectangle{caret.Sub(image.Pt(53, 0))}, true},
		"l":         {[]image.Rectangle{image.Rect(150, 37, 153, 64)}, false},
		"stem of 4": {[]image.Rectangle{caret, image.Rect(151, 58, 156, 60)}, false},
		"rim":       {[]image.Rectangle{image.Rect(150, 0, 152, 100)}, false},
	} {
		sheet := sheetWith(t, c.marks...)
		got, found := sheet.Caret()
		if found != c.want || found && (got != c.marks[0] || sheet.Without(got).RGBAAt(got.Min.X, 50).R != 0) {
			t.Errorf("%s: %v, %v", name, got, found)
		}
	}
}

func TestNoBoxLeadsOutOfThePicture(t *testing.T) {
	box := rapid.Custom(func(t *rapid.T) image.Rectangle {
		x, y := rapid.IntRange(-20, 320), rapid.IntRange(-20, 120)
		return image.Rect(x.Draw(t, "left"), y.Draw(t, "top"), x.Draw(t, "right"), y.Draw(t, "bottom"))
	})
	rapid.Check(t, func(t *rapid.T) {
		pixels, line := drawn(rapid.SliceOfN(box, 0, 6).Draw(t, "ink")...), box.Draw(t, "line")
		found := Face(pixels, line)
		if sheet, plain := Around(pixels, line); plain {
			caret, _ := sheet.Caret()
			found = slices.Concat(found, sheet.Marks(line), []image.Rectangle{caret, sheet.Whole()})
		}
		for _, mark := range found {
			if !mark.In(pixels.Rect) {
				t.Fatalf("%v is outside", mark)
			}
		}
	})
}
