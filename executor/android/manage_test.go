package android

import (
	"slices"
	"testing"

	"mobagent/internal/testphone"
)

func TestStopKeepsWhatClearDataDeletes(t *testing.T) {
	phone, device := open(t, testphone.Profile{HasADBKeyboard: true})
	phone.Update(func(s *testphone.State) { s.Title, s.Saved = "draft", []string{"kept"} })
	must(t, device.Stop(t.Context(), "Notes"))
	if state := phone.State(); state.App != testphone.Launcher || state.Title != "" || len(state.Saved) != 1 {
		t.Errorf("after stop: %+v", state)
	}
	for _, absent := range []string{"org.example.note", "org.example", "Example", "'; pm clear org.example.notes; '", ""} {
		wantError(t, device.Stop(t.Context(), absent), false, "no app")
		wantError(t, device.ClearData(t.Context(), absent), false, "no app")
	}
	wantError(t, device.ClearData(t.Context(), "Notes"), false, "`clear-data "+testphone.Notes+"`")
	// No launcher shows a keyboard.
	for _, pkg := range []string{adbKeyboardApp, testphone.Notes} {
		must(t, device.ClearData(t.Context(), pkg))
	}
	if state := phone.State(); len(state.Saved) > 0 || !slices.Equal(state.Cleared, []string{adbKeyboardApp, testphone.Notes}) {
		t.Errorf("cleared %q, leaving %q", state.Cleared, state.Saved)
	}
}

func TestAWordInAKnownAppsPackageIsNotItsName(t *testing.T) {
	if found, err := matchApp([]app{{pkg: "com.spotify.music"}}, "Music"); err == nil {
		t.Errorf("Music is %s", found.pkg)
	}
}
