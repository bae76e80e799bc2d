package agent

import (
	"slices"
	"testing"
	"time"

	"mobagent/perception"
	"mobagent/screen"
)

func TestLocating(t *testing.T) {
	scenario(t, "waits for a late target", func(t *testing.T) {
		changing(time.Second, nil, all(label("Play", 100, 200))).passes(t, `tap "Play"`, "tap (100,200)")
	})
	scenario(t, "gives up at the timeout with the nearest labels", func(t *testing.T) {
		f := changing(2*time.Second, all(label("Replay", 100, 100)), all(label("Play", 100, 200)))
		f.fails(t, `tap "Play" timeout 1s`, "a.flow:1: tap \"Play\" timeout 1s: nothing matches\n  Nearest labels: \"Replay\"")
	})
	scenario(t, "taps none of several", func(t *testing.T) {
		showing(label("Buy", 100, 100), label("Buy", 100, 200)).fails(t, "expect \"Buy\"\ntap? \"Buy\"", "a.flow:2: tap? \"Buy\": 2 elements match")
	})
	scenario(t, "looks harder before giving up", func(t *testing.T) {
		showing(classed(faint, label("Play", 100, 200))).passes(t, `tap? "Play"`, "tap (100,200)")
	})
	scenario(t, "an optional step looks once", func(t *testing.T) {
		result := changing(time.Second, nil, all(label("Ad", 100, 200))).passes(t, "tap? \"Ad\"\ntap? \"Ad\" timeout 2s", "tap (100,200)")
		if result.Steps[0].Status != Skipped || result.Steps[1].Status != Passed {
			t.Errorf("got %+v", result.Steps)
		}
	})
	scenario(t, "a target's script picks the reader", func(t *testing.T) {
		f := showing(label("Играть", 100, 200))
		f.passes(t, `expect "играть"`)
		if !slices.Equal(f.requests, []perception.Request{{Lang: "ru"}}) {
			t.Errorf("got %+v", f.requests)
		}
	})
	scenario(t, "one look ends a step and starts the next", func(t *testing.T) {
		f := showing(label("A", 100, 100))
		f.passes(t, "tap \"A\"\ntap \"A\"\nexpect \"A\"", "tap (100,100)", "tap (100,100)")
		if len(f.requests) != 3 || f.trees != 0 {
			t.Errorf("%d looks and %d trees", len(f.requests), f.trees)
		}
	})
}

func TestNothingStaleOrMovingIsTapped(t *testing.T) {
	scenario(t, "a sliding target", func(t *testing.T) {
		began, f := time.Now(), &fake{}
		f.show = func() []screen.Element {
			return all(label("Play", 100, 20+int(min(time.Since(began), 1500*time.Millisecond)/(5*time.Millisecond))))
		}
		f.passes(t, `tap "Play"`, "tap (100,320)")
	})
	scenario(t, "one that never rests", func(t *testing.T) {
		began, f := time.Now(), &fake{}
		f.show = func() []screen.Element {
			return all(label("Play", 100, 20+int(time.Since(began)/(5*time.Millisecond))%300))
		}
		f.fails(t, `tap "Play"`, "keeps moving")
	})
	scenario(t, "one that only trembles is tapped", func(t *testing.T) {
		frames, f := 0, &fake{}
		f.show = func() []screen.Element {
			frames++
			e := label("Play", 100, 200)
			e.Bounds = e.Bounds.Inset(-frames % 7)
			return all(e)
		}
		f.passes(t, `tap "Play"`, "tap (100,200)")
	})
	scenario(t, "replaced during the look", func(t *testing.T) {
		f := changing(300*time.Millisecond, all(label("Save", 100, 100)), all(label("Delete", 100, 100), label("Save", 100, 300)))
		f.lookTime = 400 * time.Millisecond
		f.passes(t, `tap "Save"`, "tap (100,300)")
	})
	scenario(t, "rows trade places during the look", func(t *testing.T) {
		rows := func(first, second string) []screen.Element {
			return all(label(first, 40, 100), label("Buy", 160, 100), label(second, 40, 200), label("Buy", 160, 200))
		}
		f := changing(300*time.Millisecond, rows("Rope", "Axe"), rows("Axe", "Rope"))
		f.lookTime = 400 * time.Millisecond
		f.passes(t, `tap "Buy" right-of "Rope"`, "tap (160,200)")
	})
	scenario(t, "replaced between repeats", func(t *testing.T) {
		f := &fake{}
		f.show = func() []screen.Element {
			return all(label([]string{"Dig", "Dig", "Pay"}[min(2, len(f.actions))], 100, 100))
		}
		f.fails(t, `tap "Dig" times 5`, "after 2 of 5 times", "tap (100,100)", "tap (100,100)")
	})
}

func TestASlowLookDoesNotUseUpTheTimeout(t *testing.T) {
	scenario(t, "the target came meanwhile", func(t *testing.T) {
		f := changing(time.Second, nil, all(label("Ready", 100, 100)))
		f.lookTime = 5 * time.Second
		f.passes(t, `expect "Ready"`)
	})
}
