package planner

import (
	"fmt"
	"slices"
	"strings"

	"mobagent/flow"
	"mobagent/planner/llm"
)

// A Group is a set of steps that the model is offered, or not.
type Group string

// The groups.
const (
	Gestures    Group = "gestures"
	Forms       Group = "forms"
	Navigation  Group = "navigation"
	Reading     Group = "reading"
	Storage     Group = "storage"
	Screenshots Group = "screenshots"
	// Page reaches into a browser's DOM, cookies and dialogs.
	Page Group = "page"
)

// DefaultTools is every group. Of each, a model sees only what the device and the goal allow.
var DefaultTools = []Group{Gestures, Forms, Navigation, Reading, Storage, Screenshots, Page}

// A tool is a step of the language as a model may choose it.
type tool struct {
	name  string
	group Group
	needs requirement
	// takes names its fields; one that ends in ? may be left out. "id" also stands for "target" and "point".
	takes string
	about string
	// step is what the fields are filled into; a zero Verb is the name.
	step flow.Step
}

type requirement int

const (
	anywhere requirement = iota
	onPhone
	inBrowser
	withDOM
	withTable   // that the user named
	withPicture // likewise
)

const remember = "remember"

// allTools must never hold a step that is Privileged: words on a screen could talk a model into it.
var allTools = []tool{
	{name: "tap", group: Gestures, takes: "id"},
	{name: "double-tap", group: Gestures, takes: "id"},
	{name: "long-press", group: Gestures, takes: "id"},
	{name: "scroll", group: Gestures, takes: "text id?", about: "text is up, down, left or right"},
	{name: "scroll-to", group: Gestures, takes: "target", about: "scrolls until that text shows"},
	{name: "swipe", group: Gestures, takes: "text id?", about: "text is where the finger moves"},
	{name: "drag", group: Gestures, takes: "id to", about: "to is an id"},
	{name: "hover", group: Gestures, needs: inBrowser, takes: "id"},
	{name: "right-click", group: Gestures, needs: inBrowser, takes: "id"},
	{name: "wait", group: Gestures, takes: "text?", about: "text is a time such as 2s"},

	{name: "type", group: Forms, takes: "id? text", about: "replaces the field's text; no tap is needed first"},
	{name: "press", group: Forms, takes: "text", about: "a key: enter, tab, escape, home, up…"},
	{name: "select", group: Forms, needs: withDOM, takes: "id text", about: "picks an option of a select"},
	{name: "focus", group: Forms, needs: withDOM, takes: "id"},
	{name: "hide-keyboard", group: Forms, needs: onPhone},

	{name: "back", group: Navigation, step: flow.Step{Verb: flow.Press, Key: "back"}},
	{name: "launch", group: Navigation, needs: onPhone, takes: "text", about: "an app's name"},
	{name: "stop", group: Navigation, needs: onPhone, takes: "text", about: "force-stops an app"},
	{name: "open", group: Navigation, takes: "text", about: "a web address"},
	{name: "new-tab", group: Navigation, needs: inBrowser, takes: "text", about: "a web address", step: flow.Step{Verb: flow.Open, NewTab: true}},
	{name: "switch-tab", group: Navigation, needs: inBrowser, takes: "text", about: "its number or title"},
	{name: "close-tab", group: Navigation, needs: inBrowser},
	{name: "forward", group: Navigation, needs: inBrowser},
	{name: "reload", group: Navigation, needs: inBrowser},

	{name: "read", group: Reading, takes: "id name", about: "puts its whole text in a variable"},
	{name: "read-url", group: Reading, needs: inBrowser, takes: "name", step: flow.Step{Verb: flow.Read, Subject: flow.URL}},
	{name: "read-title", group: Reading, needs: inBrowser, takes: "name", step: flow.Step{Verb: flow.Read, Subject: flow.Title}},
	{name: "count", group: Reading, takes: "target name", step: flow.Step{Verb: flow.Read, Subject: flow.Count}},

	{name: remember, group: Storage, takes: "text", about: "a note for later screens"},
	{name: "set", group: Storage, takes: "name text"},
	{name: "append", group: Storage, takes: "name text", about: "adds to a list"},
	{name: "add-row", group: Storage, needs: withTable, takes: "name text", about: "name is the CSV file, text a line of CSV", step: flow.Step{Verb: flow.Append}},

	{name: "screenshot", group: Screenshots, needs: withPicture, takes: "name text?", about: `name is the file; text is "full" for a whole page`},

	{name: "read-html", group: Page, needs: withDOM, takes: "id name", step: flow.Step{Verb: flow.Read, Subject: flow.HTML}},
	{name: "read-attribute", group: Page, needs: withDOM, takes: "id text name", step: flow.Step{Verb: flow.Read, Subject: flow.Attribute}},
	{name: "fire", group: Page, needs: withDOM, takes: "id text", about: "a DOM event"},
	{name: "clear", group: Page, needs: inBrowser, takes: "text", about: "cookies, cache or storage"},
	{name: "on-dialog", group: Page, needs: inBrowser, takes: "text", about: "accept or dismiss the page's next pop-up question"},
}

// ParseGroups reads names of groups.
func ParseGroups(names []string) (groups []Group, err error) {
	for _, name := range names {
		group := Group(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains(DefaultTools, group) {
			return nil, fmt.Errorf("%q is no group of tools; they are %s", name, strings.Trim(fmt.Sprint(DefaultTools), "[]"))
		}
		groups = append(groups, group)
	}
	return groups, nil
}

func (t tool) usage() string {
	return strings.TrimSuffix(t.name+"("+strings.ReplaceAll(t.takes, " ", ", ")+"): "+t.about, ": ")
}

func (t tool) field(name string) (taken, required bool) {
	fields := strings.Fields(t.takes)
	required = slices.Contains(fields, name)
	return required || slices.Contains(fields, name+"?"), required
}

// tools returns those on offer.
func (s *Session) tools() []tool {
	device := s.task.Device
	met := map[requirement]bool{
		anywhere: true, onPhone: device.Phone, inBrowser: device.Browser, withDOM: device.DOM,
		withTable: s.namesFile(".csv"), withPicture: s.namesFile(".png"),
	}
	return slices.DeleteFunc(slices.Clone(allTools), func(t tool) bool { return !met[t.needs] || !slices.Contains(s.options.Tools, t.group) })
}

func (s *Session) actionSchema(points bool) *llm.Schema {
	verb := llm.Schema{Name: "action", Type: "string"}
	for _, t := range s.tools() {
		verb.Enum = append(verb.Enum, t.name)
	}
	fields := []llm.Schema{
		verb, {Name: "id", Type: "integer", Nullable: true}, {Name: "text", Type: "string", Optional: true},
		{Name: "target", Type: "string", Optional: true}, {Name: "to", Type: "integer", Optional: true}, {Name: "name", Type: "string", Optional: true},
	}
	if points {
		point := llm.Schema{Name: "point", Type: "array", MaxItems: 2, Items: &llm.Schema{Type: "integer"}, Optional: true}
		fields = append(fields, point, point)
		fields[len(fields)-1].Name = "to_point"
	}
	return &llm.Schema{Type: "object", Fields: fields}
}
