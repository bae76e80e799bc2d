package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"mobagent/executor"
	"mobagent/flow"
	"mobagent/perception"
	"mobagent/screen"
	"mobagent/verifier"
)

// A fake is a device, and a looker that knows what each of its frames shows. Tests run in synctest's time.
type fake struct {
	show    func() []screen.Element
	react   func(action string)   // may be nil
	nodes   func() []*screen.Node // may be nil
	treeErr error
	// refuse may hold an action back, or fail it after it was noted; blind makes captures fail. Both may be nil.
	refuse func(action string) error
	blind  func() error
	// size is the screen's, if it is set.
	size image.Point
	// device is what agents get in its place, if it is set.
	device executor.Device
	// How long a look and a tree take.
	lookTime, treeTime time.Duration

	mu              sync.Mutex
	shown           map[*image.RGBA][]screen.Element
	actions         []string
	requests        []perception.Request
	trees, overlaps int
	dumping         bool
	events          []Event
}

// faint is the Class of an element that only a harder look sees, and unread that of one that no look sees.
const faint, unread = "faint", "unread"

func label(text string, x, y int) screen.Element {
	bounds := image.Rect(x-30, y-8, x+30, y+8)
	return screen.Element{Kind: screen.Text, Label: text, Text: text, Bounds: bounds, Sources: screen.FromOCR, Confidence: 0.9, Lines: []screen.Line{{Text: text, Bounds: bounds}}}
}

func classed(class string, e screen.Element) screen.Element {
	e.Class = class
	return e
}

func showing(elements ...screen.Element) *fake {
	return &fake{show: func() []screen.Element { return elements }}
}

