package fleet

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestParseSelection(t *testing.T) {
	for selection, want := range map[string][]string{"all": nil, " ALL": nil, "b, a,b,": {"b", "a"}, "10.0.0.7:5555": {"10.0.0.7:5555"}} {
		if got, err := parseSelection(selection); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q, %v", selection, got, err)
		}
	}
	for _, selection := range []string{"", " , ", "a,all"} {
		if _, err := parseSelection(selection); !errors.Is(err, ErrSelection) {
			t.Errorf("%q: got %v", selection, err)
		}
	}
}

// An empty serial would open whichever phone is the only one.
func FuzzParseSelection(f *testing.F) {
	f.Add("a, b,,a")
	f.Fuzz(func(t *testing.T, selection string) {
		serials, _ := parseSelection(selection)
		if slices.Contains(serials, "") || len(slices.Compact(slices.Sorted(slices.Values(serials)))) != len(serials) || len(strings.Join(serials, ",")) > len(selection) {
			t.Errorf("got %q", serials)
		}
	})
}
