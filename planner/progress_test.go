package planner

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"mobagent/screen"
)

func TestACycleOfAnyLengthIsFoundOnItsThirdLap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lead, period := rapid.IntRange(0, 20).Draw(t, "lead"), rapid.IntRange(2, longestCycle).Draw(t, "period")
		var p Progress
		for i := range lead + laps*period {
			place := i
			if i >= lead {
				place = lead + (i-lead)%period
			}
			if err := p.Took(fmt.Sprint("tap ", place), Signature(place), true); (endingOf(err) == Cycle) != (i == lead+laps*period-1) {
				t.Fatalf("step %d: %v", i, err)
			}
		}
	})
}

func TestRepeatsOnNewScreens(t *testing.T) {
	var paging, typing Progress
	var err error
	for i := range 2 * retypings {
		if fault := paging.Took([]string{`tap "Claim"`, `tap "OK"`}[i%2], Signature(i), true); fault != nil || paging.EndRound() != nil {
			t.Fatal("work that gets on was stopped")
		}
		err = typing.Took([]string{`type "tea"`, `tap "Add"`}[i%2], Signature(i), true)
	}
	if endingOf(err) != Cycle {
		t.Error("typing and tapping for ever went unnoticed")
	}
}

func TestAClockIsNoProgress(t *testing.T) {
	sign := func(text string) Signature { return Sign(rows(thing(screen.Text, text))) }
	if sign("12:01") != sign("12:02") || sign("Coins 1") == sign("Coins 2") {
		t.Error("a wrong signature")
	}
}
