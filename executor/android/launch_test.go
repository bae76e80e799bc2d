package android

import (
	"strings"
	"testing"

	"mobagent/internal/testphone"
)

func TestLaunch(t *testing.T) {
	for _, api := range []int{23, 34} {
		phone, device := open(t, testphone.Profile{API: api})
		phone.Update(func(s *testphone.State) { s.Title = "draft" })
		for _, test := range []struct {
			name       string
			fresh      bool
			app, title string
		}{
			{testphone.Settings, false, testphone.Settings, "draft"},
			{testphone.Notes, false, testphone.Notes, "draft"},
			{"notes", false, testphone.Notes, "draft"},
			{"Settings", false, testphone.Settings, "draft"},
			{"Notes", true, testphone.Notes, ""},
		} {
			must(t, device.Launch(t.Context(), test.name, test.fresh))
			if state := phone.State(); state.App != test.app || state.Title != test.title || state.AutoRotate {
				t.Errorf("API %d, %+v: in %s with %q, auto-rotate: %t", api, test, state.App, state.Title, state.AutoRotate)
			}
		}
		for _, absent := range []string{"org.example.absent", "Example", "'; wm size; '"} {
			wantError(t, device.Launch(t.Context(), absent, false), false, absent)
		}
	}
}

func TestOpen(t *testing.T) {
	phone, device := open(t, testphone.Profile{})
	const url = "https://example.org/?q=it's&Error=$(wm size)#top"
	must(t, device.Open(t.Context(), url))
	wantError(t, device.Open(t.Context(), "nobody:home"), false, "unable to resolve")
	wantError(t, device.Open(t.Context(), "--user 0"), false, "not a URL")
	wantError(t, device.Open(t.Context(), "https:"+strings.Repeat("x", 5000)), false, "limit")
	if got := phone.State().URL; got != url {
		t.Errorf("opened %q", got)
	}
}
