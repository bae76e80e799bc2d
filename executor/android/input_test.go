package android

import (
	"image"
	"slices"
	"testing"
	"time"

	"mobagent/executor"
	"mobagent/internal/testphone"
	"mobagent/screen"
)

func TestGestures(t *testing.T) {
	phone, device := open(t, testphone.Profile{})
	phone.Update(func(s *testphone.State) { s.InArchive = true })
	low, high := image.Pt(100, 700), image.Pt(100, 200)
	must(t, device.Tap(t.Context(), low, 3*time.Second))
	must(t, device.Swipe(t.Context(), executor.Stroke{From: low, To: high}))
	must(t, device.Swipe(t.Context(), executor.Stroke{From: high, To: low, Duration: time.Second, Hold: true}))
	must(t, device.DoubleTap(t.Context(), high))
	wantError(t, device.Tap(t.Context(), small, 0), false, "outside the 360x800 screen")

	state := phone.State()
	tap := testphone.Touch{Gesture: "tap", From: high, To: high}
	want := []testphone.Touch{
		{Gesture: "swipe", From: low, To: low, Duration: 3 * time.Second},
		{Gesture: "swipe", From: low, To: high, Duration: defaultSwipe},
		{Gesture: "draganddrop", From: high, To: low, Duration: time.Second},
		tap, tap,
	}
	if !slices.Equal(state.Touches, want) || state.Scroll != 500 || state.Opened != "Note 12" {
		t.Errorf("the phone got %+v, scrolled by %d and opened %q", state.Touches, state.Scroll, state.Opened)
	}
}

func TestADragThatAndroidLacksIsAnErrorDespiteExitZero(t *testing.T) {
	phone, device := open(t, testphone.Profile{API: 24})
	wantError(t, device.Swipe(t.Context(), executor.Stroke{To: image.Pt(9, 9), Hold: true}), false, "draganddrop", "version of Android")
	if touches := phone.State().Touches; len(touches) > 0 {
		t.Errorf("the phone got %v instead", touches)
	}
}

func TestKeys(t *testing.T) {
	phone, device := open(t, testphone.Profile{})
	for _, key := range append(slices.Clone(screen.Keys), "a", "7") {
		must(t, device.Press(t.Context(), key))
	}
	wantError(t, device.Press(t.Context(), "back; reboot"), false, "no key")

	want := []string{
		"BACK", "HOME", "APP_SWITCH", "MENU", "SEARCH", "POWER", "WAKEUP", "VOLUME_UP", "VOLUME_DOWN", "ENTER", "TAB", "SPACE", "DEL",
		"FORWARD_DEL", "ESCAPE", "DPAD_UP", "DPAD_DOWN", "DPAD_LEFT", "DPAD_RIGHT", "PAGE_UP", "PAGE_DOWN", "A", "7",
	}
	if got := phone.State().Keys; !slices.EqualFunc(got, want, func(got, want string) bool { return got == "KEYCODE_"+want }) {
		t.Errorf("the phone got %q", got)
	}
}

func TestRefusedInputStopsAtOnceAndNamesTheSetting(t *testing.T) {
	for _, api := range []int{23, 34} {
		phone, device := open(t, testphone.Profile{API: api, RefusesInput: true})
		wantPicture(t, phone, device, 0)
		sent := commandsOf(phone, func() {
			wantError(t, device.Tap(t.Context(), image.Pt(1, 1), 0), true, "USB debugging (Security Settings)")
		})
		if len(starting(sent, "input")) != 1 {
			t.Errorf("API %d: sent %q", api, sent)
		}
		wantError(t, device.Clear(t.Context()), true, "INJECT_EVENTS")
		wantError(t, device.CheckInput(t.Context()), true, "INJECT_EVENTS")
	}
}

func TestALongerPressReachesAGameThatMissesShortTaps(t *testing.T) {
	phone, device := open(t, testphone.Profile{ShortestPress: 50 * time.Millisecond})
	save := screen.Center(phone.Bounds("Save"))
	must(t, device.Tap(t.Context(), save, 0))
	if len(phone.State().Saved) > 0 {
		t.Fatal("the game noticed an instant tap")
	}
	device, err := Open(t.Context(), Options{Server: phone.Address, Press: 60 * time.Millisecond})
	must(t, err)
	must(t, device.Tap(t.Context(), save, 0))
	must(t, device.DoubleTap(t.Context(), save))
	must(t, device.Tap(t.Context(), save, time.Second))
	if state := phone.State(); len(state.Saved) != 3 || state.Touches[4].Duration != time.Second {
		t.Errorf("saved %d times after %v", len(state.Saved), state.Touches)
	}
}
