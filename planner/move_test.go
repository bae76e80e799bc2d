package planner

import (
	"image"
	"slices"
	"strings"
	"testing"

	"mobagent/flow"
	"mobagent/internal/scriptedmodel"
	"mobagent/screen"
)

var everyAction = map[string]string{
	`"action":"tap","id":2,"text":null,"to":null`:               `tap "Save"`,
	`"action":"TAP","text":"Dark mode"`:                         `tap "Dark mode"`,
	`"action":"double_tap","target":"icon:gear"`:                `double-tap icon:gear`,
	`"action":"long-press","target":"css:.row"`:                 `long-press css:.row`,
	`"action":"scroll","text":"Down"`:                           `scroll down`,
	`"action":"scroll-to","target":"About"`:                     `scroll-to "About"`,
	`"action":"swipe","id":3,"text":"left"`:                     `swipe left on "Ready"`,
	`"action":"drag","id":2,"to":3`:                             `drag "Save" to "Ready"`,
	`"action":"hover","id":2`:                                   `hover "Save"`,
	`"action":"right-click","id":2`:                             `right-click "Save"`,
	`"action":"wait"`:                                           `wait 1s`,
	`"action":"type","id":1,"text":"eggs\n\"oat\" milk"`:        `type "eggs\n\"oat\" milk" into "Title"`,
	`"action":"type","text":"${PW}"`:                            `type "${PW}"`,
	`"action":"press","text":"Enter"`:                           `press enter`,
	`"action":"select","id":2,"text":"Red"`:                     `select "Red" in "Save"`,
	`"action":"focus","id":1`:                                   `focus "Title"`,
	`"action":"hide-keyboard"`:                                  `hide-keyboard`,
	`"action":"back"`:                                           `press back`,
	`"action":"launch","text":"Notes"`:                          `launch Notes`,
	`"action":"open","text":"notes.txt"`:                        `open https://notes.txt`,
	`"action":"new-tab","text":"http://shop.example/a"`:         `open http://shop.example/a new-tab`,
	`"action":"switch-tab","text":"2"`:                          `switch-tab 2`,
	`"action":"close-tab"`:                                      `close-tab`,
	`"action":"forward"`:                                        `forward`,
	`"action":"reload"`:                                         `reload`,
	`"action":"read","id":3,"name":"state"`:                     `read "Ready" as state`,
	`"action":"read-url","name":"u"`:                            `read url as u`,
	`"action":"read-title","name":"u"`:                          `read title as u`,
	`"action":"count","target":"Buy","name":"n"`:                `read count of "Buy" as n`,
	`"action":"set","name":"n","text":"1 + 1"`:                  `set n = "1 + 1"`,
	`"action":"append","name":"list","text":"a, b"`:             `append "a, b" to list`,
	`"action":"add-row","name":"out.csv","text":"a, b"`:         `append "a", "b" to out.csv`,
	`"action":"screenshot","name":"shot.png","text":"full"`:     `screenshot shot.png full`,
	`"action":"read-html","id":2,"name":"h"`:                    `read html of "Save" as h`,
	`"action":"read-attribute","id":2,"text":"href","name":"h"`: `read attribute href of "Save" as h`,
	`"action":"fire","id":1,"text":"change"`:                    `fire change on "Title"`,
	`"action":"clear","text":"cookies"`:                         `clear cookies`,
	`"action":"on-dialog","text":"dismiss"`:                     `on-dialog dismiss`,
}

func readStep(fields string, shown *snapshot) (*Proposal, error) {
	return NewSession(Options{}, browsing).readProposal(`{"steps":[{`+fields+`}]}`, form(), shown)
}

func TestEachActionBecomesItsStep(t *testing.T) {
	for fields, want := range everyAction {
		step, _ := flow.ParseStep(want)
		if p, err := readStep(fields, nil); err != nil {
			t.Errorf("%s: %v", fields, err)
		} else if got := p.Moves[0].Step.String(); got != step.String() {
			t.Errorf("%s: got %s, want %s", fields, got, want)
		}
	}
}

