package planner

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"slices"

	"golang.org/x/image/draw"

	"mobagent/planner/llm"
	"mobagent/screen"
)

const (
	// cropsPerCall is a toolbar and a tab bar. A small model loses count of more.
	cropsPerCall = 8
	// cropsPerGoal bounds the cost of a game whose artwork never repeats.
	cropsPerGoal = 64
	// cropSide is enough for any vision encoder's patches, in pixels.
	cropSide = 112
	// sketchSide tells icons apart, and forgives compression noise.
	sketchSide = 16
	// longestCaption is a few words, in runes.
	longestCaption = 40
)

const captionerSystem = `Each picture is an icon from an app or a game. Say what each shows, in one to three words.
Reply with one JSON object: "captions", a list with one text per picture, in order.`

// caption returns, by id, what the screen's nameless icons show. It asks once for each distinct crop.
func (s *Session) caption(ctx context.Context, scene Scene) (map[int]string, error) {
	if s.options.Captioner == nil || scene.Picture == nil {
		return nil, nil
	}
	picture := scene.Picture(false)
	if sees, err := s.options.Captioner.Sees(ctx); err != nil || picture == nil {
		return nil, err
	} else if !sees {
		return nil, fmt.Errorf("%w: %s takes no pictures, so it cannot caption icons; name another with --caption-model", llm.ErrUnavailable, s.options.Captioner.Name())
	}
	keys := map[int]string{}
	var unknown []string
	var crops [][]byte
	for _, e := range scene.Shown.Elements {
		crop := e.Bounds.Intersect(picture.Bounds())
		if e.Kind != screen.Icon && e.Kind != screen.Button || e.Icon != "" || e.Text != "" || e.NamedByApp() || e.Behind || e.Key || crop.Empty() {
			continue
		}
		key := sketch(picture, crop) + e.Color
		keys[e.ID] = key
		if _, known := s.options.Memory.Captions[key]; !known && !slices.Contains(unknown, key) && s.captions < cropsPerGoal {
			encoded, _ := s.encode(picture, crop, cropSide)
			unknown, crops = append(unknown, key), append(crops, encoded)
			s.captions++
		}
	}
	for first := 0; first < len(unknown); first += cropsPerCall {
		last := min(len(unknown), first+cropsPerCall)
		err := s.askCaptions(ctx, unknown[first:last], crops[first:last])
		if stop, is := errors.AsType[*Stop](err); is && stop.Ending == InvalidReply {
			s.captions = cropsPerGoal // the goal can do without
			break
		} else if err != nil {
			return nil, err
		}
	}
	captions := map[int]string{}
	for id, key := range keys {
		captions[id] = s.options.Memory.Captions[key]
	}
	return captions, nil
}

func (s *Session) askCaptions(ctx context.Context, keys []string, crops [][]byte) error {
	list := llm.Schema{Name: "captions", Type: "array", MaxItems: len(keys), Items: &llm.Schema{Type: "string"}}
	return s.ask(ctx, question{
		role: Captioning, model: s.options.Captioner,
		write: func(bool) llm.Request {
			return llm.Request{
				System: captionerSystem, Prompt: fmt.Sprintf("Caption these %d icons.", len(keys)), Pictures: crops,
				Schema: llm.Schema{Name: "captions", Type: "object", Fields: []llm.Schema{list}},
			}
		},
		read: func(text string) (string, error) {
			var reply struct{ Captions []string }
			if err := decode(text, &reply); err != nil {
				return "", err
			} else if len(reply.Captions) != len(keys) {
				return "", fmt.Errorf("it has %d captions for %d pictures", len(reply.Captions), len(keys))
			}
			for i, key := range keys {
				s.options.Memory.keepCaption(key, oneLine(s.Redact(reply.Captions[i]), longestCaption))
			}
			return "", nil
		},
	})
}

// sketch identifies a crop by which parts of it are lighter than the middle of its range.
func sketch(picture image.Image, crop image.Rectangle) string {
	small := image.NewGray(image.Rect(0, 0, sketchSide, sketchSide))
	draw.BiLinear.Scale(small, small.Rect, picture, crop, draw.Src, nil)
	middle := (int(slices.Min(small.Pix)) + int(slices.Max(small.Pix))) / 2
	for i, shade := range small.Pix {
		if small.Pix[i] = 0; int(shade) > middle {
			small.Pix[i] = 1
		}
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(small.Pix))
}
