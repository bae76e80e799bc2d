package android

import (
	"strings"
	"testing"

	"mobagent/internal/testphone"
)

func TestClearEmptiesBothSidesOfTheCaret(t *testing.T) {
	for _, profile := range []testphone.Profile{
		{}, {API: 30}, {API: 31, IgnoresModifiers: true}, {Terse: true}, {API: 30, Terse: true}, {API: 31, IgnoresModifiers: true, Terse: true},
	} {
		phone, device := open(t, profile)
		fill(phone, "gardenhose")
		must(t, device.Clear(t.Context()))
		must(t, device.Type(t.Context(), "rake"))
		wantTitle(t, phone, "rake")
	}
}

func TestClearEmptiesALongField(t *testing.T) {
	long := strings.Repeat("long ", 300)
	phone, device := open(t, testphone.Profile{})
	fill(phone, long)
	must(t, device.Clear(t.Context()))
	wantTitle(t, phone, "")

	// Without select-all, a full batch of keys goes out, or more if the tree or the typing calls for it.
	phone, device = open(t, testphone.Profile{API: 23, Terse: true})
	fill(phone, long[:blindLength])
	must(t, device.Clear(t.Context()))
	wantTitle(t, phone, "")
	fill(phone, long)
	_, err := device.Tree(t.Context())
	must(t, err)
	must(t, device.Clear(t.Context()))
	wantTitle(t, phone, "")
	must(t, device.Type(t.Context(), long+long))
	must(t, device.Clear(t.Context()))
	wantTitle(t, phone, "")
}

func TestClearGoesOnWhileTheCaretShowsThatTextIsLeft(t *testing.T) {
	phone, device := open(t, testphone.Profile{IgnoresModifiers: true})
	fill(phone, strings.Repeat("long ", 300))
	must(t, device.Clear(t.Context()))
	wantTitle(t, phone, "")
}

func TestClearSendsNoBackspaceThatCouldReachTheBoxBefore(t *testing.T) {
	for api, wants := range map[int]map[string]int{34: {"": 0, "gardenhose": 1}, 30: {"": 0, "gardenhose": len("garde")}} {
		phone, device := open(t, testphone.Profile{API: api})
		for text, want := range wants {
			fill(phone, text)
			phone.Update(func(s *testphone.State) { s.Keys = nil })
			must(t, device.Clear(t.Context()))
			if wantTitle(t, phone, ""); len(starting(phone.State().Keys, "KEYCODE_DEL")) != want {
				t.Errorf("API %d: %q took %d backspaces", api, text, len(starting(phone.State().Keys, "KEYCODE_DEL")))
			}
		}
	}
}
