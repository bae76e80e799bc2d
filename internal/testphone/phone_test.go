package testphone_test

import (
	"compress/gzip"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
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

func TestTheAdbCommandCanPushAndInstall(t *testing.T) {
	phone := testphone.Start(t, testphone.Profile{API: 23})
	apk := filepath.Join(t.TempDir(), "game.apk")
	if err := os.WriteFile(apk, testphone.APK("org.example.game"), 0o600); err != nil {
		t.Fatal(err)
	}
	stdout, stderr, _ := adb(t, phone, "install", apk)
	if installed := phone.State().Installed; !slices.Equal(installed, []string{"org.example.game"}) {
		t.Errorf("installed %q: %s%s", installed, stdout, stderr)
	}
}

// Each row is a line for `adb shell`, and a pattern of its stdout, stderr and exit code, with bars between.
func TestItAnswersAsAndroidIsReportedTo(t *testing.T) {
	for name, test := range map[string]struct {
		profile testphone.Profile
		setUp   func(*testphone.State)
		answers [][2]string
	}{
		"Android 6": {profile: testphone.Profile{API: 23}, answers: [][2]string{
			{"wm size; cmd", `^Physical size: 720x1600\r\n.*not found\r\n\|\|0$`},
		}},
		"Android 7": {testphone.Profiles["android7"], func(s *testphone.State) { s.App, s.Title = testphone.Notes, "😀" }, [][2]string{
			{"uiautomator dump", `^\|.*Illegal character \(d83d\)\n\|0$`},
			{"dumpsys activity activities", `mFocusedActivity`},
			{"dumpsys window displays", `cur=720x1280 app=720x1280\n\|\|0$`},
			{"input draganddrop 1 1 2 2", `Unknown command.*\|0$`},
			{"gzip", `not found\n\|127$`},
			{"kill -9 $$", `\|137$`},
		}},
		"Android 11": {testphone.Profiles["android11"], func(s *testphone.State) { s.App, s.Title = testphone.Notes, "a\x01b" }, [][2]string{
			{"wm size", `Override size: 720x1560`},
			{"input keycombination 113 29", `Unknown command: keycombination.*\|0$`},
			{"uiautomator dump; cat /sdcard/window_dump.xml", `^UI hierchary dumped to: .*index="2" text="a\.b"`},
			{"am start -n a.b/.C", `\|Error type 3.*\|0$`},
			{"am broadcast -a ADB_INPUT_B64 --es msg", `IllegalArgumentException`},
			{"am broadcast -a ADB_CLEAR_TEXT", `Broadcast completed: result=0`},
			{"monkey -p a.b 1; settings get system accelerometer_rotation", `monkey aborted.\n1\n`},
			{"input motionevent DOWN 99 440; input motionevent UP 99 440; uiautomator dump /a; cat /a", `text="Saved"`},
		}},
		"Android 15": {testphone.Profiles["android15"], func(s *testphone.State) { s.Asleep, s.Locked, s.DumpFault = true, true, testphone.NeverIdle }, [][2]string{
			{"dumpsys activity activities", `topResumedActivity=.*/\.Launcher} t7}`},
			{"dumpsys power", `getWakefulnessLocked\(\)=Dozing`},
			{"dumpsys window", `KeyguardStateMonitor\s+mIsShowing=true.*SCREEN_STATE_OFF`},
			{"uiautomator dump", `^\|ERROR: could not get idle state.\n\|0$`},
		}},
		"foldable": {profile: testphone.Profiles["foldable"], answers: [][2]string{
			{"screencap -p >/dev/null", `^\|\[Warning\] Multiple displays.*\|0$`},
			{"cmd display get-displays", `state OFF.*state ON`},
		}},
		"Xiaomi": {profile: testphone.Profiles["xiaomi"], answers: [][2]string{{"input tap 1 1", `INJECT_EVENTS.*\|255$`}}},
	} {
		t.Run(name, func(t *testing.T) {
			phone := testphone.Start(t, test.profile)
			if test.setUp != nil {
				phone.Update(test.setUp)
			}
			for _, answer := range test.answers {
				stdout, stderr, code := adb(t, phone, "shell", answer[0])
				if got := fmt.Sprintf("%s|%s|%d", stdout, stderr, code); !regexp.MustCompile("(?s)" + answer[1]).MatchString(got) {
					t.Errorf("%s gave %.400q", answer[0], got)
				}
			}
		})
	}
}

func TestItsShortcutGivesWhatTheShellWould(t *testing.T) {
	phone := testphone.Start(t, testphone.Profile{Foldable: true})
	unzip := func(line string) string {
		compressed, _, _ := adb(t, phone, "exec-out", line)
		reader, err := gzip.NewReader(strings.NewReader(compressed))
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		plain, _ := io.ReadAll(reader)
		return string(plain)
	}
	plain := unzip("screencap 2>/dev/null | gzip -1")
	if unzip("true; screencap 2>/dev/null | gzip -1") != plain {
		t.Error("the captures differ")
	}
	if merged, _, _ := adb(t, phone, "exec-out", "screencap"); !strings.HasSuffix(merged, plain) || len(merged)-len(plain) != 347 {
		t.Errorf("the warning has %d bytes", len(merged)-len(plain))
	}
}
