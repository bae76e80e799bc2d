package flow

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// canonical has every step and target, as the printer writes them.
const canonical = `tags smoke shop-2
launch org.example.notes
launch "Play Store" fresh
stop Notes
clear-data org.example.notes
grant camera, android.permission.RECORD_AUDIO, ${more} to "Play Store"
install "builds/my app.apk"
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
wait ${pause}ms
press ${key} times ${n}
tap "Buy" nth ${i} or at:${x}%,${y} offset 0,${dy} timeout ${t}
tap xpath:"//li[@id='a']"
scroll-to "Footer"
open https://example.com new-tab
select "France" in "Country"
fire change on css:.size
on-dialog accept "Ada"
on-dialog dismiss
switch-tab 2
clear cookies
read attribute href of "Docs" as link
read count of "Buy" as n
read all css:.name as names
read text of css:main as t
read text below "Total" as t
do "dismiss any offers" as answer max 5
set n = (${a} + 1,250) * -2 - (3 - count ${names}) / 1.2K
append "milk", ${n} + 1 to items
append name=${row.First name}, "Unit price"=2.5 to out/prices.csv
screenshot
screenshot "a b.png" full
expect screen home.png tolerance 0.5%
expect not ${coins} >= 100
expect ${a} contains "b"
expect url:"/done" timeout 3s
whenever "Daily bonus"
  tap "Claim"
end
if app:org.example.notes
  include lib/login.flow
else if not "Play" timeout 1s
  fail "no game"
else
  try
    reload
  else
    forward
  end
end
repeat until "Victory" max 20
  repeat ${n}
    continue
  end
  for row in people.csv max 3
    break
  end
  for name in ${names}, "Bob"
  end
end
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
		"no-break spaces": strings.ReplaceAll(canonical, " ", "\u00a0"),
		"comments":        "# \xe9\n\n" + strings.ReplaceAll(canonical, "\n", " # it's a \"note\n\t"),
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
		`back`:                              `press back`,
		`scroll to "End"`:                   `scroll-to "End"`,
		`SET ${n} TO ${n}+1`:                `set n = ${n} + 1`,
		`set n 5`:                           `set n = 5`,
		`set n=${a}/2/${b}`:                 `set n = ${a} / 2 / ${b}`,
		`expect ${a}≥“5”`:                   `expect ${a} >= "5"`,
		`expect "${a}"=-1.5 # why`:          `expect ${a} == -1.5`,
		`expect "a" near css:a>b`:           `expect "a" near css:"a>b"`,
		`expect ${label} or /a/`:            `expect "${label}" or /a/`,
		`append "a" "b" to /tmp/a.CSV`:      `append "a", "b" to "/tmp/a.CSV"`,
		`read count "a" as ${n}`:            `read count of "a" as n`,
		"REPEAT 1,000 Times\nEnd Repeat":    "repeat 1000\nend",
		"# Tags: A, b\nback":                "tags a b\npress back",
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
		`tpa "Play"`:                           "did you mean `tap`?",
		`click "Play"`:                         "did you mean `tap`?",
		`zzz`:                                  "the steps are ",
		`tap Play`:                             `a label needs quotes: write "Play"`,
		`tap`:                                  "expected a target",
		`tap "Play`:                            "never closed",
		`tap ""`:                               "names nothing",
		`tap "a" rigth-of "b"`:                 "did you mean `right-of`?",
		`tap "a" nth 0`:                        "a number from 1",
		`tap "a" times 1 times 2`:              "given twice",
		`tap "a" color:mauve`:                  "one of red",
		`tap icon:serach`:                      "did you mean `search`?",
		`tap icn:back`:                         "did you mean `icon:`?",
		`tap /(/`:                              "missing closing )",
		`tap at:150%,1`:                        "off the screen",
		`tap at:5`:                             "expected X,Y",
		`if "Bonus"`:                           "never closed",
		`else`:                                 "inside an `if` or a `try`",
		`end`:                                  "closes nothing",
		`break`:                                "inside a `repeat`",
		`while "A"`:                            "did you mean `repeat while`?",
		"repeat untli \"A\"\nend":              "did you mean `until`?",
		"if coins > 5\nend":                    "written ${coins}",
		"for row in people\nend":               "ends in .csv",
		`set n = n + 1`:                        "write a variable as ${n}",
		`set n = 1 +`:                          "but the line ends",
		`set n = 5ms`:                          "not one number",
		`expect ${a} > 1 timeout 1s`:           "nothing to wait for",
		`expect "a" tolerance 1%`:              "with a picture",
		`append 100,200 to a.csv`:              "one value or several",
		`append a=1, 2 to a.csv`:               "or of none",
		`append 1 to a.flow`:                   "must end in .csv",
		`screenshot a.flow`:                    "must end in .png",
		`include ${name}.flow`:                 "cannot have a variable",
		`set n = ` + strings.Repeat("(", 1000): "at most 32 values",
		`wait 5`:                               "such as 500ms",
		`wait "Saved"`:                         "`expect` it",
		`press backk`:                          "did you mean `back`?",
		`swipe sideways`:                       "a direction",
		`drag "A"`:                             "`to`",
		`read "A"`:                             "as NAME",
		`expect? "A"`:                          "cannot be optional",
		"tap \"caf\xe9\"":                      "save the flow as UTF-8",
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

