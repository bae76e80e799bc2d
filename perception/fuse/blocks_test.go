package fuse

import (
	"image"
	"testing"

	"mobagent/screen"
)

func TestAWrappedParagraphIsOneElementAtAnySize(t *testing.T) {
	for _, size := range []int{12, 20, 32} {
		s := newSketch(white)
		for i, line := range []string{"Your basket is kept for thirty days in", "London, and after that we hold a well-", "worn copy."} {
			s.write(line, 40, 200+i*size*14/10, float64(size), black)
		}
		elements := s.fuse()
		expect(t, elements, "text:Your basket is kept for thirty days in London, and after that we hold a well-worn copy.")
		if len(elements[0].Lines) != 3 {
			t.Errorf("size %d: lines %v", size, elements[0].Lines)
		}
	}
}

func TestNeighboursStayApart(t *testing.T) {
	for name, draw := range map[string]func(*sketch){
		"tabs":         func(s *sketch) { s.text("Chats", 40, 200); s.text("Calls", 150, 200) },
		"a tight menu": func(s *sketch) { s.text("New game", 40, 200); s.text("Load game", 40, 238) },
		"list rows":    func(s *sketch) { s.text("buy some milk and some eggs too", 40, 200); s.text("call the bank", 40, 270) },
		"a grey subtitle": func(s *sketch) {
			s.text("Back up photos and videos to the cloud", 40, 200)
			s.write("every day", 40, 238, 28, grey)
		},
		"a small subtitle": func(s *sketch) {
			s.text("Back up photos and videos to the cloud", 40, 200)
			s.write("every day", 40, 232, 19, black)
		},
		"a short title": func(s *sketch) { s.text("Backup", 40, 200); s.text("runs at night when charging", 40, 238) },
		"items with a number": func(s *sketch) {
			s.text("1. Open the lid and take out the tray", 40, 200)
			s.text("2. Rinse it", 40, 238)
		},
	} {
		s := newSketch(white)
		if draw(s); len(s.fuse()) != 2 {
			t.Errorf("%s: got %q", name, summary(s.fuse()))
		}
	}
}

func TestACentredLabelOfTwoLinesIsOneElement(t *testing.T) {
	s := newSketch(white)
	s.text("Daily", 118, 200)
	s.text("Missions", 96, 233)
	expect(t, s.fuse(), "text:Daily Missions")
}

func TestChineseJoinsWithoutSpaces(t *testing.T) {
	s := newSketch(white)
	for i, text := range []string{"开启后我们会在每天晚上自动备份你的照", "片和视频"} {
		box := image.Rect(40, 200+40*i, 40+28*len([]rune(text)), 226+40*i)
		s.fill(box, black)
		s.seen.Lines = append(s.seen.Lines, screen.Element{Text: text, Bounds: box})
	}
	expect(t, s.fuse(), "text:开启后我们会在每天晚上自动备份你的照片和视频")
}

func TestARuleBetweenLinesPartsThem(t *testing.T) {
	for ruled, want := range map[bool]int{false: 1, true: 2} {
		s := newSketch(white)
		upper := s.write("Harbour", 40, 200, 28, black)
		s.write("green", 40, 242, 28, black)
		if ruled {
			s.panel(image.Rect(20, upper.Bounds.Max.Y+10, 400, upper.Bounds.Max.Y+12), hex(0x999999))
		}
		if got := s.fuse(); len(got) != want {
			t.Errorf("ruled %v: %+v", ruled, got)
		}
	}
}
