package android

import (
	"context"
	"errors"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"mobagent/executor"
	"mobagent/executor/android/adb"
	"mobagent/internal/testphone"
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

func starting(lines []string, prefix string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.HasPrefix(line, prefix) })
}

func wantIs(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

// eventually waits for something that another goroutine brings about.
func eventually(t *testing.T, done func() bool) {
	t.Helper()
	if yes, _ := await(t.Context(), time.Now().Add(time.Minute), func() (bool, error) { return done(), nil }); !yes {
		t.Error("waited in vain")
	}
}

func TestALookIsOneCommandAndATapIsOneMoreThanItsCheck(t *testing.T) {
	for terse, want := range map[bool][]string{
		false: {"screencap", "dumpsys window displays", "input tap 10 20", "dumpsys window displays", "input tap 10 20"},
		true:  {"screencap", "dumpsys window displays", "input tap 10 20", "input tap 10 20"},
	} {
		phone, device := open(t, testphone.Profile{Terse: terse})
		got := commandsOf(phone, func() {
			wantPicture(t, phone, device, 0)
			must(t, device.Tap(t.Context(), image.Pt(10, 20), 0))
			must(t, device.Tap(t.Context(), image.Pt(10, 20), 0))
		})
		if !slices.Equal(got, want) {
			t.Errorf("sent %q", got)
		}
	}
}

// buffering is a transport of the user's own, which knows nothing of Command.Read or Push.
type buffering struct{ shell Shell }

func (s buffering) Run(ctx context.Context, command adb.Command) (adb.Result, error) {
	command.Read = nil
	return s.shell.Run(ctx, command)
}

func TestAnotherTransportNeedsOnlyRun(t *testing.T) {
	phone, direct := open(t, testphone.Profile{})
	device, err := New(t.Context(), "mine", buffering{direct.shell})
	must(t, err)
	wantPicture(t, phone, device, 0)
	wantError(t, device.Install(t.Context(), "a.apk"), false, "cannot copy files")
	phone.Unplug()
	_, err = device.Capture(t.Context())
	wantError(t, err, true, "mine", "offline")
}