func TestBlocksAreChecked(t *testing.T) {
	for source, want := range map[string]string{
		"repeat 2\nwhenever \"A\"\nbreak\nend\nend":  "a.flow:3: `break` belongs inside",
		"try\nelse\nelse\nend":                       "a.flow:3: the `try` of line 1 has an `else` already",
		"if \"A\"\nrepeat 2\nelse\nend\nend":         "a.flow:3: `else` belongs inside an `if` or a `try`, and the `repeat` of line 2",
		strings.Repeat("try\n", 1_000_000):           "a.flow:65: blocks and includes lie more than 64 deep",
		"if Bonus\n  tap \"Claim\"\nelse\nback\nend": "a.flow:1: a label needs quotes",
	} {
		_, err := Parse("a.flow", []byte(source))
		if err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.40q: got %v, want only %q", source, err, want)
		}
	}
}

// examples has a step of each form that is no block.
var examples = []string{
	`tap "Play"`, `double-tap "Map"`, `long-press "Note" for 2s`, `right-click "File"`, `hover "Menu"`,
	`swipe left on "Card"`, `scroll down until "About"`, `scroll-to "Footer"`, `drag "A" to "B"`, `press back`, `press right for 2s`, `wait 2s`,
	`type "Milk" into "Title" enter`, `hide-keyboard`, `focus "Email"`, `select "France" in "Country"`,
	`fire change on css:#size`, `on-dialog accept "an answer"`, `on-dialog dismiss`,
	`launch Settings`, `open https://example.org`, `open https://example.org new-tab`, `forward`, `reload`,
	`clear cookies`, `clear cache`, `clear storage`, `switch-tab 1`, `close-tab`,
	`expect "Saved"`, `expect not "Error"`, `expect ${coins} >= 100`, `read right-of "Coins" as coins`, `read app as a`,
	`read url as u`, `read title as t`, `read dialog as d`, `read count of "Buy" as n`, `read all css:.name as names`,
	`read text of css:article as t`, `read html of css:form as h`, `read attribute href of "Docs" as link`,
	`set total = ${total} + 1`, `append "milk" to items`, `append name="Ada", score=${n} to scores.csv`,
	`screenshot`, `screenshot page.png full`, `expect screen home.png`,
}

func TestEachFormOfStepParses(t *testing.T) {
	for _, example := range examples {
		if _, err := ParseStep(example); err != nil {
			t.Errorf("%s: %v", example, err)
		}
	}
}

// withoutPositions is the flow's steps, wherever they were written.
func withoutPositions(f *Flow) []Step {
	for step := range Walk(f.Steps) {
		step.Pos = Pos{}
	}
	return f.Steps
}

// roundTrips returns why the flow's two printed forms do not give it back.
func roundTrips(f *Flow) error {
	asJSON, err := f.MarshalJSON()
	if err != nil {
		return err
	}
	for _, text := range []string{f.String(), string(asJSON)} {
		again, err := Parse("a.flow", []byte(text))
		if err != nil || !reflect.DeepEqual(withoutPositions(again), withoutPositions(f)) || !slices.Equal(again.Tags, f.Tags) {
			return fmt.Errorf("%s\ngave %v, %w", text, again, err)
		}
	}
	return nil
}

func FuzzParse(f *testing.F) {
	for line := range strings.Lines(canonical) {
		f.Add([]byte(line))
	}
	f.Add([]byte(canonical))
	f.Add([]byte(`{"steps":[{"verb":"repeat","times":2,"steps":[{"verb":"tap","target":{"by":"label","value":"A"}}]}]}`))
	f.Fuzz(func(t *testing.T, source []byte) {
		// A long line may pass the limit once it is printed with all its spaces and escapes.
		if parsed, err := Parse("a.flow", source); err == nil && len(source) < MaxLineBytes/4 {
			if err := roundTrips(parsed); err != nil {
				t.Fatalf("%q: %v", source, err)
			}
		}
	})
}

// newStep reads one line, which may be the first of a block.
func newStep(line string) (*Step, error) {
	p := newParser(line)
	step := p.step()
	return &step, p.err
}
