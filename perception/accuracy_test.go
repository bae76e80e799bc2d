package perception_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mobagent/benchmarks/accuracy"
	"mobagent/executor/browser"
	"mobagent/perception"
	"mobagent/screen"
)

// A knownScreen is a page as Chromium drew it, with what its DOM says is on it.
type knownScreen struct {
	frame *screen.Frame
	truth []screen.Element
}

func knownScreens(t *testing.T) (known []knownScreen) {
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	chromium, err := browser.Start(t.Context(), browser.Options{})
	check(err)
	defer chromium.Close()
	page, err := browser.ResolveURL("testdata/known.html")
	check(err)
	for seed := 1; seed <= 12; seed++ {
		var s knownScreen
		check(chromium.Open(t.Context(), fmt.Sprintf("%s?seed=%d", page, seed)))
		s.truth, err = chromium.SelectCSS(t.Context(), ".truth")
		check(err)
		s.frame, err = chromium.Capture(t.Context())
		check(err)
		known = append(known, s)
	}
	return known
}

func (s knownScreen) labels(name, ocr string) accuracy.Labels {
	labels := accuracy.Labels{Image: name}
	for _, e := range s.truth {
		switch box := screen.BoxOf(e.Bounds); {
		case e.Kind.Toggles():
			labels.Icons = append(labels.Icons, accuracy.IconLabel{Bounds: box})
		case e.Class == "svg":
			labels.Icons = append(labels.Icons, accuracy.IconLabel{Name: e.Label, Bounds: box})
		case ocr == "tesseract" && strings.ContainsAny(e.Text, "èö"):
			// Its English model has no such letters; they take --lang.
		case e.Class == "span" || e.Kind == screen.Button:
			labels.Texts = append(labels.Texts, accuracy.TextLabel{Text: e.Text, Bounds: box})
		}
	}
	return labels
}

// controls counts the screen's buttons, fields, sliders and toggles, and returns those not seen with their kind, state and colour.
func (s knownScreen) controls(seen []screen.Element) (count int, missed []string) {
	for _, e := range s.truth {
		if e.Class != "input" && e.Class != "button" {
			continue
		}
		if count++; !slices.ContainsFunc(seen, func(got screen.Element) bool {
			return got.Kind == e.Kind && screen.Center(got.Bounds).In(e.Bounds) && got.Flags&screen.Checked == e.Flags&screen.Checked &&
				(e.Kind != screen.Button || got.Color == e.ResourceID)
		}) {
			missed = append(missed, fmt.Sprint(e.Kind, e.Bounds))
		}
	}
	return count, missed
}

func TestAccuracyOnKnownScreens(t *testing.T) {
	known := knownScreens(t)
	for ocr, textFloor := range map[string]float64{"ppocr": 0.975, "tesseract": 0.93} {
		t.Run(ocr, func(t *testing.T) {
			engine := newEngine(t, ocr)
			var score accuracy.Score
			var controls int
			var missed []string
			for i, s := range known {
				seen := look(t, engine, s.frame, perception.Request{})
				score.Add(s.labels(fmt.Sprint("seed ", i+1), ocr), &screen.Map{Width: s.frame.Bounds().Dx(), Height: s.frame.Bounds().Dy(), Elements: seen})
				count, lost := s.controls(seen)
				controls, missed = controls+count, append(missed, lost...)
			}
			t.Logf("%v\ncontrols: %d of %d missed: %v\n%v", score.Figures(), len(missed), controls, missed, score.Misses)
			// The floor on icon_precision is the ceiling on false icons.
			for name, floor := range map[string]float64{
				"text": textFloor, "spaces": 0.97, "numbers": textFloor - 0.02, "icon_recall": 0.95, "icon_precision": 0.98, "names": 0.93,
			} {
				if got := score.Share(name); got < floor {
					t.Errorf("%s is %.3f, under its floor of %v", name, got, floor)
				}
			}
			if wrong := score.Share("wrong_names"); wrong > 0.02 {
				t.Errorf("%.3f of the icons got a wrong name", wrong)
			}
			if controls == 0 || 20*len(missed) > controls {
				t.Errorf("%d of %d controls were missed", len(missed), controls)
			}
		})
	}
}
