package flow

import (
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNumbersAsScreensShowThem(t *testing.T) {
	for text, want := range map[string]string{
		"1,250": "1250", "1.2K": "1200", "1,2 k": "1200", "3.5M": "3500000", "1.250K": "1250", "2万": "20000", "１２０": "120",
		"1\u00a0250,5": "1250.5", "1’250": "1250", "1.250,50 €": "1250.5", "1.250.000": "1250000", "12,34,567": "1234567",
		"-$4.99": "-4.99", "$−5": "-5", "+7": "7", "80%": "80", "x3": "3", "007": "7", ".5": "0.5", "0.125": "0.125", "0,125": "0.125",
		"3,5": "3.5", "1234.567": "1234.567",
		"1.250": "ambiguous", "€12.500": "ambiguous",
		"": "not one", "12/25": "not one", "1:30": "not one", "5m": "not one", "57O": "not one", "1,2,3": "not one", "1 5": "not one",
		"1.2.3": "not one", "3 million": "not one", "1e9": "not one", "--5": "not one", strings.Repeat("9", 1000): "not one",
	} {
		n, err := ParseNumber(text)
		if exact, isNumber := new(big.Rat).SetString(want); isNumber && (err != nil || n.Cmp(exact) != 0) || !isNumber && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%.20s: got %v, %v; want %s", text, n, err, want)
		}
	}
}

func TestResultsAreReadBackExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := big.NewRat(rapid.Int64Range(-2e6, 2e6).Draw(t, "thousandths"), 1000)
		text, err := formatNumber(n)
		if again, fault := ParseNumber(text); err != nil || fault != nil || again.Cmp(n) != 0 {
			t.Fatalf("%s was written as %q, and read as %v, %v", n, text, again, fault)
		}
	})
}

func FuzzParseNumber(f *testing.F) {
	for _, seed := range []string{"1,250", "-$1.2K", "1 250,5 €", ".5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if n, err := ParseNumber(text); err == nil && n.Sign() < 0 && !strings.ContainsAny(text, "-−–－") {
			t.Fatalf("%q gave %s", text, n)
		}
	})
}
