package fuse

import (
	"image"
	"testing"

	"mobagent/screen"
)

func TestTreeAndPixelsGiveOneElementForEachThing(t *testing.T) {
	s := newSketch(white)
	s.icon("back", 30, 90, black)
	misread(s.text("Café Olé", 40, 330), "Cafe 0le", 0.95)
	s.thing(screen.Switch, image.Rect(600, 300, 680, 340), blue)
	s.text("Price: 5", 40, 500)
	s.text("Play", 300, 900)
	elements := s.fuse(window(
		&screen.Node{Description: "Navigate up", ResourceID: "a:id/up", Flags: screen.Clickable, Bounds: image.Rect(0, 60, 96, 156), Children: []*screen.Node{
			{Kind: screen.Image, Bounds: image.Rect(24, 84, 72, 132)},
		}},
		&screen.Node{Description: "Café Olé", Flags: screen.Clickable, Bounds: image.Rect(0, 270, 720, 370), Children: []*screen.Node{
			textNode("Café Olé", 40, 330), {Kind: screen.Switch, Flags: screen.Checked, Bounds: image.Rect(590, 290, 690, 350)},
		}},
		&screen.Node{Kind: screen.Text, Text: "Price:", Bounds: image.Rect(40, 470, 118, 510)},
		&screen.Node{Kind: screen.Text, Text: "5", Bounds: image.Rect(118, 470, 150, 510)},
		&screen.Node{Kind: screen.WebView, Text: "Play", Bounds: image.Rect(0, 600, 720, 1280)},
	))
	expect(t, elements, "icon:Navigate up", "text:Café Olé", "switch:Café Olé", "text:Price:", "text:5", "webview:", "text:Play")
	if up := elements[0]; up.Icon != "back" || up.ResourceID != "a:id/up" || up.Sources != screen.FromDetector|screen.FromTree {
		t.Errorf("icon: %+v", up)
	}
	if row := elements[1]; !row.ExactText || row.Lines[0].Text != "Café Olé" || !row.Flags.Has(screen.Clickable) {
		t.Errorf("row: %+v", row)
	}
	if !elements[2].Flags.Has(screen.Checked) || elements[6].Sources != screen.FromOCR {
		t.Errorf("switch and page: %+v, %+v", elements[2], elements[6])
	}
}

func TestAParagraphKeepsTheWordsOfItsParts(t *testing.T) {
	s := newSketch(white)
	edges := s.text("Not saved", 40, 330).Lines[0].Edges
	paragraph := textNode("Not saved", 40, 330)
	paragraph.Children = []*screen.Node{{Kind: screen.Link, Text: "saved", Bounds: image.Rect(edges[4], 300, edges[9], 340)}}
	elements := s.fuse(window(paragraph))
	if expect(t, elements, "text:Not saved", "link:saved"); len(elements[0].Lines) != 1 || len(elements[1].Lines) != 1 {
		t.Errorf("got %+v", elements)
	}
}

func TestASpanIsNoWholeLabel(t *testing.T) {
	s := newSketch(white)
	edges := s.text("Not saved", 40, 330).Lines[0].Edges
	paragraph := textNode("Not saved", 40, 330)
	paragraph.Children = []*screen.Node{{Kind: screen.Text, Text: "saved", ResourceID: "state", Bounds: image.Rect(edges[4], 300, edges[9], 340)}}
	finder := screen.Finder{Map: &screen.Map{Width: 720, Height: 1280, Elements: s.fuse(window(paragraph))}}
	if match, err := finder.One(screen.Target{By: screen.ByLabel, Value: "Saved"}); err == nil {
		t.Errorf(`"Saved" matched %+v`, match.Element)
	}
	if match, err := finder.One(screen.Target{By: screen.ByID, Value: "state"}); err != nil || match.Text != "saved" {
		t.Errorf("id:state gave %q, %v", match.Text, err)
	}
}

func TestWhoseTextCounts(t *testing.T) {
	for _, c := range []struct {
		tree, read string
		confidence float64
		want       string
	}{
		{"Add to basket", "Addto baskel", 0.99, "Add to basket"},
		{"Search", "Q Search", 0.99, "Search"},
		{"A very long title indeed", "A very lo…", 0.99, "A very long title indeed"},
		{"Настройки", "Hactponkn", 0.92, "Настройки"},
		{"Settings", "5c#mqz", 0.5, "Settings"},
		{"Level 1", "Level 17", 0.99, "Level 17"},
		{"Coins 1,250", "Coins 1,258", 0.99, "Coins 1,258"},
		{"Not saved", "Saved", 0.99, "Saved"},
		{"Follow", "Unfollow", 0.99, "Unfollow"},
	} {
		s := newSketch(white)
		misread(s.text("Some words", 40, 330), c.read, c.confidence)
		node := &screen.Node{Kind: screen.Text, Text: c.tree, Bounds: image.Rect(30, 290, 400, 350)}
		if got := s.fuse(window(node)); len(got) != 1 || got[0].Text != c.want {
			t.Errorf("%q read as %q: got %q, want %q", c.tree, c.read, summary(got), c.want)
		}
	}
}

func TestASecureFrameGivesTheTree(t *testing.T) {
	s := newSketch(hex(0))
	s.write("12:00", 20, 30, 22, white)
	pin := &screen.Node{Kind: screen.Input, Text: "1234", Hint: "PIN", Flags: screen.Password, Bounds: image.Rect(40, 400, 680, 480)}
	elements := s.fuse(window(textNode("Balance", 40, 330), pin))
	if expect(t, elements, "text:12:00", "text:Balance", "input:PIN"); elements[2].Text != "" {
		t.Errorf("the password shows: %q", elements[2].Text)
	}
}

func TestATreeIsFittedToASmallerScreenshot(t *testing.T) {
	s := newSketch(white)
	s.text("Tea", 40, 330)
	tree := (&screen.Tree{Roots: []*screen.Node{window(textNode("Tea", 40, 330))}}).Scaled(s.Rect.Max, s.Rect.Max.Mul(2))
	if elements := s.fuse(tree.Roots...); len(elements) != 1 || !elements[0].ExactText {
		t.Errorf("got %+v", elements)
	}
}
