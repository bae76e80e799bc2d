package agent

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"mobagent/screen"
)

const dumpTime = 2 * time.Second

// described is a thing that only the tree has a name for.
func described(name string, x, y int) *screen.Node {
	return &screen.Node{Description: name, ResourceID: name, Bounds: label("", x, y).Bounds}
}

// slowTree gives the fake a tree like a phone's, with these nodes.
func (f *fake) slowTree(nodes ...*screen.Node) *fake {
	f.treeTime, f.nodes = dumpTime, func() []*screen.Node { return append(nodes, &screen.Node{Text: "Title"}) }
	return f
}

// passesWithTree is passes with the tree on. It returns how long the flow took.
func (f *fake) passesWithTree(t *testing.T, source string, actions ...string) time.Duration {
	t.Helper()
	result, err := f.run(t.Context(), t, Options{Timeout: 10 * time.Second}, source)
	if err != nil || !slices.Equal(f.actions, actions) || f.overlaps > 0 {
		t.Fatalf("got %q and %v with %d overlapping trees, want %q", f.actions, err, f.overlaps, actions)
	}
	return time.Duration(result.MS) * time.Millisecond
}

func TestASlowTreeIsWaitedForOnlyInDoubt(t *testing.T) {
	dim := label("Weak", 100, 300)
	dim.Confidence = 0.6
	for source, waits := range map[string]int{
		`tap "Play"`:                               0,
		`expect "Play"`:                            0,
		`expect "Gone" or "Play"`:                  0,
		`tap "Buy" right-of "Rope"`:                0,
		`scroll down until "Play"`:                 0,
		"if \"Play\"\nend":                         0,
		"whenever \"Ad\"\nback\nend\ntap \"Play\"": 0,
		`tap "Weak"`:                               1,
		`tap "Menu"`:                               1,
		`tap id:Menu`:                              1,
		`tap "Play" enabled`:                       1,
		`tap "Gone" or "Play"`:                     1,
		`tap? "Gone"`:                              1,
		`expect not "Gone"`:                        1,
		`read "Play" as a`:                         1,
		`read count of "Play" as a`:                1,
	} {
		scenario(t, source, func(t *testing.T) {
			f := showing(label("Play", 100, 100), label("Rope", 40, 200), label("Buy", 160, 200), dim).slowTree(described("Menu", 100, 30))
			result, err := f.run(t.Context(), t, Options{}, source)
			if err != nil || result.MS/dumpTime.Milliseconds() != int64(waits) || f.trees != 1 {
				t.Errorf("%v after %d ms and %d trees, want %d waits", err, result.MS, f.trees, waits)
			}
		})
	}
}

func TestASlowTree(t *testing.T) {
	scenario(t, "is not asked again while the pixels will do", func(t *testing.T) {
		f := showing(label("Play", 100, 100)).slowTree()
		if f.passesWithTree(t, "repeat 20\ntap \"Play\"\nend", slices.Repeat([]string{"tap (100,100)"}, 20)...); f.trees != 1 {
			t.Errorf("%d trees", f.trees)
		}
	})
	scenario(t, "is left behind by a target that comes meanwhile", func(t *testing.T) {
		if took := changing(time.Second, nil, all(label("Play", 100, 100))).slowTree().passesWithTree(t, `expect "Play"`); took >= dumpTime {
			t.Errorf("took %v", took)
		}
	})
	scenario(t, "keeps what only it knows from being taken for absent", func(t *testing.T) {
		showing().slowTree(described("Error", 100, 100)).fails(t, `expect not "Error"`, "still on the screen")
	})
	scenario(t, "shows that a word is an icon's name too", func(t *testing.T) {
		icon := screen.Element{Kind: screen.Icon, Bounds: label("", 100, 300).Bounds}
		showing(label("Delete", 100, 100), icon).slowTree(described("Delete", 100, 300)).fails(t, `tap "Delete"`, "2 elements match")
	})
	scenario(t, "is not used once an action has come after it", func(t *testing.T) {
		f := showing(label("Next", 100, 100)).slowTree()
		f.nodes = func() []*screen.Node { return []*screen.Node{described("Go", 100, 200+100*len(f.actions))} }
		f.passesWithTree(t, "tap \"Next\"\ntap \"Go\"", "tap (100,100)", "tap (100,300)")
	})
	scenario(t, "is not used once the screen has changed by itself", func(t *testing.T) {
		began, f := time.Now(), changing(time.Second, all(label("Keep?", 100, 100)), all(label("Erase?", 100, 100))).slowTree()
		f.nodes = func() []*screen.Node {
			if time.Since(began) < time.Second {
				return []*screen.Node{described("keep", 100, 200)}
			}
			return []*screen.Node{described("erase", 100, 200), described("keep", 100, 300)}
		}
		f.passesWithTree(t, `tap id:keep`, "tap (100,300)")
	})
	scenario(t, "still serves a screen that never rests", func(t *testing.T) {
		began, f := time.Now(), (&fake{}).slowTree(described("Stop", 100, 300))
		f.show = func() []screen.Element { return all(label(time.Since(began).Truncate(time.Second).String(), 100, 100)) }
		f.passesWithTree(t, `tap "Stop"`, "tap (100,300)")
	})
	scenario(t, "is done without in a game, where it has no words", func(t *testing.T) {
		fancy := label("Play", 100, 100)
		fancy.Confidence = 0.6
		f := showing(fancy)
		f.treeTime = dumpTime
		if f.passesWithTree(t, "repeat 5\ntap \"Play\"\nend", slices.Repeat([]string{"tap (100,100)"}, 5)...); f.trees != 1 {
			t.Errorf("%d trees", f.trees)
		}
	})
}

