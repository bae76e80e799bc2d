package fuse

import (
	"image"
	"testing"

	"mobagent/screen"
)

func TestPlatesTakeWhatIsOnThem(t *testing.T) {
	s := newSketch(white)
	s.thing(screen.Button, image.Rect(40, 100, 340, 200), blue)
	s.write("Start", 140, 142, 28, white)
	s.write("Game", 138, 178, 28, white)
	s.thing(screen.Button, image.Rect(400, 100, 500, 200), blue)
	s.icon("add", 432, 132, white)
	s.thing(screen.Input, image.Rect(40, 300, 680, 380), hex(0xeeeeee))
	s.icon("search", 60, 322, grey)
	s.write("Find a tea", 120, 350, 28, grey)
	s.thing(screen.Button, image.Rect(40, 500, 340, 620), hex(0xf57c00))
	s.write("Buy", 160, 550, 28, white)
	s.write("50", 168, 590, 28, white)

	elements := s.fuse()
	expect(t, elements, "button:Start Game", "icon:add", "input:Find a tea", "icon:search", "text:Buy", "text:50")
	if button := elements[0]; button.Bounds != image.Rect(40, 100, 340, 200) || button.Sources != screen.FromOCR|screen.FromDetector {
		t.Errorf("button: %+v", button)
	}
	if buy := elements[4]; buy.Color != "orange" || !buy.Flags.Has(screen.Clickable) {
		t.Errorf("text on a shared plate: %+v", buy)
	}
}

func TestAFloatingLabelNamesItsField(t *testing.T) {
	s := newSketch(white)
	s.thing(screen.Input, image.Rect(40, 300, 680, 410), hex(0xeeeeee))
	s.write("Email", 60, 335, 20, blue)
	s.text("Ann", 60, 385)
	elements := s.fuse()
	if expect(t, elements, "input:Email", "text:Email"); elements[0].Text != "Ann" {
		t.Errorf("value %q", elements[0].Text)
	}
}

func TestAPieceGivesWayToAnIconAndABarePlateIsDropped(t *testing.T) {
	s := newSketch(white)
	s.thing(screen.Image, image.Rect(100, 100, 200, 200), blue)
	s.icon("star", 132, 132, white)
	s.thing(screen.Image, image.Rect(300, 100, 400, 200), blue)
	s.thing(screen.Button, image.Rect(100, 400, 400, 480), blue)
	expect(t, s.fuse(), "icon:star", "image:")
}
