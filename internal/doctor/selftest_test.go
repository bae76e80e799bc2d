package doctor

import (
	"image"
	"slices"
	"strings"
	"testing"

	"mobagent/executor/android"
	"mobagent/internal/testphone"
)

func TestTheSelfTestChangesNothingAndQuotesNothing(t *testing.T) {
	phone := testphone.Start(t, testphone.Profile{Size: image.Pt(360, 800), SerialNumber: "R5CX99", LacksGzip: true, HasADBKeyboard: true})
	phone.Update(func(s *testphone.State) { s.App, s.Title, s.Focused = testphone.Notes, "ada@example.org", true })
	check := phoneCheck{android.Options{Server: phone.Address, Serial: phone.Serial}}
	findings := check.Examine(t.Context())
	want(t, findings, "display", OK, "panel 360x800")
	want(t, findings, "capture raw", OK, "1153 kB")
	want(t, findings, "capture gzip", Missing, "gzip")
	want(t, findings, "capture png", OK, "in transfer")
	want(t, findings, "tree", OK, "7 nodes")
	want(t, findings, "dumpsys", OK, "")
	want(t, findings, "battery", OK, "29.5")

	var text strings.Builder
	if err := Print(&text, Report("1.0", phone.Serial, findings)); err != nil {
		t.Fatal(err)
	}
	for _, private := range []string{"ada@", "New note", testphone.Notes, "R5CX99"} {
		if strings.Contains(text.String(), private) {
			t.Errorf("%q is in\n%s", private, &text)
		}
	}
	state := phone.State()
	if len(state.Touches) > 0 || !slices.Equal(state.Keys, []string{"KEYCODE_UNKNOWN"}) || state.ADBKeyboardEnabled || phone.Files() > 0 {
		t.Errorf("the phone was changed: %+v", state)
	}

	phone.Update(func(s *testphone.State) { s.Terse = true })
	want(t, check.Examine(t.Context()), "dumpsys", Missing, "which windows are secure")
}

func TestAReportHidesTheSerialAndTheHomeFolder(t *testing.T) {
	t.Setenv("HOME", "/home/ada")
	for serial, shown := range map[string]string{
		"R5CX12345AB": "…5AB", "192.168.7.20:5555": "…555", "emulator-5554": "emulator-5554", "127.0.0.1:5555": "127.0.0.1:5555",
	} {
		report := Report("1.0", serial, []Finding{{Detail: "device " + serial, Remedy: "see /home/ada/.cache"}})
		if !strings.HasPrefix(report[0].Detail, "1.0 on ") || report[1].Detail != "device "+shown || report[1].Remedy != "see ~/.cache" {
			t.Errorf("got %+v", report)
		}
	}
}