// Capture draws each text as its own pattern of dots.
func (f *fake) Capture(ctx context.Context) (*screen.Frame, error) {
	if f.blind != nil && f.blind() != nil {
		return nil, f.blind()
	}
	pixels := image.NewRGBA(image.Rectangle{Max: cmp.Or(f.size, image.Pt(200, 400))})
	draw.Draw(pixels, pixels.Rect, image.White, image.Point{}, draw.Src)
	elements := f.show()
	for _, e := range elements {
		hash := fnv.New64()
		_, _ = hash.Write([]byte(e.Text))
		dots := rand.New(rand.NewPCG(hash.Sum64(), 0))
		for range 300 {
			pixels.SetRGBA(e.Bounds.Min.X+dots.IntN(e.Bounds.Dx()), e.Bounds.Min.Y+dots.IntN(e.Bounds.Dy()), color.RGBA{A: 255})
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.shown[pixels] = elements
	return &screen.Frame{Pixels: pixels, Taken: time.Now()}, ctx.Err()
}

func (f *fake) Look(_ context.Context, frame *screen.Frame, request perception.Request) (*screen.Map, error) {
	time.Sleep(f.lookTime)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.requests = append(f.requests, request)
	elements := slices.DeleteFunc(slices.Clone(f.shown[frame.Pixels]), func(e screen.Element) bool {
		return e.Class == unread || e.Class == faint && !request.Harder
	})
	if request.Tree != nil {
		for _, node := range request.Tree.Roots {
			if node.Description != "" {
				elements = append(elements, screen.Element{Kind: screen.Icon, Label: node.Description, ResourceID: node.ResourceID, Bounds: node.Bounds, Sources: screen.FromTree})
			}
		}
	}
	for i := range elements {
		elements[i].ID = i + 1
	}
	return &screen.Map{Width: frame.Bounds().Dx(), Height: frame.Bounds().Dy(), OCR: "fake", Elements: elements}, nil
}

// Tree reads the screen at once, and answers after treeTime.
func (f *fake) Tree(ctx context.Context) (*screen.Tree, error) {
	tree := &screen.Tree{}
	f.mu.Lock()
	if f.trees++; f.dumping {
		f.overlaps++
	}
	if f.dumping = true; f.nodes != nil {
		tree.Roots = f.nodes()
	}
	f.mu.Unlock()
	err := verifier.SystemClock{}.SleepUntil(ctx, time.Now().Add(f.treeTime))
	f.mu.Lock()
	defer f.mu.Unlock()
	f.dumping = false
	return tree, cmp.Or(err, f.treeErr)
}

func (f *fake) did(format string, args ...any) error {
	action := fmt.Sprintf(format, args...)
	var err error
	if f.refuse != nil {
		if err = f.refuse(action); errors.Is(err, executor.ErrStaleFrame) {
			return err
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.actions = append(f.actions, action); f.react != nil {
		f.react(action)
	}
	return err
}

func (f *fake) Tap(_ context.Context, at image.Point, hold time.Duration) error {
	if hold > 0 {
		return f.did("hold %v %v", at, hold)
	}
	return f.did("tap %v", at)
}

func (f *fake) Swipe(_ context.Context, s executor.Stroke) error {
	if s.Hold {
		return f.did("drag %v %v", s.From, s.To)
	}
	return f.did("swipe %v %v", s.From, s.To)
}

func (f *fake) CanType(_ context.Context, text string) error {
	if strings.Contains(text, "é") {
		return fmt.Errorf("cannot type %q", text)
	}
	return nil
}

func (f *fake) DoubleTap(_ context.Context, at image.Point) error { return f.did("double %v", at) }
func (f *fake) Type(_ context.Context, text string) error         { return f.did("type %s", text) }
func (f *fake) Clear(context.Context) error                       { return f.did("clear") }
func (f *fake) Press(_ context.Context, key screen.Key) error     { return f.did("press %s", key) }
func (f *fake) Open(_ context.Context, url string) error          { return f.did("open %s", url) }
func (f *fake) Close() error                                      { return nil }

func parsed(t testing.TB, source string) *flow.Flow {
	t.Helper()
	steps, err := flow.Parse("a.flow", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

func (f *fake) agent(t *testing.T, options Options) *Agent {
	t.Helper()
	f.shown = map[*image.RGBA][]screen.Element{}
	options.Looker, options.Observe = cmp.Or[Looker](options.Looker, f), func(event Event) { f.events = append(f.events, event) }
	options.Timeout = cmp.Or(options.Timeout, 2*time.Second)
	bot, err := New(t.Context(), cmp.Or[executor.Device](f.device, f), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = bot.Close() })
	return bot
}

func (f *fake) run(ctx context.Context, t *testing.T, options Options, source string) (*Result, error) {
	t.Helper()
	bot := f.agent(t, options)
	defer bot.Close()
	return bot.Run(ctx, parsed(t, source))
}

// passes runs a flow by pixels alone, and requires it to pass with exactly these actions.
func (f *fake) passes(t *testing.T, source string, actions ...string) *Result {
	t.Helper()
	result, err := f.run(t.Context(), t, Options{VisionOnly: true}, source)
	if err != nil || result.Status != Passed || !slices.Equal(f.actions, actions) {
		t.Fatalf("got %q and %v, want %q", f.actions, err, actions)
	}
	return result
}

// fails requires a flow to fail with these words, after exactly these actions.
func (f *fake) fails(t *testing.T, source, words string, actions ...string) {
	t.Helper()
	_, err := f.run(t.Context(), t, Options{}, source)
	if err == nil || !strings.Contains(err.Error(), words) || !slices.Equal(f.actions, actions) {
		t.Fatalf("got %q and %v, want %q and %q", f.actions, err, actions, words)
	}
}

func scenario(t *testing.T, name string, test func(*testing.T)) {
	t.Helper()
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

// changing shows one screen until a time has passed, and then another.
func changing(after time.Duration, first, then []screen.Element) *fake {
	began := time.Now()
	return &fake{show: func() []screen.Element {
		if time.Since(began) < after {
			return first
		}
		return then
	}}
}

func all(elements ...screen.Element) []screen.Element { return elements }
