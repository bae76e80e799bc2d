package android

import (
	"testing"
	"time"

	"mobagent/internal/testphone"
	"mobagent/screen"
)

func TestHideKeyboardWaitsForItAndNeverLeavesTheScreen(t *testing.T) {
	t.Parallel()
	phone, device := open(t, testphone.Profile{KeyboardDelay: 700 * time.Millisecond})
	must(t, device.HideKeyboard(t.Context()))
	must(t, device.Tap(t.Context(), screen.Center(phone.Bounds("Title")), 0))
	must(t, device.HideKeyboard(t.Context()))
	must(t, device.HideKeyboard(t.Context()))
	if state := phone.State(); state.App != testphone.Notes || state.KeyboardShown() || len(state.Keys) != 1 {
		t.Errorf("in %s after %q, with the keyboard shown: %t", state.App, state.Keys, state.KeyboardShown())
	}
}

func TestParseKeyboardShown(t *testing.T) {
	for dump, want := range map[string]bool{
		"mInputShown=true\nmIsInputViewShown=true":  true,
		"mInputShown=true\nmIsInputViewShown=false": false,
		"mInputShown=false\nmIsInputViewShown=true": false,
		"mInputShown=true\nmImeWindowVis=0x1":       false,
		"mImeWindowVis=3":                           true,
		"mInputShown=true":                          true,
		"Can't find service: input_method":          false,
	} {
		if parseKeyboardShown(dump) != want {
			t.Errorf("%q is not %t", dump, want)
		}
	}
}
