package live

import (
	"image"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"mobagent/screen"
	"mobagent/verifier"
)

var (
	// clock is a time with at most a word before it, and no sentence about an alarm or a booking.
	clock = regexp.MustCompile(`^(\pL*\W*)(\d+(?::\d\d)+)(.{0,10})$`)
	// counter is a figure that says by its words that it changes by itself. Any other may be a price, or an order's number.
	counter = regexp.MustCompile(`(?i)\b(time|timer|time left|score|frame|fps)\W*[\d.,]+|[\d.]+ ?(s|sec|seconds|ms|fps)\b`)
)

// Differs says how a later screen is another than this one, or is empty if it is the same but for harmless changes.
func (s *Screen) Differs(later *Screen) string {
	return objection(s.Map, later.Map, image.Rectangle{}, later.at.Sub(s.at))
}

// objection says why a place on one screen may mean something else on the next, or is empty. The same "Delete" under
// another heading does. A clock, a field's text, a toast that has left and wordless things elsewhere are no objection.
func objection(before, after *screen.Map, place image.Rectangle, elapsed time.Duration) string {
	if before.Size() != after.Size() {
		return "its size is another"
	}
	row := rowOf(place, before)
	vanished := 0
	for _, change := range verifier.CompareMaps(before, after) {
		on := func(region image.Rectangle) bool {
			return slices.ContainsFunc([]*screen.Element{change.Before, change.After}, func(e *screen.Element) bool { return e != nil && e.Bounds.Overlaps(region) })
		}
		switch {
		case change.Kind == verifier.AppChanged || change.Kind == verifier.ActivityChanged:
		case change.Kind == verifier.KeyboardChanged || idle(change, elapsed) || Misread(change) && (change.Before != nil && change.After != nil || !on(row)):
			continue
		case change.Kind == verifier.StateChanged:
			if !on(row) {
				continue
			}
		case wordless(change.Before) && wordless(change.After):
			if !on(place) {
				continue
			}
		case change.Kind == verifier.Vanished && !on(row):
			if vanished++; 2*vanished < len(before.Elements) {
				continue
			}
		}
		return change.String()
	}
	if dimmed(before) != dimmed(after) {
		return "a dialog came or went"
	}
	return ""
}

// idle reports whether a change is a clock's or a counter's tick, or a field's text or focus.
func idle(change verifier.Change, elapsed time.Duration) bool {
	was, is := change.Before, change.After
	switch {
	case was == nil || is == nil || change.Kind == verifier.Moved:
		return false
	case was.TakesText() && is.TakesText():
		return true
	case change.Kind != verifier.TextChanged:
		return false
	}
	then, now := clock.FindStringSubmatch(was.Text), clock.FindStringSubmatch(is.Text)
	if then != nil && now != nil && then[1] == now[1] && then[3] == now[3] {
		// Whether its last figure is minutes or seconds, it has moved by no more than the seconds that have passed.
		return math.Abs(ticksOf(now[2])-ticksOf(then[2])) <= elapsed.Seconds()+2
	}
	return was.Text != is.Text && counter.ReplaceAllString(was.Text, "") == counter.ReplaceAllString(is.Text, "")
}

func ticksOf(clockTime string) (ticks float64) {
	for part := range strings.SplitSeq(clockTime, ":") {
		figure, _ := strconv.ParseFloat(part, 64) // it is all digits
		ticks = 60*ticks + figure
	}
	return ticks
}

func wordless(e *screen.Element) bool { return e == nil || e.Text == "" }

func dimmed(m *screen.Map) bool {
	return slices.ContainsFunc(m.Elements, func(e screen.Element) bool { return e.Behind })
}
