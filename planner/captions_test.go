package planner

import (
	"image"
	"image/draw"
	"strings"
	"testing"

	"mobagent/internal/scriptedmodel"
	"mobagent/screen"
)

func TestEachDistinctIconIsCaptionedOnce(t *testing.T) {
	nameless := screen.Element{Kind: screen.Icon}
	scene := sceneOf(rows(nameless, nameless, nameless, screen.Element{Kind: screen.Icon, Icon: "back"}))
	picture := image.NewRGBA(image.Rectangle{Max: scene.Map.Size()})
	for i, width := range []int{100, 100, 400} {
		corner := scene.Map.Elements[i].Bounds.Min
		draw.Draw(picture, image.Rect(0, 0, width, 60).Add(corner), image.White, image.Point{}, draw.Src)
	}
	scene.Picture = func(bool) image.Image { return picture }
	model, captioner := scriptedmodel.Say(tapSave), &scriptedmodel.Script{Replies: []string{`{"captions":["a sword","a shield"]}`}, Vision: true}
	options := Options{Model: model, Captioner: captioner, Memory: &Memory{}}
	for range 2 {
		propose(t, NewSession(options, Task{}), scene)
	}
	if len(captioner.Asked) != 1 || len(captioner.Asked[0].Pictures) != 2 {
		t.Errorf("%d calls", len(captioner.Asked))
	}
	if prompt := model.Asked[1].Prompt; !strings.Contains(prompt, `[2] icon showing "a sword"`) || !strings.Contains(prompt, `[3] icon showing "a shield"`) {
		t.Error(prompt)
	}
}
