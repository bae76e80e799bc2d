package perception

import (
	"image"
	"testing"

	"mobagent/perception/detect"
	"mobagent/screen"
)

func TestASlantedLineIsReadAgainWithoutTheToggleThatStartsIt(t *testing.T) {
	box := image.Rect(40, 0, 160, 40)
	radio := []screen.Element{{Kind: screen.Radio, Bounds: image.Rect(42, 6, 68, 32), Confidence: 0.8}}
	for text, want := range map[string]bool{"O Large": true, "Oranges": false} {
		d := draft{found: detect.Finding{Kind: screen.Text, Bounds: box, Rise: 12}}
		d.Line = screen.Line{Text: text, Bounds: box, Edges: []int{40, 70, 80, 96, 112, 128, 144, 160}}
		if rest, found := d.afterIcon(radio); found != want || found && rest.Bounds.Overlaps(radio[0].Bounds) {
			t.Errorf("%s: %v, %v", text, rest, found)
		}
	}
}
