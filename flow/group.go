package flow

import (
	"regexp"
	"slices"

	"mobagent/screen"
)

// A Group is a set of steps that a model can be offered or denied as one.
type Group string

// The groups. Blocks, `include`, `do` and `fail` are in none.
const (
	Gestures    Group = "gestures"
	Forms       Group = "forms"
	Navigation  Group = "navigation"
	Reading     Group = "reading"
	Storage     Group = "storage"
	Screenshots Group = "screenshots"
)

// Groups lists the groups.
var Groups = []Group{Gestures, Forms, Navigation, Reading, Storage, Screenshots}

var groupVerbs = map[Group][]Verb{
	Gestures:    {Tap, DoubleTap, LongPress, RightClick, Hover, Swipe, Scroll, ScrollTo, Drag, Press, Wait},
	Forms:       {Type, HideKeyboard, Focus, Select, Fire, OnDialog},
	Navigation:  {Launch, Open, Forward, Reload, Clear, SwitchTab, CloseTab},
	Reading:     {Read, Expect},
	Storage:     {Set, Append},
	Screenshots: {Screenshot},
}

// Examples has a step of each form. Parse one to learn its group, and what it needs.
var Examples = []string{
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

// Group returns the step's group, or nothing.
func (s *Step) Group() Group {
	if s.Subject == Screen && s.Verb == Expect {
		return Screenshots
	}
	for group, verbs := range groupVerbs {
		if slices.Contains(verbs, s.Verb) {
			return group
		}
	}
	return ""
}

// NeedsBrowser reports whether the step, or one of its targets, works only on a web page.
func (s *Step) NeedsBrowser() bool {
	return s.NewTab || s.Full || s.Verb == Press && s.scalar("for") != "" || s.hasTarget(screen.ByCSS, screen.ByXPath) ||
		slices.Contains([]Verb{RightClick, Hover, Forward, Reload, Clear, Focus, Fire, SwitchTab, CloseTab, OnDialog}, s.Verb) ||
		slices.Contains([]Subject{URL, Title, Dialog, WholeText, HTML, Attribute}, s.Subject)
}

var remoteAddress = regexp.MustCompile(`^(?i:https?)://`)

// TouchesFile reports whether the step may read or write a file of this computer.
// An `open` may, unless its address starts with http:// or https://.
func (s *Step) TouchesFile() bool {
	return s.File != "" || s.hasTarget(screen.ByImage) || s.Verb == Open && !remoteAddress.MatchString(s.Text)
}

func (s *Step) hasTarget(ways ...screen.By) bool {
	for _, target := range s.Targets() {
		for part := range target.Parts {
			if slices.Contains(ways, part.By) {
				return true
			}
		}
	}
	return false
}
