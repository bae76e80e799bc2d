package flow

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// canonical has every step and target, as the printer writes them.
const canonical = `launch org.example.notes
launch "Play Store" fresh
open https://example.com/a?b=1#c
tap "New note"
double-tap contains "Level"
long-press /Level \d+\/9/i for 3s times 50 offset 0,-40
right-click image:coin.png
hover css:"ul > li:nth-child(2)"
type "Milk \"oat\"\n" into "Title" enter
type "${name}"
tap id:save or at:50%,80.5%
tap "Buy" right-of "Lantern" nth 1
tap button "Contribute" color:blue enabled within ("Card" nth 2)
tap? "Not now" or icon:close timeout 0s
tap checkbox right-of "Wi-Fi"
swipe left on "Card" by 40% for 200ms
swipe from at:10,10 to at:90%,10
drag "A" to "B"
scroll down until "About"
press back times 2
hide-keyboard
expect "Saved" timeout 30s
expect not "Error"
read right-of "Coins" as coins
read /(\d+)\/25/ as n
read app as a
wait 500ms
`

func printed(t *testing.T, source string) string {
	t.Helper()
	parsed, err := Parse("a.flow", []byte(source))
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return parsed.String()
}

func TestFlowsReadAlikeHoweverTheyWereSaved(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(canonical)
	if err != nil {
		t.Fatal(err)
	}
	for name, source := range map[string]string{
		"clean": canonical, "BOM": "\ufeff" + canonical, "UTF-16": utf16,
		"CRLF": strings.ReplaceAll(canonical, "\n", "\r\n"), "CR": strings.ReplaceAll(canonical, "\n", "\r"),
		"comments": "# \xe9\n\n" + strings.ReplaceAll(canonical, "\n", " # it's a \"note\n\t"),
	} {
		if got := printed(t, source); got != canonical {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestOtherSpellings(t *testing.T) {
	for source, want := range map[string]string{
		"TAP\u00a0“Don’t ask” Right-Of „Ja“ COLOR:Grey": `tap "Don’t ask" color:gray right-of "Ja"`,
		`tap 'Don't ask'`:                   `tap "Don't ask"`,
		`tap"Room #1”`:                      `tap "Room #1"`,
		`tap css:#a:not(.b) offset 1, 2px`:  `tap css:"#a:not(.b)" offset 1,2`,
		`tap ${label}`:                      `tap "${label}"`,
		`type "C:\dir" enter into id:path`:  `type "C:\\dir" into id:path enter`,
		`launch Play Store`:                 `launch "Play Store"`,
		`scroll until "End"`:                `scroll down until "End"`,
		`press Esc`:                         `press escape`,
		`tap "a" near ("b")`:                `tap "a" near "b"`,
		`drag from "A" to "B" timeout 1.5s`: `drag "A" to "B" timeout 1.5s`,
	} {
		if got := printed(t, source); got != want+"\n" {
			t.Errorf("%s: got %s", source, got)
		}
	}
}

func TestErrorsNameTheLineAndTheRemedy(t *testing.T) {
	for source, want := range map[string]string{
		`tpa "Play"`:              "did you mean `tap`?",
		`click "Play"`:            "did you mean `tap`?",
		`zzz`:                     "the steps are ",
		`tap Play`:                `a label needs quotes: write "Play"`,
		`tap`:                     "expected a target",
		`tap "Play`:               "never closed",
		`tap ""`:                  "names nothing",
		`tap "a" rigth-of "b"`:    "did you mean `right-of`?",
		`tap "a" nth 0`:           "a number from 1",
		`tap "a" times ${n}`:      "a variable stands only for text",
		`tap "a" times 1 times 2`: "given twice",
		`tap "a" color:mauve`:     "one of red",
		`tap icon:serach`:         "did you mean `search`?",
		`tap icn:back`:            "did you mean `icon:`?",
		`tap /(/`:                 "missing closing )",
		`tap at:150%,1`:           "off the screen",
		`tap at:5`:                "expected X,Y",
		`wait 5`:                  "such as 500ms",
		`wait "Saved"`:            "`expect` it",
		`press backk`:             "did you mean `back`?",
		`swipe sideways`:          "a direction",
		`drag "A"`:                "`to`",
		`read "A"`:                "as NAME",
		`expect? "A"`:             "cannot be optional",
		`if "Bonus"`:              "no blocks",
		`do "dismiss any offers"`: "language model",
		"tap \"caf\xe9\"":         "save the flow as UTF-8",
		`tap "a"` + strings.Repeat(` near ("b"`, 100): "at most 32 targets",
		`type "` + strings.Repeat("a", MaxLineBytes):  "longer than 16 KB",
	} {
		_, err := Parse("a.flow", []byte("wait 1s\n\n"+source))
		if err == nil || !strings.HasPrefix(err.Error(), "a.flow:3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", source, err, want)
		}
	}
}

func TestWholeFilesAreRefused(t *testing.T) {
	for source, want := range map[string]string{"# nothing\n": "no steps", strings.Repeat("\n", MaxBytes+1): "larger than 8 MB"} {
		if _, err := Parse("a.flow", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Parse("a.flow", []byte(strings.Repeat("zzz\n", 100))); err == nil || strings.Count(err.Error(), "a.flow:") != maxErrors {
		t.Errorf("got %v, want the first %d faults", err, maxErrors)
	}
}

func TestParseTargetTakesPlainWordsForALabel(t *testing.T) {
	for text, want := range map[string]string{
		`Sign in`: `"Sign in"`, `Don't ask`: `"Don't ask"`, `icon:back`: `icon:back`,
		`"Sign in`: "", `icon:nonesuch`: "", `Buy right-of Rope`: "", ``: "",
	} {
		if target, err := ParseTarget(text); target.String() != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %s, %v", text, target, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for line := range strings.Lines(canonical) {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		parsed, err := Parse("a.flow", source)
		if err != nil {
			return
		}
		for _, step := range parsed.Steps {
			again, err := parseLine(step.String())
			if step.Pos = (Pos{}); len(step.String()) <= MaxLineBytes && (err != nil || !reflect.DeepEqual(*again, step)) {
				t.Fatalf("%q was printed as %q, which gave %v, %v", source, step, again, err)
			}
		}
	})
}
