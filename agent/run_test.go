package agent

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"mobagent/screen"
)

func TestSteps(t *testing.T) {
	for source, actions := range map[string][]string{
		`double-tap "A"`:                 {"double (100,100)"},
		`long-press "A"`:                 {"hold (100,100) 800ms"},
		`tap "A" for 3s offset 0,40`:     {"hold (100,140) 3s"},
		`tap at:50%,80% times 2`:         {"tap (100,320)", "tap (100,320)"},
		`drag "A" to "B"`:                {"drag (100,100) (40,300)"},
		`swipe left`:                     {"swipe (160,200) (40,200)"},
		`swipe right on "B" by 40%`:      {"swipe (40,300) (120,300)"},
		`swipe left on "B"`:              {"swipe (63,300) (5,300)"},
		`scroll down`:                    {"swipe (100,280) (100,120)"},
		`scroll down until "B"`:          nil,
		`press back times 2`:             {"press back", "press back"},
		`open https://example.com`:       {"open https://example.com"},
		`hide-keyboard`:                  nil,
		`type "Milk" into "A" enter`:     {"tap (100,100)", "clear", "type Milk", "press enter"},
		`type "" into "A"`:               {"tap (100,100)", "clear"},
		"read \"b\" as v\ntype \"${v}\"": {"type B"},
	} {
		scenario(t, source, func(t *testing.T) { showing(label("A", 100, 100), label("B", 40, 300)).passes(t, source, actions...) })
	}
}

func TestFailuresTouchNothing(t *testing.T) {
	for source, words := range map[string]string{
		"tap \"A\"\ntype \"${missing}\"": "a.flow:2: ${missing} has no value",
		"tap \"A\"\nlaunch Notes":        "a.flow:2: `launch` needs a phone",
		"tap \"A\"\nhover \"A\"":         "needs a mouse",
		"tap \"A\"\ntap css:.row":        "needs a browser",
		`tap "A" offset 0,900`:           "off the 200×400 screen",
		`type "é" into "A"`:              "cannot type",
		`drag "A" to "Z"`:                "nothing matches",
		"expect not \"A\"\ntap \"A\"":    "still on the screen",
		`expect not "Faint"`:             "still on the screen",
		`read app as a`:                  "does not say",
	} {
		scenario(t, source, func(t *testing.T) {
			showing(label("A", 100, 100), classed(faint, label("Faint", 100, 300))).fails(t, source, words)
		})
	}
}

func TestVerdicts(t *testing.T) {
	scenario(t, "an action without effect passes and is not repeated", func(t *testing.T) {
		count, f := 0, &fake{}
		f.show = func() []screen.Element {
			return all(label("Add", 100, 100), label("Idle", 100, 200), label(fmt.Sprint(count), 100, 350))
		}
		f.react = func(action string) {
			if action == "tap (100,100)" {
				count++
			}
		}
		result := f.passes(t, "tap \"Add\"\ntap \"Idle\"\nread below \"Idle\" as n", "tap (100,100)", "tap (100,200)")
		if s := result.Steps; s[0].Verdict != "changed" || s[1].Verdict != "unchanged" || result.Variables["n"] != "1" || result.OCR != "fake" {
			t.Errorf("got %+v", result)
		}
	})
	scenario(t, "expect not waits for the absence", func(t *testing.T) {
		if result := changing(time.Second, all(label("Loading", 100, 100)), nil).passes(t, `expect not "Loading"`); result.MS < 1000 {
			t.Errorf("passed after %d ms", result.MS)
		}
	})
	scenario(t, "expect not sees what an action sets off late", func(t *testing.T) {
		var sent time.Time
		f := &fake{react: func(string) { sent = time.Now() }}
		f.show = func() []screen.Element {
			if sent.IsZero() {
				return all(label("Send", 100, 100))
			} else if time.Since(sent) < 400*time.Millisecond {
				return all(label("Sending", 100, 300))
			}
			return all(label("Error", 100, 300))
		}
		f.fails(t, "tap \"Send\"\nexpect not \"Error\"", "still on the screen", "tap (100,100)")
	})
	scenario(t, "an interrupted run has a result", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		result, err := showing().run(ctx, t, Options{}, "wait 1m\npress back")
		if !errors.Is(err, context.Canceled) || result.Status != Failed || len(result.Steps) != 1 {
			t.Errorf("got %+v, %v", result, err)
		}
	})
}

// list shows rows 1 to last, five at a time, and moves three rows for each stroke.
func list(last int) *fake {
	f := &fake{}
	f.show = func() (rows []screen.Element) {
		for i := range 5 {
			rows = append(rows, label(fmt.Sprint("Row ", min(3*len(f.actions), last-5)+i+1), 100, 40+80*i))
		}
		return rows
	}
	return f
}

func TestScrollUntil(t *testing.T) {
	const stroke = "swipe (100,280) (100,120)"
	scenario(t, "stops at the target", func(t *testing.T) { list(30).passes(t, `scroll down until "Row 10"`, stroke, stroke) })
	scenario(t, "stops at the end", func(t *testing.T) {
		list(8).fails(t, `scroll down until "Row 80"`, "reached the end", stroke, stroke, stroke)
	})
	scenario(t, "skips no row of a small list", func(t *testing.T) {
		const rowHeight = 20
		offset, f := 0, &fake{}
		f.show = func() (rows []screen.Element) {
			for i := range 4 {
				rows = append(rows, label(fmt.Sprint("Row ", offset/rowHeight+i+1), 100, 240+rowHeight*i))
			}
			return rows
		}
		f.react = func(action string) {
			var x, from, to int
			_, _ = fmt.Sscanf(action, "swipe (%d,%d) (%d,%d)", &x, &from, &x, &to)
			offset = max(0, min(offset+from-to, 30*rowHeight))
		}
		if _, err := f.run(t.Context(), t, Options{}, `scroll down until "Row 6"`); err != nil {
			t.Errorf("%v after %q", err, f.actions)
		}
	})
	scenario(t, "leaves an endless feed", func(t *testing.T) {
		f := list(1e6)
		if _, err := f.run(t.Context(), t, Options{}, `scroll down until "End"`); err == nil || len(f.actions) != maxStrokes {
			t.Errorf("%v after %d strokes", err, len(f.actions))
		}
	})
}

func TestTypingIntoWhatIsNoField(t *testing.T) {
	scenario(t, "the tree says so beforehand", func(t *testing.T) {
		heading := label("Title", 100, 100)
		heading.Sources = screen.FromTree
		showing(heading).fails(t, `type "x" into "Title"`, "no field", "tap (100,100)")
	})
	scenario(t, "the pixels say so afterwards", func(t *testing.T) {
		first, f := "Name", &fake{}
		f.show = func() []screen.Element { return all(label(first, 100, 100), label("City", 100, 300)) }
		f.react = func(action string) { _, _ = fmt.Sscanf(action, "type %s", &first) }
		f.fails(t, "type \"Ada\" into \"Name\"\ntype \"Oslo\" into \"City\"", "went into another field",
			"tap (100,100)", "clear", "type Ada", "tap (100,300)", "clear", "type Oslo")
	})
}
