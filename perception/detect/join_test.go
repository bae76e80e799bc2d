package detect

import (
	"image"
	"testing"

	"mobagent/screen"
)

func TestBrokenLinesAreJoinedAndNeighboursAreNot(t *testing.T) {
	first := Finding{Kind: screen.Text, Bounds: image.Rect(100, 100, 200, 130)}
	for name, c := range map[string]struct {
		other Finding
		want  int
	}{
		"overlapping":     {Finding{Kind: screen.Text, Bounds: image.Rect(190, 101, 300, 131)}, 1},
		"a space apart":   {Finding{Kind: screen.Text, Bounds: image.Rect(10, 100, 90, 128)}, 1},
		"the next tab":    {Finding{Kind: screen.Text, Bounds: image.Rect(230, 100, 300, 130)}, 2},
		"the line below":  {Finding{Kind: screen.Text, Bounds: image.Rect(100, 128, 200, 158)}, 2},
		"a smaller badge": {Finding{Kind: screen.Text, Bounds: image.Rect(204, 100, 240, 114)}, 2},
		"an icon":         {Finding{Kind: screen.Icon, Bounds: image.Rect(204, 100, 234, 130)}, 2},
	} {
		if got := joinLines([]Finding{first, c.other}); len(got) != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}
