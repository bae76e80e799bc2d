package screen_test

import (
	"strings"
	"testing"

	"mobagent/screen"
)

func TestAScrapOfAWrappedSentenceIsNoLabel(t *testing.T) {
	wrapped := func(first, second string, y int) screen.Element {
		return block(words(first, 100, y), words(second, 100, y+30))
	}
	shouted, broken := wrapped("REMOVE", "ALL", 500), wrapped("Play", "online", 600)
	exact(&shouted)
	shouted.Kind = screen.Button
	report := wrapped("Status", "OK", 800)
	exact(&report)
	exact(&broken)
	broken.Text = "Play\nonline"
	f := finder(screen.ToAct,
		wrapped("Delete", "account", 100), words("Go", 600, 100), wrapped("Your work was not", "saved.", 200),
		wrapped("apple", "pear", 300), wrapped("Email", "ada@example.org", 400), shouted, broken, wrapped("Well done!", "Next", 700),
		report, wrapped("NOT", "SENT", 900),
	)
	expectPlaces(t, f, map[string]string{
		`"Delete"`: "none", `"Saved"`: "none", `"Remove"`: "none", `"Sent"`: "none", `"OK"`: "100,830",
		`"Delete account"`: "100,115", `contains "Delete"`: "100,100", `"Go" right-of "Delete"`: "600,100", `"Your work was not"`: "100,200",
		`"pear"`: "100,330", `"Email"`: "100,400", `"Play"`: "100,600", `"Next"`: "100,730",
	})
	if _, err := one(t, f, `"Delete"`); err == nil || !strings.Contains(err.Error(), `Nearest labels: "Delete account"`) {
		t.Errorf("got %v", err)
	}
}
