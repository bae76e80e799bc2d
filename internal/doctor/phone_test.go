package doctor

import (
	"image"
	"testing"

	"mobagent/executor/android"
	"mobagent/internal/testphone"
)

func TestEachAttachedPhoneIsExplained(t *testing.T) {
	server := testphone.StartServer(t)
	check := phoneCheck{android.Options{Server: server.Address}}
	want(t, check.Examine(t.Context()), "device", Missing, "USB debugging")

	good := server.Attach(t, testphone.Profile{HasADBKeyboard: true})
	findings := check.Examine(t.Context())
	want(t, findings, "device", OK, good.Serial+", Android 14")
	want(t, findings, "screen", OK, "720x1600")
	want(t, findings, "input", OK, "")
	want(t, findings, "typing", OK, "ADBKeyboard")
	if state := good.State(); len(state.Touches) > 0 || state.App != testphone.Launcher || state.ADBKeyboardEnabled {
		t.Errorf("the phone was changed: %+v", state)
	}

	server.Attach(t, testphone.Profile{Unauthorized: true})
	server.Attach(t, testphone.Profile{RefusesInput: true})
	server.Attach(t, testphone.Profile{}).Unplug()
	findings = check.Examine(t.Context())
	want(t, findings, "device", Failed, "Allow USB debugging")
	want(t, findings, "device", Failed, "offline")
	want(t, findings, "input", Failed, "Security Settings")
	want(t, findings, "typing", Missing, "Install ADBKeyboard")
}

func TestANamedPhoneIsExaminedMoreClosely(t *testing.T) {
	phone := testphone.Start(t, testphone.Profile{Size: image.Pt(360, 800)})
	check := phoneCheck{android.Options{Server: phone.Address, Serial: phone.Serial}}
	want(t, check.Examine(t.Context()), "tree", OK, "")

	phone.Update(func(s *testphone.State) { s.Secure, s.DumpFault = true, testphone.Taken })
	findings := check.Examine(t.Context())
	want(t, findings, "screen", Missing, "forbids captures")
	want(t, findings, "tree", Missing, "another automation tool")
	phone.Update(func(s *testphone.State) { s.Locked = true })
	want(t, check.Examine(t.Context()), "screen", Failed, "locked")
	phone.Update(func(s *testphone.State) { s.Asleep = true })
	want(t, check.Examine(t.Context()), "screen", Failed, "is off")

	check.options.Serial = "absent"
	want(t, check.Examine(t.Context()), "device", Failed, "not found")
}

func TestWithoutAdb(t *testing.T) {
	check := phoneCheck{android.Options{Server: testphone.NewServer(t).Address}}
	for _, name := range []string{"PATH", "HOME", "ANDROID_HOME", "ANDROID_SDK_ROOT"} {
		t.Setenv(name, t.TempDir())
	}
	want(t, check.Examine(t.Context()), "adb", Missing, "apt install adb")
}
