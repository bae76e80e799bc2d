package screen_test

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mobagent/flow"
	"mobagent/screen"
)

// words is a line of OCR text centred on x,y, ten pixels a rune.
func words(text string, x, y int, changes ...func(*screen.Element)) screen.Element {
	half := 5 * len([]rune(text))
	bounds := image.Rect(x-half, y-10, x+half, y+10)
	e := screen.Element{Kind: screen.Text, Label: text, Text: text, Bounds: bounds, Sources: screen.FromOCR, Lines: []screen.Line{{Text: text, Bounds: bounds}}}
	for _, change := range changes {
		change(&e)
	}
	return e
}

func thing(kind screen.Kind, x, y, width, height int, changes ...func(*screen.Element)) screen.Element {
	e := screen.Element{Kind: kind, Bounds: image.Rect(x-width/2, y-height/2, x+width/2, y+height/2)}
	for _, change := range changes {
		change(&e)
	}
	return e
}

func block(lines ...screen.Element) screen.Element {
	e := lines[0]
	for _, line := range lines[1:] {
		e.Text += " " + line.Text
		e.Label, e.Bounds, e.Lines = e.Text, e.Bounds.Union(line.Bounds), append(e.Lines, line.Lines...)
	}
	return e
}

func button(e *screen.Element) { e.Kind, e.Bounds = screen.Button, e.Bounds.Inset(-10) }
func behind(e *screen.Element) { e.Behind = true }
func key(e *screen.Element)    { e.Key = true }
func exact(e *screen.Element)  { e.ExactText, e.Sources = true, screen.FromTree }

func flagged(flags screen.Flags) func(*screen.Element) {
	return func(e *screen.Element) { e.Flags = flags }
}
func colored(color string) func(*screen.Element) { return func(e *screen.Element) { e.Color = color } }
func icon(name string) func(*screen.Element) {
	return func(e *screen.Element) { e.Icon, e.Label = name, name }
}
func labelled(label string) func(*screen.Element) {
	return func(e *screen.Element) { e.Label, e.Sources = label, screen.FromTree }
}

func finder(purpose screen.Purpose, elements ...screen.Element) screen.Finder {
	return screen.Finder{Map: &screen.Map{Width: 720, Height: 1600, Elements: elements}, Purpose: purpose}
}

