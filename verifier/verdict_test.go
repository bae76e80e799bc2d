package verifier

import (
	"image"
	"image/color"
	"slices"
	"testing"
	"time"

	"mobagent/screen"
)

func TestMapsRefineThePixels(t *testing.T) {
	corner := box(400, 90, 16, 22)
	node := func(kind screen.Kind, flags screen.Flags) *screen.Map {
		return mapOf(screen.Element{Kind: kind, Bounds: button, Sources: screen.FromTree, Flags: flags})
	}
	for name, test := range map[string]struct {
		background, effect layer
		before, after      *screen.Map
		reason             string // empty for unchanged
	}{
		"a counter":            {nothing, digit, mapOf(text("3", corner)), mapOf(text("4", corner)), `"3" became "4"`},
		"a clock":              {nothing, digit, mapOf(text("9:59", corner)), mapOf(text("10:00", corner)), ""},
		"a time that was set":  {nothing, digit, mapOf(text("9:00", corner)), mapOf(text("9:15", corner)), `"9:00" became "9:15"`},
		"a misreading":         {both(stripes, labelMoving(image.Point{})), nothing, mapOf(text("Garden", label)), mapOf(text("Carden", label)), ""},
		"a missed line":        {both(stars, labelMoving(image.Point{})), nothing, mapOf(text("Garden", label)), mapOf(), ""},
		"a live readout":       {ticker(label, 100*ms), nothing, mapOf(text("17 fps", label)), mapOf(text("21 fps", label)), ""},
		"another app":          {nothing, nothing, &screen.Map{App: "a"}, &screen.Map{App: "b"}, "the app changed"},
		"a state in the tree":  {nothing, nothing, node(screen.Switch, 0), node(screen.Switch, screen.Checked), "the switch changed its state"},
		"a button takes focus": {nothing, nothing, node(screen.Button, 0), node(screen.Button, screen.Focused), ""},
		"a field takes focus": {
			nothing, caret, node(screen.Input, screen.Editable), node(screen.Input, screen.Editable|screen.Focused), "the input changed its state",
		},
	} {
		v := newStage(screencast, test.background, test.effect).tap(t).Verdict(test.before, test.after)
		if v.Changed != (test.reason != "") || v.Changed && v.Reason != test.reason {
			t.Errorf("%s: %v, %s", name, v, v.Reason)
		}
	}
}

func TestOnlyTheMapsShowATextChangingOverDenseMotion(t *testing.T) {
	blizzard := drifting(2500, 6, 200, color.RGBA{90, 100, 140, 255})
	sleet := both(blizzard, spinnerAt(image.Pt(60, 700)))
	for changed, line := range map[bool]int{false: 1, true: 2} {
		var s *stage
		s = newStage(adb, both(sleet, func(f *screen.Frame, _ time.Duration) {
			if s.tapped.IsZero() {
				inscribe(f, label, 1)
			}
		}), func(f *screen.Frame, _ time.Duration) { inscribe(f, label, line) })
		outcome := s.tap(t)
		if v := outcome.Verdict(mapOf(text("Ready", label)), mapOf(text("Go", label))); v.Changed != changed || len(v.Regions) > 0 {
			t.Errorf("with the lettering changed %v: %v in %v", changed, v, v.Regions)
		}
	}
}

func TestWordsThatComeAndKeepMovingAreAChangeBesideASpinner(t *testing.T) {
	place := func(at time.Duration) image.Rectangle { return box(40+int(6*at.Seconds()), 400, 60, 22) }
	s := newStage(screencast, backgrounds["spinner"], func(f *screen.Frame, at time.Duration) { write(f, place(at), 1) })
	s.watch(t, time.Second)
	outcome := s.tap(t)
	outcome.patches, outcome.drift.values = nil, slices.Repeat([]float32{1}, len(outcome.drift.values)) // all of it passed for motion
	words := screen.Element{Kind: screen.Text, Text: "Catch me", Bounds: place(outcome.Waited), Confidence: 0.95}
	outcome.penultimate = outcome.Before
	if v := outcome.Verdict(&screen.Map{}, &screen.Map{Elements: []screen.Element{words}}); !v.Changed {
		t.Error(v.Reason)
	}
}
