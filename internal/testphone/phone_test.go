package testphone_test

import (
	"errors"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"testing"

	"mobagent/internal/testphone"
)

// adb runs Google's own client, so that the phone is not judged only by ours.
func adb(t *testing.T, phone *testphone.Phone, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "adb", args...)
	command.Env = append(append(os.Environ(), phone.Env()...), "ANDROID_SERIAL="+phone.Serial)
	var out, errOut strings.Builder
	command.Stdout, command.Stderr = &out, &errOut
	var exit *exec.ExitError
	if err := command.Run(); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	return out.String(), errOut.String(), command.ProcessState.ExitCode()
}

func TestTheAdbCommandCanUseIt(t *testing.T) {
	phone := testphone.Start(t, testphone.Profile{})

	if listing, _, _ := adb(t, phone, "devices", "-l"); !strings.Contains(listing, "model:Test_Phone") {
		t.Errorf("adb devices: %s", listing)
	}
	stdout, stderr, code := adb(t, phone, "shell", "wm size & getprop ro.build.version.sdk >&2; wait; ls")
	if stdout != "Physical size: 720x1600\n" || !strings.HasPrefix(stderr, "34\n") || !strings.Contains(stderr, "not found") || code != 127 {
		t.Errorf("adb shell gave %q, %q and exit code %d", stdout, stderr, code)
	}
	capture, _, _ := adb(t, phone, "exec-out", "screencap", "-p")
	if picture, err := png.Decode(strings.NewReader(capture)); err != nil || picture.Bounds() != phone.Picture().Rect {
		t.Errorf("the capture is not the screen: %v", err)
	}
}

func TestItHasAndroidsPitfalls(t *testing.T) {
	phone := testphone.Start(t, testphone.Profile{})
	phone.Update(func(s *testphone.State) { s.App, s.Focused = testphone.Notes, true })

	adb(t, phone, "shell", `input text 20%sale lost; input text é`)
	if got := phone.State().Title; got != "20 ale" {
		t.Errorf("the field holds %q", got)
	}
	if stdout, _, _ := adb(t, phone, "shell", "uiautomator dump /dev/tty"); stdout != "UI hierchary dumped to: /dev/tty\n" {
		t.Errorf("without a terminal, the dump gave %q", stdout)
	}
	if stdout, _, code := adb(t, phone, "shell", "am start -W -n com.android.settings/.Settings$Home"); code != 0 || !strings.Contains(stdout, "Error type 3") {
		t.Errorf("an unquoted component gave %q and exit code %d", stdout, code)
	}
}
