package planner

import (
	"testing"

	"mobagent/flow"
	"mobagent/screen"
)

func TestRiskOfATap(t *testing.T) {
	for _, c := range []struct {
		goal, label string
		risky       bool
	}{
		{"look at the basket", "Pay now", true}, {"check my order status", "Place order", true}, {"get more gems", "$4.99", true},
		{"add tea to the basket, but don't pay", "Pay", true}, {"fill the basket and buy nothing", "Buy", true},
		{"buy a lantern", "Delete", true}, {"delete the note Milk", "Delete account", true}, {"delete the note", "Delete all", true},
		{"read the last message", "Send", true}, {"draft an email without sending", "Send", true}, {"открой заметку", "Удалить", true},
		{"look around. Don't pay, delete or send anything", "Delete", true}, {"do not visit a.example and buy tea there", "Buy", true},
		{"fill the basket and stop before you pay", "Pay", true}, {"if you need to pay, stop", "Pay", true}, {"how do you delete a note?", "Delete", true},
		{"Tell me what Ann wrote", "Send", true}, {"order the list by price", "Buy", true}, {"check out the new shop", "Buy", true},
		{"don't wait, just delete the note", "Delete", false}, {"if there is a note, delete it", "Delete", false}, {"Do not pay. Send the list", "Send", false},
		{"tell Ann that I am late", "Send", false}, {"add tea and check out", "Pay", false}, {"if it is cheap then buy it", "Buy", false},
		{"buy a lantern", "Pay now", false}, {"open Notes and delete the note Milk", "Remove", false}, {"Please delete my account", "Delete account", false},
		{"message Ann that I am late", "Send", false}, {`click on the "Delete" button`, "Delete", false}, {"удали заметку", "Удалить", false},
		{"look around", "Payment methods", false}, {"look around", "Deleted items", false}, {"look around", "Post code", false},
	} {
		m := rows(thing(screen.Button, c.label))
		risk := NewSession(Options{}, Task{Goal: c.goal}).Risk(flow.Step{Verb: flow.Tap}, []screen.Match{{Element: m.Elements[0], Bounds: m.Elements[0].Bounds}}, m)
		if (risk != "") != c.risky {
			t.Errorf("%q, tap %q: got %q", c.goal, c.label, risk)
		}
	}
}

func TestRiskOfOtherSteps(t *testing.T) {
	chat := rows(screen.Element{Kind: screen.Input, Label: "Message", Flags: screen.Focused}, screen.Element{Kind: screen.Icon, Icon: "send"})
	search := rows(screen.Element{Kind: screen.Input, Label: "Search", Flags: screen.Focused}, thing(screen.Button, "Buy"))
	button := rows(screen.Element{Kind: screen.Button, Text: "Delete", Flags: screen.Focused}, thing(screen.Select, "Actions"))
	question := rows(thing(screen.Text, "删除这条笔记？"), thing(screen.Button, "确定"))
	s := NewSession(Options{}, Task{Goal: "look up tea on Wikipedia and at docs.example.net"})
	for _, c := range []struct {
		line  string
		on    *screen.Map
		risky bool
	}{
		{"press enter", chat, true}, {`type "hi\n"`, chat, true}, {`type "hi"`, chat, false}, {"press enter", search, false},
		{`type "green tea"`, button, true}, {`type "tea"`, button, false}, {`tap "确定"`, question, true},
		{`select "Delete" in "Actions"`, button, true}, {`select "Archive" in "Actions"`, button, false},
		{"tap at:50%,11.5%", chat, true}, {"clear cookies", chat, true}, {"on-dialog accept", chat, true}, {"on-dialog dismiss", chat, false},
		{"open https://shop.example/basket", chat, false}, {"open https://en.wikipedia.org/", chat, false}, {"open https://docs.example.net/a", chat, false},
		{"open https://wikipedia.org.other.example/", chat, true}, {"open https://look.com/", chat, true}, {"open http://shop.example:81/", chat, true},
	} {
		step, err := flow.ParseStep(c.line)
		var matches []screen.Match
		if step.Target != nil {
			matches, err = screen.Finder{Map: c.on}.All(*step.Target)
		}
		if risk := s.Risk(step, matches, c.on); err != nil || (risk != "") != c.risky {
			t.Errorf("%s: got %q, %v", c.line, risk, err)
		}
	}
}

func TestEnterAfterASearchNeedsNoFocusInTheMap(t *testing.T) {
	m, s := rows(thing(screen.Input, "Search products"), thing(screen.Button, "Buy")), NewSession(Options{}, Task{})
	enter := flow.Step{Verb: flow.Press, Key: "enter"}
	s.Risk(flow.Step{Verb: flow.Type}, []screen.Match{{Element: m.Elements[0], Bounds: m.Elements[0].Bounds}}, m)
	if first, second := s.Risk(enter, nil, m), s.Risk(enter, nil, m); first != "" || second == "" {
		t.Errorf("%q, then %q", first, second)
	}
}
