package doctor

import (
	"context"
	"errors"
	"strings"
	"testing"
)

// want checks that the findings hold one for a check, with this status and these words.
func want(t *testing.T, findings []Finding, check string, status Status, words string) {
	t.Helper()
	for _, f := range findings {
		if f.Check == check && f.Status == status && strings.Contains(f.Detail+"\n"+f.Remedy, words) {
			return
		}
	}
	t.Errorf("no %s is %s with %q in %+v", check, status, words, findings)
}

type fixed []Finding

func (f fixed) Examine(context.Context) []Finding { return f }

func TestFindingsComeInOrderWithTheirRemedies(t *testing.T) {
	findings := Run(t.Context(), []Check{
		fixed{ok("first", "fine")},
		fixed{problem("2nd", Missing, errors.New("absent\n  Get it\n  or not")), problem("3rd", Missing, errors.New("gone; buy one"))},
	})
	var text strings.Builder
	if err := Print(&text, findings); err != nil {
		t.Fatal(err)
	}
	const want = `ok       first  fine
missing  2nd    absent
                Get it
                or not
missing  3rd    gone
                buy one
`
	if text.String() != want {
		t.Errorf("got\n%s", text.String())
	}
	if !Healthy(findings) || Healthy(append(findings, Finding{Status: Failed})) {
		t.Error("only a failure is unhealthy")
	}
}
