package inspector

import (
	"image"
	"strings"
	"testing"

	"mobagent/internal/testphone"
	"mobagent/screen"
)

func TestADragCutsASpriteOrMovesAFinger(t *testing.T) {
	phone, device := openPhone(t, testphone.Profile{})
	phone.Update(func(s *testphone.State) { s.App = testphone.Notes })
	d := newDesk(t, device, Options{})
	defer d.listen()()

	drag := d.clickOn("Archive")
	drag["box"], drag["name"] = screen.BoxOf(phone.Bounds("Archive")), "archive"
	if code, reply := d.post("cut", drag); code != 200 {
		t.Fatal(reply)
	}
	if _, reply := d.post("cut", drag); !strings.Contains(reply, "archive.png exists") {
		t.Errorf("a second cut of that name: %s", reply)
	}
	d.do("sprite", drag, true)

	drag = d.clickOn("Note 3")
	drag["verb"], drag["path"] = "swipe", []int{360, 1200, 360, 400}
	d.do("stroke", drag, true)
	state := phone.State()
	if !strings.HasSuffix(d.text(), "tap image:archive.png\nswipe from at:50%,75% to at:50%,25%\n") || state.Touches[1].To != image.Pt(360, 400) {
		t.Errorf("%+v by:\n%s", state.Touches, d.text())
	}
}
