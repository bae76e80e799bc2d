package fuse

import (
	"image"
	"testing"

	"mobagent/screen"
)

func TestViewsUnderADrawerOrDialogAreNoTargets(t *testing.T) {
	box := image.Rect(0, 0, 560, 1280)
	for name, arrange := range map[string]func(content, front *screen.Node) []*screen.Node{
		"drawer": func(content, front *screen.Node) []*screen.Node {
			root := window(content, front)
			root.Kind = screen.Drawer
			return []*screen.Node{window(root)}
		},
		"window":  func(content, front *screen.Node) []*screen.Node { return []*screen.Node{content, front} },
		"overlay": func(content, front *screen.Node) []*screen.Node { return []*screen.Node{window(content, front)} },
	} {
		t.Run(name, func(t *testing.T) {
			s := newSketch(white)
			s.text("Edit", 620, 330)
			s.dim(0.6)
			s.panel(box, white)
			s.text("Inbox", 40, 330)
			s.fill(image.Rect(60, 800, 90, 830), blue)
			trash := &screen.Node{Kind: screen.Icon, Description: "Trash", Flags: screen.Clickable, Bounds: image.Rect(40, 780, 120, 860)}
			content := window(textNode("Inbox", 40, 330), textNode("Delete", 40, 530), textNode("Edit", 620, 330), trash)
			front := &screen.Node{Bounds: box, Children: []*screen.Node{textNode("Inbox", 40, 330)}}
			var targets []screen.Element
			for _, e := range s.fuse(arrange(content, front)...) {
				if e.Kind != screen.Drawer {
					targets = append(targets, e)
				}
			}
			expect(t, targets, "text:Inbox", "text:Edit (behind)")
		})
	}
}

func TestAViewThatDrawsNothingIsNoTarget(t *testing.T) {
	s := newSketch(white)
	s.text("Shown", 40, 330)
	s.text("Unread", 40, 730)
	s.seen.Lines = s.seen.Lines[:1]
	expect(t, s.fuse(window(textNode("Shown", 40, 330), textNode("Faded out", 40, 530), textNode("Unread", 40, 730))), "text:Shown", "text:Unread")
}

func TestATapOnTheMiddleMissesAControlOnTop(t *testing.T) {
	s := newSketch(white)
	s.text("Open", 40, 330)
	s.icon("delete", 342, 302, black)
	row := &screen.Node{Kind: screen.Button, Text: "Open", Flags: screen.Clickable, Bounds: image.Rect(0, 270, 720, 370)}
	trash := &screen.Node{Kind: screen.Icon, Flags: screen.Clickable, Bounds: image.Rect(320, 280, 400, 360)}
	elements := s.fuse(window(row, trash))
	expect(t, elements, "button:Open", "icon:delete")
	if tap := screen.Center(elements[0].Bounds); tap.In(trash.Bounds) || !tap.In(row.Bounds) {
		t.Errorf("a tap goes to %v", tap)
	}
}
