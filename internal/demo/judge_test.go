package demo

import (
	"slices"
	"strings"
	"testing"
)

func TestJudge(t *testing.T) {
	for complaint, spoil := range map[string]func(*State){
		"":                         func(*State) {},
		`tap 3 was on "stray"`:     func(s *State) { s.Taps = slices.Insert(s.Taps, 2, "stray") },
		`on "Buy Rope" instead of`: func(s *State) { s.Taps[5] = "Buy Rope" },
		"one too many":             func(s *State) { s.Taps = append(s.Taps, "Fly home") },
		`"Play" was never tapped`:  func(s *State) { s.Taps = nil },
		`named "AAda"`:             func(s *State) { s.Name = "AAda" },
		"the captain owns":         func(s *State) { s.Owned = s.Owned[:1] },
		`read "415" coins`:         func(s *State) { s.Coins = 475 },
		"music":                    func(s *State) { s.Music = true },
		"never left":               func(s *State) { s.Sailed = false },
	} {
		state := State{Name: "Ada", Coins: 415, Owned: []string{"Lantern", "Compass"}, Sailed: true, Taps: slices.Clone(rightTaps)}
		spoil(&state)
		err := state.Judge(map[string]string{"coins": "415"})
		if (err == nil) != (complaint == "") || err != nil && !strings.Contains(err.Error(), complaint) {
			t.Errorf("got %v, want %q", err, complaint)
		}
	}
}