func one(t rapid.TB, f screen.Finder, text string) (screen.Match, error) {
	t.Helper()
	target, err := flow.ParseTarget(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return f.One(target)
}

// expectPlaces checks targets against "x,y", "none" or "several"; when reading, against the text.
func expectPlaces(t *testing.T, f screen.Finder, cases map[string]string) {
	t.Helper()
	for target, want := range cases {
		match, err := one(t, f, target)
		got := fmt.Sprintf("%d,%d", match.Point().X, match.Point().Y)
		if _, is := errors.AsType[*screen.NotFoundError](err); is {
			got = "none"
		} else if _, is := errors.AsType[*screen.AmbiguousError](err); is {
			got = "several"
		} else if f.Purpose == screen.ToRead {
			got = match.Text
		}
		if got != want {
			t.Errorf("%s: got %s, want %s (%v)", target, got, want, err)
		}
	}
}

func shop() screen.Finder {
	return finder(screen.ToAct,
		words("Rope", 100, 100), words("Buy", 600, 100, button, colored("green")),
		words("Lantern", 100, 160), words("Buy", 600, 160, button, colored("orange")),
		words("Map", 100, 220), words("Sold out", 600, 220),
		block(words("Compass", 100, 280), words("Finds it", 100, 316)), words("Buy", 600, 298, colored("green")),
	)
}

func TestRelationsAndAlternatives(t *testing.T) {
	expectPlaces(t, shop(), map[string]string{
		`"Buy"`:                                       "several",
		`"Buy" right-of "Lantern"`:                    "600,160",
		`"Buy" near "Lantern"`:                        "600,160",
		`"Buy" right-of "Compass"`:                    "600,298",
		`"Buy" right-of "Map"`:                        "none",
		`"Buy" near "Map"`:                            "none",
		`"Buy" left-of "Lantern"`:                     "none",
		`"Buy" right-of "Sword"`:                      "none",
		`"Buy" below "Sold out"`:                      "600,298",
		`"Buy" above "Sold out"`:                      "600,160",
		`"Buy" above "Sold out" nth 1`:                "600,100",
		`left-of ("Buy" nth 2)`:                       "100,160",
		`left-of "Buy"`:                               "several",
		`"Buy" nth 2`:                                 "600,160",
		`"Buy" nth 4`:                                 "none",
		`"Buy" color:orange`:                          "600,160",
		`"Buy" color:grey`:                            "none",
		`button right-of "Rope"`:                      "600,100",
		`"Sword" or "Map" or "Rope"`:                  "100,220",
		`"Finds it"`:                                  "100,316",
		`"Compass finds it"`:                          "100,298",
		`at:50%,80%`:                                  "360,1280",
		`at:100%,0`:                                   "719,0",
		`at:720,0`:                                    "none",
		`"Buy" right-of ("Sword" or contains "Rope")`: "600,100",
	})
}

func TestAGridKeepsItsColumns(t *testing.T) {
	expectPlaces(t, finder(screen.ToAct,
		words("Axe", 120, 100), words("Bow", 360, 100), words("Cape", 600, 100),
		words("Buy", 120, 200), words("Buy", 600, 200),
		words("Dagger", 100, 400), words("$5", 600, 400), words("Get", 600, 470),
	), map[string]string{`"Buy" below "Cape"`: "600,200", `"Buy" below "Bow"`: "none", `"Get" below "Dagger"`: "600,470"})
}

func TestWithinACard(t *testing.T) {
	expectPlaces(t, finder(screen.ToAct,
		thing(screen.List, 360, 300, 720, 600, labelled("Plans"), flagged(screen.Clickable)),
		words("Silver", 100, 50), words("Choose", 600, 100),
		thing(screen.Button, 360, 300, 700, 200), words("Gold", 100, 250), words("Choose", 600, 350), words("Choose", 600, 900),
	), map[string]string{`"Choose" within "Gold"`: "600,350", `"Choose" within "Silver"`: "none", `"Choose" within "Plans" nth 2`: "600,350"})
}

func TestPartsOfALine(t *testing.T) {
	uneven := words("I agree", 135, 300)
	uneven.Lines[0].Edges = []int{100, 104, 110, 122, 134, 146, 158, 170}
	expectPlaces(t, finder(screen.ToAct,
		words("Read the Terms", 170, 100), uneven, words("Level 17", 300, 500),
		block(words("See our privacy", 175, 700), words("policy here", 155, 730)),
	), map[string]string{
		`contains "terms"`: "215,100", `contains "agree"`: "140,300", `"Terms"`: "none", `contains "Level 1"`: "none",
		`/Level \d+/`: "300,500", `/\d+/`: "330,500", `/level/`: "none", `/level 17/i`: "300,500", `/^x*/`: "none",
		`contains "privacy policy"`: "215,700",
	})
}

func TestAParagraphAroundALink(t *testing.T) {
	paragraph := block(words("Delete", 130, 100), words("for good", 140, 130), words("today", 330, 130))
	paragraph.Text, paragraph.Label = "Delete your account for good today", ""
	link := words("your account", 230, 100, func(e *screen.Element) { e.Kind = screen.Link })
	expectPlaces(t, finder(screen.ToAct, paragraph, link), map[string]string{`contains "account"`: "255,100", `"Delete"`: "none"})
}

func TestOnlyOCRIsForgivenAndAnExactMatchWins(t *testing.T) {
	expectPlaces(t, finder(screen.ToAct,
		words("CIaim", 100, 100), words("Claim", 100, 200), words("PIay", 100, 300), words("HeIp", 100, 400, exact),
		words("Delete?", 100, 500), words("Delete", 100, 600),
	), map[string]string{`"Claim"`: "100,200", `"Claim" nth 1`: "100,100", `"Play"`: "100,300", `"Help"`: "none", `"Delete"`: "100,600"})
}

func TestIconsAndIDs(t *testing.T) {
	expectPlaces(t, finder(screen.ToAct,
		thing(screen.Icon, 50, 50, 40, 40, icon("settings")), thing(screen.Icon, 150, 50, 40, 40, icon("delete")),
		thing(screen.Icon, 250, 50, 40, 40, labelled("Close"), func(e *screen.Element) { e.ResourceID = "org.example:id/quit" }),
	), map[string]string{
		`icon:gear`: "50,50", `icon:x`: "250,50", `icon:back`: "none", `"Delete"`: "none", `"Close"`: "250,50",
		`"⚙"`: "50,50", `"+"`: "none", `id:quit`: "250,50", `id:org.example:id/quit`: "250,50", `id:uit`: "none",
	})
}

func TestOneThingListedTwiceIsNoAmbiguity(t *testing.T) {
	expectPlaces(t, finder(screen.ToAct,
		thing(screen.Button, 100, 100, 160, 60, labelled("Save"), flagged(screen.Disabled)), words("Save", 104, 100),
		thing(screen.Button, 360, 300, 720, 80, labelled("Row")), words("Row", 60, 300),
		thing(screen.Icon, 100, 1500, 40, 40, labelled("Home")), words("Home", 100, 1540),
		words("Sound", 100, 500), thing(screen.Switch, 600, 500, 60, 30, labelled("Sound")),
		words("Sign in", 360, 700), words("Sign in", 360, 900, button),
	), map[string]string{
		`"Save"`: "100,100", `"Save" enabled`: "none", `"Save" disabled`: "100,100", `"Row"`: "60,300",
		`"Home"`: "100,1500", `"Sound"`: "600,500", `switch right-of "Sound"`: "600,500", `"Sign in"`: "several", `button "Sign in"`: "360,900",
	})
}

func TestAGuessedCaptionDoesNotMoveATap(t *testing.T) {
	guessed := func(label string) func(*screen.Element) { return func(e *screen.Element) { e.Label = label } }
	expectPlaces(t, finder(screen.ToAct,
		words("Summer", 100, 100), thing(screen.Input, 100, 140, 200, 40, guessed("Summer")),
		words("Ticket", 100, 300), thing(screen.Checkbox, 600, 300, 30, 30, guessed("Ticket")),
		thing(screen.Checkbox, 40, 500, 30, 30, guessed("Pinned")), words("Pinned", 100, 500),
	), map[string]string{`"Summer"`: "100,100", `"Ticket"`: "100,300", `"Pinned"`: "40,500"})
}

func TestACaptionFindsTheToggleOnItsRow(t *testing.T) {
	expectPlaces(t, finder(screen.ToAct,
		words("Wi-Fi", 100, 100), thing(screen.Switch, 600, 100, 60, 30, flagged(screen.Checked)),
		words("About", 100, 150),
		words("Sync", 100, 200), thing(screen.Checkbox, 600, 200, 30, 30),
		words("Size", 40, 300), words("Big", 200, 300), thing(screen.Radio, 240, 300, 30, 30),
	), map[string]string{
		`"Wi-Fi" checked`: "600,100", `"Wi-Fi" unchecked`: "none", `"Sync" unchecked`: "600,200",
		`"About" checked`: "none", `"About" unchecked`: "none", `"Size" unchecked`: "none", `radio "Big"`: "240,300",
		`checkbox right-of "Sync"`: "600,200", `checkbox right-of "About"`: "none",
	})
}

func TestWhatIsInFrontWins(t *testing.T) {
	elements := []screen.Element{
		words("OK", 100, 100, behind), words("Play", 100, 200, behind), words("OK", 300, 800),
		words("Go", 300, 900), words("Go", 600, 1500, key), words("5", 300, 1300, key),
	}
	expectPlaces(t, finder(screen.ToAct, elements...), map[string]string{`"OK"`: "300,800", `"Play"`: "none", `"Go"`: "300,900", `"5"`: "300,1300"})
	expectPlaces(t, finder(screen.ToSee, elements...), map[string]string{`"Play"`: "none", `"5"`: "none"})
	expectPlaces(t, finder(screen.ToRuleOut, elements...), map[string]string{`"Play"`: "100,200", `"5"`: "none"})
}

func TestFieldsByLabelPlaceholderOrCaption(t *testing.T) {
	expectPlaces(t, finder(screen.ToType,
		words("Email", 60, 100), thing(screen.Input, 360, 150, 680, 50),
		words("Password", 70, 200), thing(screen.Input, 360, 250, 680, 50),
		words("Age", 50, 400), thing(screen.Input, 400, 400, 400, 50),
		thing(screen.Input, 360, 500, 680, 50, labelled("Search")), words("Search", 360, 600, button),
		words("Your name", 360, 900), words("Send", 360, 1000, button, exact),
	), map[string]string{
		`"Email"`: "360,150", `"Password"`: "360,250", `"Age"`: "400,400", `"Search"`: "360,500",
		`"Your name"`: "360,900", `"Send"`: "none", `input nth 2`: "360,250", `below "Email"`: "360,150",
	})
}

func TestReading(t *testing.T) {
	expectPlaces(t, finder(screen.ToRead,
		words("Coins", 100, 100), thing(screen.Icon, 160, 100, 20, 20, icon("star")), words("1,250", 220, 100), words("3/25", 600, 100),
		words("Gems: 7 Lives: 3", 100, 200), words("Shop", 600, 200), words("Keys spent 4", 100, 300), block(words("Score", 100, 400), words("-40", 100, 425)),
	), map[string]string{
		`right-of "Coins"`: "1,250", `/(\d+)\/25/`: "3", `right-of "Gems"`: "7", `right-of "Keys"`: "none",
		`right-of contains "Gems"`: "7", `below "Score"`: "-40", `contains "spent"`: "Keys spent 4",
	})
}

func TestErrorsSayWhatToDo(t *testing.T) {
	dialog := finder(screen.ToAct, words("Play", 100, 200, behind), thing(screen.Icon, 50, 50, 40, 40, icon("close")))
	for _, c := range []struct {
		f            screen.Finder
		target, want string
	}{
		{shop(), `"Buy"`, "3 elements match\n  \"Buy\" right-of \"Rope\", \"Buy\" right-of \"Lantern\", text \"Buy\"\n  Name one of these, or add `nth 1`."},
		{shop(), `"Lanterne"`, `Nearest labels: "Lantern", `},
		{shop(), `"Buy" right-of "Roep"`, `"Roep" is not on the screen. Nearest labels: "Rope"`},
		{shop(), `"Buy" color:red`, `"Buy" is on the screen (3×), but not as "Buy" color:red`},
		{dialog, `"Play"`, "behind a dialog"},
		{dialog, `"Close"`, "icon:close"},
	} {
		if _, err := one(t, c.f, c.target); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.target, err, c.want)
		}
	}
}

func TestEachSuggestionMeansItsMatchAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var elements []screen.Element
		for cell := range 12 {
			if text := rapid.SampledFrom([]string{"", "Buy", "Buy", "Rope", `Say "hi"`, "Axe"}).Draw(t, "text"); text != "" {
				elements = append(elements, words(text, 120+cell%3*240, 100+cell/3*60))
			}
		}
		f := finder(screen.ToAct, elements...)
		_, err := one(t, f, `"Buy"`)
		ambiguous, is := errors.AsType[*screen.AmbiguousError](err)
		if buys := len(slices.DeleteFunc(slices.Clone(elements), func(e screen.Element) bool { return e.Text != "Buy" })); is != (buys > 1) {
			t.Fatalf("%d matches gave %v", buys, err)
		} else if !is {
			return
		}
		for i, suggestion := range ambiguous.Suggestions() {
			if match, err := one(t, f, suggestion); err != nil || match.Point() != ambiguous.Matches[i].Point() {
				t.Fatalf("%s gave %v, %v", suggestion, match.Point(), err)
			}
		}
	})
}
