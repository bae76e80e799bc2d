package flow

import (
	"fmt"
	"strings"
	"testing"
)

func TestArithmeticAndComparisons(t *testing.T) {
	values := map[string]string{"coins": "1,250", "gems": "1.2K", "odd": "1.250", "name": " Ada  King", "list": "a\nb\n", "sum": "1 + 1", "none": ""}
	for source, want := range map[string]string{
		`1 + 2 * 3 - 4 / 8`: "6.5", `(1 + 2) * -3`: "-9", `10 - 3 - 2`: "5", `0.1 + 0.2`: "0.3", `1 / 3`: "0.3333333333", `-7 % 3`: "2",
		`floor (7 / 2) + round 2.5`: "6", `${coins} - ${gems}`: "50", `count ${list}`: "2", `${coins}`: "1,250", `${sum}`: "1 + 1", `1.125`: "1.1250",
		`${coins} > ${gems}`: "true", `${coins} >= 1250`: "true", `${coins} < 999`: "false", `${coins} == "1250"`: "true", `${gems} != 1,200`: "false",
		`${name} == "ada king"`: "true", `${name} != "Ada"`: "true", `${name} contains "KING"`: "true", `${none} == ""`: "true",
		`"007" == "7"`: "false", `"007" == 7`: "true", `"$5" == "€5"`: "false", `"$5.00" == "5"`: "true", `${odd} == "1.250"`: "true",
		`1 / 0`: "divides by zero", `${sum} + 1`: "not one number", `${name} != 5`: "not one number", `${none} < 5`: "not one number",
		`${odd} > 2`: "ambiguous", `${odd} != "1250"`: "ambiguous", `${name} contains ${none}`: "prove nothing",
		`9T * 9T * 9T * 9T * 9T`: "more than 60 digits",
	} {
		var written Expr
		if err := written.UnmarshalText([]byte(source)); err != nil {
			t.Fatal(err)
		}
		step, err := Step{Value: &written}.Fill(values)
		var got any
		if err == nil && written.level() == 0 {
			got, err = step.Value.Holds()
		} else if err == nil {
			got, err = step.Value.Eval()
		}
		if err == nil && fmt.Sprint(got) != want || err != nil && (len(want) < 9 || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v, %v; want %s", source, got, err, want)
		}
	}
}
