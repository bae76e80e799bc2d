package annotate

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"mobagent/screen"
)

func TestDrawBoxesAndNumbersLeaveTheContentAndTheFrame(t *testing.T) {
	frame := &screen.Frame{Pixels: image.NewRGBA(image.Rect(0, 0, 400, 300))}
	fill(frame.Pixels, frame.Bounds(), color.Black)
	before := slices.Clone(frame.Pixels.Pix)
	icon, dimmed := image.Rect(100, 100, 140, 140), image.Rect(200, 100, 300, 130)
	picture, err := Draw(frame, []screen.Element{{ID: 88, Kind: screen.Icon, Bounds: icon}, {ID: 2, Kind: screen.Text, Bounds: dimmed, Behind: true}})
	if err != nil {
		t.Fatal(err)
	}
	count := func(box image.Rectangle, test func(color.RGBA) bool) (n int) {
		for i := range screen.Area(box) {
			if test(picture.RGBAAt(box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx())) {
				n++
			}
		}
		return n
	}
	if picture.RGBAAt(140, 120) != red || picture.RGBAAt(300, 120) != gray {
		t.Error("a box lacks its colour")
	}
	if count(icon, func(c color.RGBA) bool { return c.R > 0 }) > 0 {
		t.Error("the icon was drawn over")
	}
	if count(image.Rect(100, 89, 112, 97), func(c color.RGBA) bool { return c.G > 160 }) < 10 {
		t.Error("no number above the icon")
	}
	if !slices.Equal(before, frame.Pixels.Pix) {
		t.Error("the frame was changed")
	}
}

func TestTagsStayInTheFrameAndOffEachOther(t *testing.T) {
	frame := image.Rect(0, 0, 200, 200)
	layout := newTagLayout(frame, nil)
	first, second := layout.place(image.Rect(0, 0, 80, 80), image.Pt(20, 12)), layout.place(image.Rect(0, 0, 80, 80), image.Pt(20, 12))
	if !first.In(frame) || !second.In(frame) || first.Overlaps(second) {
		t.Errorf("tags at %v and %v", first, second)
	}
}
