package farm

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSelectorsMatchWholeValues(t *testing.T) {
	labels := Labels{"model": "Pixel 7", "android": "14"}
	for terms, want := range map[string]bool{
		"": true, "Model=pixel_7": true, "android=13 | 14": true, "model=Pixel 7,android=14": true,
		"model=Pixel": false, "android=1": false, "model=Pixel 7,android=15": false, "sim=yes": false, "model=*": false,
	} {
		selector, err := ParseSelector(strings.FieldsFunc(terms, func(r rune) bool { return r == ',' })...)
		if err != nil || selector.Matches(labels) != want {
			t.Errorf("%q: %v, want %t", terms, err, want)
		}
	}
	for _, term := range []string{"android", "=14", "android=", "android=14|", "a b=c", "a=b\nc=d", "a=" + strings.Repeat("x", maxSelector)} {
		if _, err := ParseSelector(term); err == nil {
			t.Errorf("%q was taken", term)
		}
	}
}

func TestSelectorsThatMeanTheSameShareAQueue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		terms := rapid.SliceOfN(rapid.StringMatching(`[a-c]=[a-c*.>é]{1,3}(\|[a-c])?`), 0, 4).Draw(t, "terms")
		respelt := slices.Concat(rapid.Permutation(terms).Draw(t, "order"), terms)
		for i := range respelt {
			respelt[i] = " " + strings.ToUpper(respelt[i])
		}
		one, err := ParseSelector(terms...)
		other, fault := ParseSelector(respelt...)
		if err != nil || fault != nil || one.token() != other.token() {
			t.Fatal(one, other, err, fault)
		}
	})
}

func FuzzSelector(f *testing.F) {
	f.Add("model=Pixel 7|x", "android=15")
	f.Fuzz(func(t *testing.T, a, b string) {
		parseToken(a)
		selector, err := ParseSelector(a, b)
		if err != nil {
			return
		}
		if back, valid := parseToken(selector.token()); !valid || !slices.Equal(back, selector) || strings.ContainsAny(selector.token(), ".*> ") {
			t.Fatalf("%q came back as %q", selector, back)
		}
	})
}
