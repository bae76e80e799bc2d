package android

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"mobagent/executor"
	"mobagent/internal/testphone"
	"mobagent/screen"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// small keeps frames cheap.
var small = image.Pt(360, 800)

// open starts a phone that shows Notes, and opens it.
func open(t *testing.T, profile testphone.Profile) (*testphone.Phone, *Device) {
	t.Helper()
	if profile.Size == (image.Point{}) {
		profile.Size = small
	}
	phone := testphone.Start(t, profile)
	phone.Update(func(s *testphone.State) { s.App = testphone.Notes })
	return phone, connect(t, phone)
}

func connect(t *testing.T, phone *testphone.Phone) *Device {
	t.Helper()
	device, err := Open(t.Context(), Options{Server: phone.Address, Serial: phone.Serial})
	must(t, err)
	t.Cleanup(func() { _ = device.Close() })
	return device
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantError checks an error's words, and whether it says that the device cannot be used.
func wantError(t *testing.T, err error, isUnavailable bool, words ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", words)
	}
	if errors.Is(err, executor.ErrUnavailable) != isUnavailable {
		t.Errorf("%v: unavailable is %t", err, !isUnavailable)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q lacks %q", err, word)
		}
	}
}

// commandsOf returns the lines that the phone was sent while do ran.
func commandsOf(phone *testphone.Phone, do func()) []string {
	before := len(phone.State().Commands)
	do()
	return phone.State().Commands[before:]
}

func TestAStepTakesOneCommandToLookAndOneToAct(t *testing.T) {
	phone, device := open(t, testphone.Profile{})
	got := commandsOf(phone, func() {
		_, err := device.Capture(t.Context())
		must(t, err)
		must(t, device.Tap(t.Context(), image.Pt(10, 20), 0))
		_, err = device.Capture(t.Context())
		must(t, err)
	})
	if want := []string{"screencap", "input tap 10 20", "screencap"}; !slices.Equal(got, want) {
		t.Errorf("sent %q", got)
	}
}

func TestEveryVersionOfAndroidSavesANote(t *testing.T) {
	for _, api := range []int{23, 24, 28, 30, 35} {
		phone := testphone.Start(t, testphone.Profile{API: api, Size: small})
		phone.Update(func(s *testphone.State) { s.Title = "old" })
		device, ctx := connect(t, phone), t.Context()

		must(t, device.Launch(ctx, "Notes", false))
		tree, err := device.Tree(ctx)
		must(t, err)
		must(t, device.Tap(ctx, screen.Center(node(t, tree, "title").Bounds), 0))
		must(t, device.Clear(ctx))
		must(t, device.Type(ctx, "Milk & eggs"))
		must(t, device.HideKeyboard(ctx))
		must(t, device.Tap(ctx, screen.Center(node(t, tree, "save").Bounds), 0))

		state := phone.State()
		if !slices.Equal(state.Saved, []string{"Milk & eggs"}) || state.KeyboardShown() || state.AutoRotate {
			t.Errorf("API %d: %+v", api, state)
		}
		if tree.App != testphone.Notes || tree.Activity != ".Main" {
			t.Errorf("API %d: the tree is of %s/%s", api, tree.App, tree.Activity)
		}
	}
}
