package inspector

import (
	"image"
	"testing"
	"time"

	"mobagent/screen"
)

func saying(text string) *screen.Map {
	return &screen.Map{Width: 720, Height: 1600, Elements: []screen.Element{{Kind: screen.Text, Text: text, Bounds: image.Rect(10, 10, 200, 50)}}}
}

func TestOnlyANumberThatKeepsChangingTicks(t *testing.T) {
	for _, c := range []struct {
		texts []string
		apart time.Duration
		ticks bool
	}{
		{[]string{"Gold 9", "Gold 10", "Gold 11"}, time.Second, true},
		{[]string{"Delete 1 note?", "Delete 9 note?"}, time.Second, false},
		{[]string{"Gold 9", "Gold 10", "Gold 11"}, time.Minute, false},
		{[]string{"Keep 1", "Erase 2", "Send 3"}, time.Second, false},
	} {
		var found tickers
		now := time.Now()
		for i, text := range c.texts[1:] {
			now = now.Add(c.apart)
			found.note(saying(c.texts[i]), saying(text), now)
		}
		places := found.places(now)
		if (len(places) > 0) != c.ticks || len(found.places(now.Add(time.Minute))) > 0 {
			t.Errorf("%q, %v apart: %v", c.texts, c.apart, places)
		}
		if saysTheSame(saying(c.texts[0]), saying(c.texts[1]), places) != c.ticks {
			t.Errorf("%q: a tree is kept or dropped wrongly", c.texts)
		}
	}
}