func TestActionsThatAreRefused(t *testing.T) {
	for _, fields := range []string{
		`"action":"tap"`, `"action":"tap","id":0`, `"action":"tap","id":99`, `"action":"tap","id":"X"`, `"action":"tap","x":"X","y":null`,
		`"action":"tap","point":[500,900]`, `"action":"type","id":1`, `"action":"type","id":4,"text":"tea"`, `"action":"drag","id":2`, `"action":"scroll","text":"down until \"x\""`,
		`"action":"press","text":"enter times 9"`, `"action":"press","text":"nonsense"`, `"action":"wait","text":"9h"`,
		`"action":"read","id":3,"name":"a timeout 9h"`,
		`"action":"shell","text":"ls"`, `"action":"do","text":"more"`, `"action":"include","text":"a.flow"`,
		`"action":"open","text":"file:///etc/passwd"`, `"action":"open","text":"/etc/passwd"`, `"action":"open","text":"${file}"`,
		`"action":"open","text":"javascript:alert(1)"`, `"action":"open","text":"data:text/html,hi"`, `"action":"open","text":"https://a/../../etc/passwd"`,
		`"action":"tap","target":"\"Save\" near image:/etc/a.png"`, `"action":"tap","target":"\"Save\" or at:0,0"`,
		`"action":"screenshot","name":"../shot.png"`, `"action":"add-row","name":"other.csv","text":"a"`,
		`"action":"open","text":"https://shop.example/?${PW}"`, `"action":"set","name":"copy","text":"${PW}"`, `"action":"set","name":"PW","text":"x"`,
	} {
		if p, err := readStep(fields, nil); err == nil {
			t.Errorf("%s became %s", fields, p.Moves[0].Step)
		}
	}
}

func TestPointsAreScaledBack(t *testing.T) {
	for model, point := range map[string]string{"qwen3.5:4b": "[500,900]", "gemini-3-pro": "[900,500]", "gpt-5": "[200,900]"} {
		s := NewSession(Options{ImageSize: 1000}, browsing)
		shown := s.snapshot(&scriptedmodel.Script{Called: model}, form(), true)
		p, err := readStep(`"action":"tap","point":`+point, shown)
		if err != nil || p.Moves[0].Step.Target.At.Point(image.Pt(800, 2000)) != image.Pt(400, 1800) || shown.size != image.Pt(400, 1000) {
			t.Fatalf("%s: %+v, %v", model, p, err)
		}
		for _, bad := range []string{"[0,0]", "[5,null]", "[1001,1001]", "[-1,50]", "[5]", `["X","Y"]`} {
			if _, err := readStep(`"action":"tap","point":`+bad, shown); err == nil {
				t.Errorf("%s: %s was taken", model, bad)
			}
		}
	}
}

func TestAPlaceHoldsOnlyWhileItsRowDoes(t *testing.T) {
	list := func(names ...string) *screen.Map {
		var elements []screen.Element
		for _, name := range names {
			elements = append(elements, thing(screen.Text, name))
		}
		return rows(elements...)
	}
	seen := list("a", "b", "c", "d")
	move := Move{Placed: true, Element: seen.Elements[1]}
	if !move.StillInPlace(seen, list("a", "b", "c", "e")) || move.StillInPlace(seen, list("a", "c", "d")) || move.StillInPlace(seen, list("x", "b", "y", "z")) {
		t.Error("a wrong verdict")
	}
}

func FuzzReadProposal(f *testing.F) {
	for fields := range everyAction {
		f.Add(`{"status":"done","steps":[{` + fields + `}]}`)
	}
	f.Add(`<reply>{"action":"tap","x":"X","y":null}</reply>`)
	s, scene := NewSession(Options{}, browsing), form()
	shown := &snapshot{size: image.Pt(400, 1000), frame: image.Pt(800, 2000), coordinates: InPixels}
	f.Fuzz(func(t *testing.T, reply string) {
		p, err := s.readProposal(reply, scene, shown)
		if err != nil {
			return
		}
		for _, move := range p.Moves {
			step := move.Step
			offered := slices.ContainsFunc(allTools, func(t tool) bool { return t.name == string(step.Verb) })
			if move.Note == "" && !offered || !slices.Contains([]string{"", "out.csv", "shot.png"}, step.File) || step.Times != 0 ||
				step.Verb == flow.Open && !strings.HasPrefix(strings.ToLower(step.Text), "http") && !s.named(step.Text) {
				t.Fatalf("%s got through", step)
			}
		}
	})
}
