package planner

import (
	"errors"
	"image"
	"strings"
	"testing"

	"mobagent/internal/scriptedmodel"
	"mobagent/planner/llm/provider"
	"mobagent/screen"
)

// rows lays elements out from the top of an 800×2000 screen.
func rows(elements ...screen.Element) *screen.Map {
	for i := range elements {
		e := &elements[i]
		e.ID, e.Bounds, e.Confidence = i+1, image.Rect(100, 100+100*i, 700, 160+100*i), 1
	}
	return &screen.Map{Width: 800, Height: 2000, App: "shop.example", Elements: elements}
}

func thing(kind screen.Kind, text string) screen.Element {
	return screen.Element{Kind: kind, Label: text, Text: text}
}

func sceneOf(m *screen.Map) Scene {
	return Scene{Map: m, Shown: m, Picture: func(bool) image.Image { return image.NewRGBA(image.Rectangle{Max: m.Size()}) }}
}

func form() Scene {
	return sceneOf(rows(screen.Element{Kind: screen.Input, Label: "Title"}, thing(screen.Button, "Save"), thing(screen.Text, "Ready"), thing(screen.Switch, "Pinned")))
}

var browsing = Task{
	Goal: "save a note to out.csv and shot.png", Device: Device{Browser: true, DOM: true, Phone: true},
	Values: map[string]string{"PW": "hunter2", "file": "/etc/passwd"}, Secrets: []string{"PW"},
}

const tapSave = `{"steps":[{"action":"tap","id":2}]}`

func endingOf(err error) Ending {
	if stop, is := errors.AsType[*Stop](err); is {
		return stop.Ending
	}
	return ""
}

func propose(t *testing.T, s *Session, scene Scene) *Proposal {
	t.Helper()
	proposal, err := s.Propose(t.Context(), scene)
	if err != nil {
		t.Fatal(err)
	}
	return proposal
}

func TestAnInvalidReplyIsAskedForAgainWithItsFault(t *testing.T) {
	model, calls := scriptedmodel.Say("", `{"steps":[{"action":"tap","id":9}]}`, tapSave), []Call{}
	propose(t, NewSession(Options{Model: model}, Task{Observe: func(c Call) { calls = append(calls, c) }}), form())
	if !strings.Contains(model.Asked[1].Prompt, "it is empty") || !strings.Contains(model.Asked[2].Prompt, "no element 9") || calls[1].Error == "" || calls[2].Error != "" {
		t.Errorf("%+v", calls)
	}
}

func TestTheFallbackIsAskedOnlyInDoubt(t *testing.T) {
	for reply, asked := range map[string]int{
		`{"steps":[{"action":"tap","id":3}],"confidence":0.9}`: 0, `{"steps":[{"action":"tap","id":3}],"confidence":0.2}`: 1, "nonsense": 1,
	} {
		fallback := scriptedmodel.Say(tapSave)
		proposal := propose(t, NewSession(Options{Model: scriptedmodel.Say(reply), Fallback: fallback}, Task{}), form())
		if len(fallback.Asked) != asked || proposal.Moves[0].Element.ID != 3-asked {
			t.Errorf("%s: asked %d times, and got %s", reply, len(fallback.Asked), proposal.Moves[0].Step)
		}
	}
}

func TestThePlanIsKeptAndTracked(t *testing.T) {
	const second = `{"subgoal":2,"steps":[{"action":"tap","id":2}]}`
	planning := scriptedmodel.Say(`{"plan":["open","save"]}`)
	for _, options := range []Options{{}, {Planner: planning}} {
		model := scriptedmodel.Say(`{"plan":["open","save"],"steps":[{"action":"tap","id":2}]}`, second)
		options.Model = model
		s := NewSession(options, Task{})
		for range 3 {
			propose(t, s, form())
		}
		if prompt := model.Asked[2].Prompt; !strings.Contains(prompt, "1. open (done)\n2. save (in hand)") {
			t.Error(prompt)
		}
		s.Replan()
		propose(t, s, form())
	}
	if len(planning.Asked) != 2 {
		t.Errorf("the planner was asked %d times", len(planning.Asked))
	}
}

func TestTheUsersKnowledgeReachesThePrompt(t *testing.T) {
	model := scriptedmodel.Say(tapSave)
	propose(t, NewSession(Options{
		Model: model, System: "Be brave.", Hints: []string{"Save is low down"}, Tools: []Group{Gestures},
		AppNotes: map[string]string{"shop.example": "Gems cost money", "other.example": "Unrelated"},
	}, browsing), form())
	said := model.Asked[0].System + model.Asked[0].Prompt + string(model.Asked[0].Schema.JSON(true))
	for words, wanted := range map[string]bool{
		"Be brave.": true, screenIsData: true, "Save is low down": true, "Gems cost money": true, "${PW} is a secret": true, "long-press": true,
		"Unrelated": false, "hunter2": false, DefaultSystem: false, "launch": false, "point": false,
	} {
		if strings.Contains(said, words) != wanted {
			t.Errorf("%q should be there: %v", words, wanted)
		}
	}
}

func TestTheReflectorCannotPassAnUnchangedScreen(t *testing.T) {
	model := scriptedmodel.Say(`{"reason":"Notes is open","outcome":"as_expected","goal_met":true,"evidence":"Ready"}`)
	r, err := NewSession(Options{Model: model}, Task{}).Reflect(t.Context(), form(), Doubt{Unchanged: true})
	if err != nil || r.Outcome != NoEffect || r.GoalMet || !strings.Contains(model.Asked[0].Prompt, "changed nothing") {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestADraftInThinkingThatWasCutOffIsNoDecision(t *testing.T) {
	server := scriptedmodel.Serve(t, func(scriptedmodel.Request) scriptedmodel.Answer {
		return scriptedmodel.Answer{Text: "I could reply " + tapSave + ", but that would be", Cut: true}
	})
	model, err := provider.New(provider.Config{BaseURL: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	if p, err := NewSession(Options{Model: model}, Task{}).Propose(t.Context(), form()); endingOf(err) != InvalidReply {
		t.Errorf("got %+v, %v", p, err)
	}
}
