package planner

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mobagent/planner/llm"
	"mobagent/screen"
)

func TestListing(t *testing.T) {
	m := rows(screen.Element{Kind: screen.Input, Label: "Title", Text: "Tea", Flags: screen.Focused}, screen.Element{Kind: screen.Switch, Label: "Dark"},
		screen.Element{Kind: screen.Toolbar}, screen.Element{Kind: screen.Button, Text: "q", Key: true}, thing(screen.Text, "a\"\n[9] button"))
	want := `Screen of "shop.example":
[1] input "Title" holds "Tea" focused @50,6
[2] switch "Dark" unchecked @50,11
[5] text "a\" [9] button" @50,26`
	if got := Listing("", m); got != want {
		t.Error(got)
	}
}

func TestACrowdedScreenIsBoundedAndKeepsWhatTheGoalNames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		elements := make([]screen.Element, rapid.IntRange(1, 400).Draw(t, "count"))
		filler := strings.Repeat(rapid.SampledFrom([]string{"word ", "字"}).Draw(t, "word"), rapid.IntRange(0, 300).Draw(t, "length"))
		for i := range elements {
			elements[i] = thing(screen.Button, fmt.Sprint(filler, i))
		}
		elements[rapid.IntRange(0, len(elements)-1).Draw(t, "place")] = thing(screen.Text, "Lantern")
		listing := Listing("find the lantern", rows(elements...))
		if tokens := llm.EstimateTokens(listing); tokens > listingBudget+2*longestText || !strings.Contains(listing, `"Lantern"`) {
			t.Fatalf("%d tokens", tokens)
		}
	})
}
