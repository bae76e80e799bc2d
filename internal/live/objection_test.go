package live

import (
	"image"
	"strings"
	"testing"
	"time"

	"mobagent/screen"
)

// mapOf lays out rows of texts that are parted by bars.
func mapOf(rows string) *screen.Map {
	m := &screen.Map{Width: 400, Height: 800}
	for y, row := range strings.Split(rows, "\n") {
		for x, text := range strings.Split(row, "|") {
			if text != "" {
				m.Elements = append(m.Elements, screen.Element{Kind: screen.Text, Text: text, Bounds: image.Rect(200*x, 50*y, 200*x+150, 50*y+40)})
			}
		}
	}
	return m
}

func TestOnlyHarmlessChangesKeepAChoice(t *testing.T) {
	const before = "Alice|Delete\nOrder 17\n9:41\nTime 59\nSaved"
	for after, harmless := range map[string]bool{
		before: true,
		"Alice|Delete\nOrder 17\n9:42\nTime 58\nSaved":        true,
		"Alice|Delete\nOrder 17\n9:41\nTime 59":               true,
		"Bernard|Delete\nOrder 17\n9:41\nTime 59\nSaved":      false,
		"|Delete\nOrder 17\n9:41\nTime 59\nSaved":             false,
		"Alice|Delete\nOrder 18\n9:41\nTime 59\nSaved":        false,
		"Alice|Delete\nOrder 17\n9:41\nTime 59\nSaved\nSure?": false,
		"Order 17\nAlice|Delete\n9:41\nTime 59\nSaved":        false,
		"Alice|Delete\nOrder 17\n10:15\nTime 59\nSaved":       false,
		"Alice|Delete": false,
	} {
		if why := objection(mapOf(before), mapOf(after), image.Rect(200, 0, 350, 40), 5*time.Second); (why == "") != harmless {
			t.Errorf("%q: the objection is %q", after, why)
		}
	}
}
