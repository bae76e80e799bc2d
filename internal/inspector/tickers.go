package inspector

import (
	"image"
	"slices"
	"strings"
	"time"
	"unicode"

	"mobagent/screen"
	"mobagent/verifier"
)

const (
	// ticksNeeded tells a score or a countdown from a question whose number has changed.
	ticksNeeded = 2
	// tickMemory holds that many ticks of a counter that moves every second or two.
	tickMemory = 5 * time.Second
)

// tickers finds the numbers that change by themselves. Were each of their ticks a new screen, no click would get through.
type tickers []tick

type tick struct {
	place image.Rectangle
	at    time.Time
}

// note takes two looks in a row, with no step between them.
func (t *tickers) note(before, after *screen.Map, now time.Time) {
	*t = slices.DeleteFunc(*t, func(old tick) bool { return now.Sub(old.at) > tickMemory })
	for _, change := range verifier.CompareMaps(before, after) {
		if change.Kind == verifier.TextChanged && strings.ContainsFunc(change.After.Text, unicode.IsDigit) && words(change.Before.Text) == words(change.After.Text) {
			*t = append(*t, tick{change.Before.Bounds.Union(change.After.Bounds), now})
		}
	}
}

func words(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), "")
}

func (t tickers) places(now time.Time) (places []image.Rectangle) {
	for i, latest := range t {
		ticks := 0
		for _, earlier := range t[:i+1] {
			if earlier.place.Overlaps(latest.place) && now.Sub(earlier.at) <= tickMemory {
				ticks++
			}
		}
		if ticks >= ticksNeeded && !slices.Contains(places, latest.place) {
			places = append(places, latest.place)
		}
	}
	return places
}
