package fuse

import (
	"image"
	"testing"

	"mobagent/screen"
)

func TestControlsAreNamedAfterTheirCaptions(t *testing.T) {
	s := newSketch(white)
	s.text("Wi-Fi", 40, 130)
	s.write("Connected to Home", 40, 165, 22, grey)
	s.thing(screen.Switch, image.Rect(600, 118, 680, 162), blue)
	s.thing(screen.Radio, image.Rect(40, 300, 76, 336), blue)
	s.text("Tea", 96, 328)
	s.thing(screen.Radio, image.Rect(180, 300, 216, 336), blue)
	s.text("Coffee", 236, 328)
	s.text("Volume", 40, 480)
	s.thing(screen.Slider, image.Rect(40, 510, 680, 540), blue)
	s.text("Name", 40, 680)
	s.thing(screen.Input, image.Rect(40, 700, 680, 780), hex(0xeeeeee))
	s.thing(screen.Input, image.Rect(40, 800, 680, 880), hex(0xeeeeee))

	expect(t, s.fuse(), "text:Wi-Fi", "switch:Wi-Fi", "text:Connected to Home", "radio:Tea", "text:Tea", "radio:Coffee", "text:Coffee",
		"text:Volume", "slider:Volume", "text:Name", "input:Name", "input:")
}

func TestALargeEmptySquareIsAFieldAndNoCheckboxOfTheNextCaption(t *testing.T) {
	s := newSketch(white)
	s.write("Age", 30, 350, 26, hex(0x212121))
	s.thing(screen.Checkbox, image.Rect(100, 302, 190, 378), hex(0xffffff))
	s.write("Zip", 215, 350, 26, hex(0x212121))
	if e := s.fuse()[1]; e.Kind != screen.Input || e.Label != "Age" {
		t.Errorf("%s %q", e.Kind, e.Label)
	}
}
