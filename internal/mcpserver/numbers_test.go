package mcpserver

import (
	"slices"
	"testing"

	"mobagent/flow"
)

var numbersIn = map[string][]int{
	"tap [5]": {5}, "TAP? #12": {12}, "tap 5 times 3": {5}, "tap element 5": {5}, "drag [1] to 2": {1, 2}, "tap [5]\r\nwait 1s": {5},
	`type "into [1] on 2 " into 3 enter`: {3}, "swipe left on [4] by 40%": {4}, `tap "Buy" right-of [7] nth 2`: {7}, "read [3] as n": {3},
	`tap "[5]"`: nil, "tap \"a\" # on 5": nil, "expect 5 > 3": nil, "press 5": nil, "for n in 1, 2\nwait 1s\nend": nil,
}

func TestNumbersAreFoundOnlyWhereATargetStands(t *testing.T) {
	for text, want := range numbersIn {
		steps, err := parseSteps(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		var got []int
		for _, r := range referencesIn(&steps[0]) {
			got = append(got, r.number)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
	for _, text := range []string{"repeat 2\ntap [5]\nend", "tap 50,80", "tap 5.5", "tap [5"} {
		if _, err := parseSteps(text); err == nil {
			t.Errorf("%s passed", text)
		}
	}
}

func FuzzParseSteps(f *testing.F) {
	for text := range numbersIn {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		steps, err := parseSteps(text)
		if err != nil {
			return
		}
		for i, plain := range withoutNumbers(&flow.Flow{Steps: steps}).Steps {
			if plain.Verb != steps[i].Verb || len(referencesIn(&plain)) > 0 {
				t.Fatalf("%q is checked as %s", text, plain)
			}
		}
	})
}