func TestScrollingWithASlowTree(t *testing.T) {
	const down, up = "swipe (100,280) (100,120)", "swipe (100,120) (100,280)"
	pages := func() *fake {
		page, f := 0, (&fake{}).slowTree()
		f.show = func() []screen.Element { return all(label(fmt.Sprint("Page ", page+2), 100, 100)) }
		f.nodes = func() []*screen.Node { return []*screen.Node{described(fmt.Sprint("Photo ", page+2), 100, 300)} }
		f.react = func(action string) { page = max(0, min(page+map[string]int{down: 1, up: -1}[action], 3)) }
		return f
	}
	scenario(t, "goes by the pixels", func(t *testing.T) {
		f := pages()
		if f.passesWithTree(t, `scroll down until "Page 5"`, down, down, down); f.trees != 1 {
			t.Errorf("%d trees", f.trees)
		}
	})
	scenario(t, "starts over for what only the tree names", func(t *testing.T) {
		pages().passesWithTree(t, `scroll down until "Photo 3"`, down, down, down, down, down, up, up, up, down)
	})
	scenario(t, "never swipes past it", func(t *testing.T) {
		pages().passesWithTree(t, `swipe up by 40% until "Photo 3"`, down)
	})
}

func TestAFailingTree(t *testing.T) {
	failing := func(f *fake, took time.Duration) *fake {
		f.treeErr, f.treeTime = errors.New("never idle"), took
		return f
	}
	for _, took := range []time.Duration{time.Millisecond, 3 * time.Second, time.Minute} {
		scenario(t, fmt.Sprint("is told of once, and asked ever more rarely, if it takes ", took), func(t *testing.T) {
			f := failing(showing(label("A", 100, 100)), took)
			f.passesWithTree(t, "repeat 100\ntap? \"Ad\"\nwait 1s\nend")
			notices := slices.DeleteFunc(f.events, func(e Event) bool { _, is := e.(Notice); return !is })
			if f.trees > 7 || len(notices) != 1 {
				t.Errorf("%d trees and %v", f.trees, notices)
			}
		})
	}
	scenario(t, "proves no id absent", func(t *testing.T) { failing(showing(), 0).fails(t, `expect not id:spinner`, "no telling") })
	scenario(t, "gets one more try before a step fails", func(t *testing.T) {
		f := failing(showing(label("Skip", 100, 100)).slowTree(described("Menu", 100, 300)), 4*time.Second)
		f.react = func(string) { f.treeErr = nil }
		f.passesWithTree(t, "tap? \"Ad\"\ntap \"Skip\"\ntap \"Menu\" timeout 1s", "tap (100,100)", "tap (100,300)")
	})
}
