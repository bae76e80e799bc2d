package inspector

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"slices"

	"mobagent/flow"
	"mobagent/perception/sprite"
	"mobagent/screen"
)

type spriteRequest struct {
	order
	glance
	Box  screen.Box
	Name string
}

// A cutting is a part of a view, and the target that means it there.
type cutting struct {
	picture image.Image
	target  screen.Target
	matches int
}

func (in *Inspector) cutOut(ctx context.Context, request spriteRequest) (cut cutting, err error) {
	v, err := in.views.mapped(request.View)
	if err != nil {
		return cut, err
	}
	name, err := plainName(request.Name, ".png")
	if err != nil {
		return cut, err
	}
	box := request.Box.Rectangle()
	picture, matches, err := sprite.Cut(ctx, v.seen.Frame, box)
	if err != nil {
		return cut, err
	}
	cut = cutting{picture: picture, target: screen.Target{By: screen.ByImage, Value: name}, matches: len(matches)}
	own := slices.IndexFunc(matches, func(e screen.Element) bool { return screen.Center(e.Bounds).In(box) })
	if sprite.Available && own < 0 {
		return cut, errors.New("this part could not be found again; cut one with a mark of its own")
	} else if len(matches) > 1 {
		cut.target.Nth = own + 1
	}
	return cut, nil
}

// cut saves a sprite beside the flow.
func (in *Inspector) cut(ctx context.Context, request spriteRequest) (nothing, error) {
	cut, err := in.cutOut(ctx, request)
	if err != nil {
		return nothing{}, err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, cut.picture); err != nil {
		return nothing{}, err
	}
	folder := in.draft.file
	if err := folder.create(cut.target.Value, file.Bytes()); err != nil {
		return nothing{}, err
	}
	said := outcome{Tone: passed, Title: "Cut", Text: cut.target.String()}
	if cut.matches > 1 {
		said.Text += fmt.Sprintf("\nIt matches %d places on this screen.", cut.matches)
	}
	in.status.update(func(e *statusEvent) {
		e.Sprite = folder.freeName("sprite", ".png")
		e.say(said)
	})
	// The session may remember a sprite of this name that the user has since deleted.
	return nothing{}, in.session.AddSprite(ctx, cut.target.Value, cut.picture)
}

// useSprite taps or expects the sprite that cut has just saved.
func (in *Inspector) useSprite(ctx context.Context, request spriteRequest) (verdict, error) {
	if request.Verb != flow.Tap && request.Verb != flow.Expect {
		return verdict{}, fmt.Errorf("a new sprite cannot %q", request.Verb)
	}
	cut, err := in.cutOut(ctx, request)
	if err != nil {
		return verdict{}, err
	}
	return in.performOn(request.glance, flow.Step{Verb: request.Verb, Target: &cut.target}, request.Record, screen.Element{Bounds: request.Box.Rectangle()})
}
