package flow

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"golang.org/x/text/width"
)

const (
	// maxDigits is beyond any idle game's fortune that is still written in digits.
	maxDigits = 60
	// decimals is where a division is rounded.
	decimals = 10
)

var (
	// amountSyntax has a sign, a unit, a sign, digits with separators, a multiplier and a unit.
	amountSyntax = lazily(`^([-+]?)(\p{Sc}|[x×]|) ?([-+]?)(\.?\d(?:[\d.,' ]*\d)?) ?([kKMBT万萬億亿]?) ?(\p{Sc}|[%x×]|)$`)
	multipliers  = map[string]int64{"": 1, "k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "T": 1e12, "万": 1e4, "萬": 1e4, "億": 1e8, "亿": 1e8}
	plainSigns   = strings.NewReplacer("−", "-", "–", "-", "’", "'")
	// twoWays is a thousand and more in much of Europe, and a little over one elsewhere.
	twoWays = regexp.MustCompile(`^-?[1-9]\d{0,2}\.\d{3}$`)
	// spellings holds the ways to write digits, each with its whole part and its fraction. The first that fits counts.
	spellings = []*regexp.Regexp{
		regexp.MustCompile(`^(\d*)(?:\.(\d+))?$`),
		regexp.MustCompile(`^([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$`),
		regexp.MustCompile(`^(\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$`),
		regexp.MustCompile(`^([1-9]\d{0,2}(?:[ ']\d{3})+)(?:[.,](\d+))?$`),
	}
	separators = strings.NewReplacer(",", "", ".", "", " ", "", "'", "")
)

// ParseNumber reads an amount as screens show it: 1,250, 1 250, 1.2K, 3,5, $4.99, 80% or x3.
// What could be read in two ways, or holds more than one number, is an error.
func ParseNumber(text string) (*big.Rat, error) { return parseNumber(text, false) }

func amountParts(text string) []string {
	if len(text) > 4*maxDigits {
		return nil
	}
	return amountSyntax().FindStringSubmatch(plainSigns.Replace(width.Fold.String(strings.Join(strings.Fields(text), " "))))
}

// amountUnit reports whether a text is meant as an amount, which one with a leading zero is not.
func amountUnit(text string) (unit string, isAmount bool) {
	parts := amountParts(text)
	if parts == nil || len(parts[4]) > 1 && parts[4][0] == '0' && parts[4][1] >= '0' {
		return "", false
	}
	_, err := parseNumber(text, true)
	return parts[2] + parts[6], err == nil
}

// parseNumber takes a point for a decimal point if the number is a flow's own.
func parseNumber(text string, own bool) (*big.Rat, error) {
	parts := amountParts(text)
	if parts == nil || parts[1] != "" && parts[3] != "" {
		return nil, notANumber(text)
	}
	digits, multiplier := parts[4], parts[5]
	if !own && multiplier == "" && twoWays.MatchString(digits) {
		whole, fraction, _ := strings.Cut(digits, ".")
		return nil, fmt.Errorf("%q is ambiguous: its point may mark thousands or decimals\n"+
			"  Give it as %s%s or as %s0. From a screen, `read` each side of the point with a pattern and join them with `set`", text, whole, fraction, digits)
	}
	for _, spelling := range spellings {
		if found := spelling.FindStringSubmatch(digits); found != nil {
			n, _ := new(big.Rat).SetString(parts[1] + parts[3] + "0" + separators.Replace(found[1]) + "." + found[2] + "0")
			return n.Mul(n, big.NewRat(multipliers[multiplier], 1)), nil
		}
	}
	return nil, notANumber(text)
}

func notANumber(text string) error {
	return fmt.Errorf("%s is not one number; to take a number out of a text, `read` it with a pattern such as /(\\d+) coins/", token{text: text})
}

// formatNumber writes what ParseNumber reads back.
func formatNumber(n *big.Rat) (string, error) {
	text := strings.TrimSuffix(strings.TrimRight(n.FloatString(decimals), "0"), ".")
	switch {
	case len(text) > maxDigits:
		return "", fmt.Errorf("the result has more than %d digits", maxDigits)
	case twoWays.MatchString(text):
		return text + "0", nil
	case text == "-0":
		return "0", nil
	}
	return text, nil
}
