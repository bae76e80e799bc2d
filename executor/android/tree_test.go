package android

import (
	"context"
	"errors"
	"image"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"mobagent/executor"
	"mobagent/internal/testphone"
	"mobagent/screen"
)

// node returns the node with an id.
func node(t *testing.T, tree *screen.Tree, id string) *screen.Node {
	t.Helper()
	for nodes := slices.Clone(tree.Roots); len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Children...) {
		if strings.HasSuffix(nodes[0].ResourceID, "/"+id) {
			return nodes[0]
		}
	}
	t.Fatalf("the tree has no %s", id)
	return nil
}

func dumps(phone *testphone.Phone) int {
	return len(slices.DeleteFunc(phone.State().Calls, func(call []string) bool { return call[0] != "uiautomator" }))
}

func TestTreeHasEmojiAndTheKeyboard(t *testing.T) {
	phone, device := open(t, testphone.Profile{})
	phone.Update(func(s *testphone.State) { s.Title = "ok 😀 <&>" })
	must(t, device.Tap(t.Context(), screen.Center(phone.Bounds("Title")), 0))
	tree, err := device.Tree(t.Context())
	must(t, err)
	if field := node(t, tree, "title"); field.Text != "ok 😀 <&>" || !field.Flags.Has(screen.Focused) || !tree.Keyboard {
		t.Errorf("got %+v, with the keyboard: %t", field, tree.Keyboard)
	}
}

func TestAFailedDumpNeverGivesAnOldTree(t *testing.T) {
	for _, profile := range []testphone.Profile{{}, {LosesTerminal: true}, {API: 23, LosesTerminal: true}} {
		phone, device := open(t, profile)
		for fault, words := range map[testphone.DumpFault]string{
			testphone.NeverIdle: "never stops moving", testphone.NoRoot: "no window", testphone.Taken: "another automation tool",
			"java.lang.IllegalArgumentException: Illegal character (d83d)": "Illegal character",
		} {
			phone.Update(func(s *testphone.State) { s.DumpFault = "" })
			_, err := device.Tree(t.Context())
			must(t, err)
			phone.Update(func(s *testphone.State) { s.DumpFault = fault })
			_, err = device.Tree(t.Context())
			wantError(t, err, false, words)
		}
		if phone.Files() > 0 {
			t.Errorf("%+v: a dump was left on the phone", profile)
		}
	}
}

func TestDumpsNeverOverlapAndAnAbandonedOneIsNotHandedOn(t *testing.T) {
	t.Parallel()
	phone, device := open(t, testphone.Profile{DumpDelay: 200 * time.Millisecond})
	ctx, cancel := context.WithCancel(t.Context())
	var callers sync.WaitGroup
	callers.Go(func() { _, _ = device.Tree(ctx) })
	eventually(t, func() bool { return dumps(phone) > 0 })
	cancel()

	phone.Update(func(s *testphone.State) { s.Title = "new" })
	trees, errs := make([]*screen.Tree, 2), make([]error, 2)
	for i := range trees {
		callers.Go(func() { trees[i], errs[i] = device.Tree(t.Context()) })
	}
	callers.Wait()
	must(t, errors.Join(errs...))
	for _, tree := range trees {
		if text := node(t, tree, "title").Text; text != "new" {
			t.Errorf("the field is %q", text)
		}
	}
	if overlaps := phone.State().Overlaps; overlaps > 0 {
		t.Errorf("%d dumps overlapped", overlaps)
	}
}

func TestCloseEndsADumpThatNeverAnswers(t *testing.T) {
	_, device := open(t, testphone.Profile{DumpDelay: time.Hour})
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := device.Tree(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	must(t, device.Close())
	_, err := device.Tree(t.Context())
	wantError(t, err, false, "closed")
}

func TestADumpThatNeverAnswersMeetsADeadline(t *testing.T) {
	t.Parallel()
	phone, device := open(t, testphone.Profile{})
	device.shell = impatient{device.shell, "uiautomator"}
	phone.Update(func(s *testphone.State) { s.HangAt = "uiautomator" })
	_, err := device.Tree(t.Context())
	wantError(t, err, false, "no answer")
}

func TestATreeThatLiesAcrossTheFrameIsRefused(t *testing.T) {
	for _, size := range []image.Point{small, turned(small)} {
		phone, device := open(t, testphone.Profile{Size: size})
		wantPicture(t, phone, device, 0)
		phone.Update(func(s *testphone.State) { s.Rotation = 1 })
		_, err := device.Tree(t.Context())
		wantIs(t, err, executor.ErrStaleFrame)
		wantPicture(t, phone, device, 0)
		_, err = device.Tree(t.Context())
		must(t, err)
	}
	dialog := &screen.Tree{Roots: []*screen.Node{{Bounds: image.Rect(50, 50, 300, 300)}}}
	upright := view{geometry: geometry{physical: small}, frame: small}
	if upright.turnedFrom(dialog, []byte(`<hierarchy rotation="2">`)) || !upright.turnedFrom(dialog, []byte(`<hierarchy rotation="3">`)) {
		t.Error("a dialog's rotation was misjudged")
	}
}
