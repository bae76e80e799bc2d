package android

import (
	"bytes"
	"context"
	"image"
	"testing"

	"mobagent/executor"
	"mobagent/executor/android/adb"
	"mobagent/internal/testphone"
	"mobagent/screen"
)

func TestNoTouchIsSentToAScreenThatChangedShapeSinceItsFrame(t *testing.T) {
	for name, change := range map[string]func(*testphone.State){
		"turned":  func(s *testphone.State) { s.Rotation = 1 },
		"folded":  func(s *testphone.State) { s.Folded = true },
		"resized": func(s *testphone.State) { s.Override, s.CapturesPanel = image.Pt(270, 600), true },
	} {
		phone, device := open(t, testphone.Profile{Foldable: name == "folded"})
		wantPicture(t, phone, device, 0)
		at := screen.Center(phone.Bounds("Save"))
		phone.Update(change)
		wantIs(t, device.Tap(t.Context(), at, 0), executor.ErrStaleFrame)
		wantIs(t, device.DoubleTap(t.Context(), at), executor.ErrStaleFrame)
		wantIs(t, device.Swipe(t.Context(), executor.Stroke{From: at}), executor.ErrStaleFrame)

		wantPicture(t, phone, device, 0)
		tree, err := device.Tree(t.Context())
		must(t, err)
		must(t, device.Tap(t.Context(), screen.Center(node(t, tree, "save").Bounds), 0))
		if state := phone.State(); len(state.Touches) != 1 || len(state.Saved) != 1 {
			t.Errorf("%s: saved %q after %v", name, state.Saved, state.Touches)
		}
	}
}

// misreporting gives the display a size that it does not have.
type misreporting struct{ Shell }

func (s misreporting) Run(ctx context.Context, command adb.Command) (adb.Result, error) {
	result, err := s.Shell.Run(ctx, command)
	result.Stdout = bytes.ReplaceAll(result.Stdout, []byte("cur="), []byte("cur=1080x2400 "))
	return result, err
}

func TestASizeThatCapturesContradictIsIgnored(t *testing.T) {
	phone, device := open(t, testphone.Profile{})
	device.shell = misreporting{device.shell}
	must(t, device.Tap(t.Context(), screen.Center(phone.Bounds("Save")), 0))
	if sent := commandsOf(phone, func() { must(t, device.Tap(t.Context(), image.Pt(1, 1), 0)) }); len(sent) != 1 || len(phone.State().Saved) != 1 {
		t.Errorf("sent %q, and saved %q", sent, phone.State().Saved)
	}
}

func TestAPhoneThatNeverGaveAFrameIsTouchedByItsTree(t *testing.T) {
	for rotation := range 2 {
		phone, device := open(t, testphone.Profile{RefusesCapture: true})
		phone.Update(func(s *testphone.State) { s.Secure, s.Rotation = true, rotation })
		tree, err := device.Tree(t.Context())
		must(t, err)
		must(t, device.Tap(t.Context(), screen.Center(node(t, tree, "save").Bounds), 0))
		if len(phone.State().Saved) != 1 {
			t.Errorf("rotation %d: the tap missed", rotation)
		}
	}
}
