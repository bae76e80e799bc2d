package browser

import (
	"testing"

	"mobagent/screen"
)

func TestAPageThatIsLongAndWideIsDrawnSmaller(t *testing.T) {
	b := startOwn(t, Options{Viewport: Viewport{Width: 2000, Height: 500, Scale: 2}})
	must(t, b.Open(t.Context(), serve(t, map[string]string{"/": `<div style="height:8000px">Top</div>`})))
	frame, err := b.CapturePage(t.Context())
	must(t, err)
	if size := frame.Bounds(); screen.Area(size) > 1.01*maxPageArea || size.Dy() < 3*size.Dx() {
		t.Errorf("the picture is %v", size)
	}
}
