package agent

import (
	"context"
	"errors"
	"fmt"

	"mobagent/executor"
	"mobagent/flow"
	"mobagent/models"
	"mobagent/perception"
	"mobagent/perception/ocr"
	"mobagent/perception/sprite"
	"mobagent/screen"
)

// A view is one frame and what was made of it.
type view struct {
	frame    *screen.Frame
	tree     *screen.Tree // fetched after the frame was taken; nil when off, unneeded or failed
	elements *screen.Map
	need     need
	// outside holds the matches of image: and css: targets, which are dear to find twice.
	outside map[[2]string][]screen.Element
}

// A need is what a look must include to be fit for some targets.
type need struct {
	tree   bool
	ids    bool   // which only the tree has
	insist bool   // on asking for the tree, even if it has been failing
	lang   string // a reader other than the usual one
	harder bool
}

func (n need) byPixels() need { return need{lang: n.lang, harder: n.harder} }

// sight makes views of frames, and finds targets in them.
type sight struct {
	looker   Looker
	selector executor.Selector // nil without a DOM
	dom      executor.DOM      // likewise
	flow     *flow.Flow        // whose folder holds the sprites; nil for the working directory
	sprites  map[string]*sprite.Sprite
	ocr      string // the engine of the latest look
}

// FindIn returns where a tap on the target would go in a picture, whose tree may be nil. Like a step, it looks
// harder before it returns a *screen.NotFoundError.
func FindIn(ctx context.Context, looker Looker, frame *screen.Frame, tree *screen.Tree, target screen.Target) (screen.Match, error) {
	s := sight{looker: looker}
	if err := s.check(&target, tree != nil); err != nil {
		return screen.Match{}, err
	}
	for wanted := needOf(&target); ; wanted.harder = true {
		seen, err := s.look(ctx, frame, tree, wanted)
		if err != nil {
			return screen.Match{}, err
		}
		match, err := s.finder(ctx, seen, screen.ToAct).One(target)
		if !isNotFound(err) || wanted.harder || !helpedByLookingHarder(&target) {
			return match, err
		}
	}
}

// isNotFound leaves out the miss of another step, such as one of a `whenever` that ran meanwhile.
func isNotFound(err error) bool {
	_, is := errors.AsType[*screen.NotFoundError](err)
	_, anothers := errors.AsType[*StepError](err)
	return is && !anothers
}

// check returns why the target could never be found, and loads its sprites.
func (s *sight) check(target *screen.Target, hasTree bool) error {
	for part := range target.Parts {
		switch {
		case part.By == screen.ByCSS && s.selector == nil, part.By == screen.ByXPath && s.dom == nil:
			return fmt.Errorf("%w: %s needs a browser (--url)", ErrUnfit, part.By)
		case (part.By.QueriesDOM() || part.By == screen.ByID) && !hasTree:
			return fmt.Errorf("%w: %s needs the UI tree, and there are only pixels; name what is visible instead", ErrUnfit, part.By)
		case part.By == screen.ByImage:
			if _, err := s.sprite(part.Value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *sight) sprite(path string) (*sprite.Sprite, error) {
	if s.flow != nil {
		path = s.flow.Path(path)
	}
	if loaded := s.sprites[path]; loaded != nil {
		return loaded, nil
	}
	loaded, err := sprite.Load(path)
	if err != nil && !errors.Is(err, sprite.ErrUnavailable) {
		return nil, fmt.Errorf("%w: %w", ErrUnfit, err)
	}
	if !sprite.Available {
		return nil, models.Unavailable("%w", sprite.ErrUnavailable)
	}
	if s.sprites == nil {
		s.sprites = map[string]*sprite.Sprite{}
	}
	s.sprites[path] = loaded
	return loaded, nil
}

func needOf(targets ...*screen.Target) (wanted need) {
	for _, target := range targets {
		for part := range target.Parts {
			if part.By != screen.ByImage && part.By != screen.ByPoint || len(part.States) > 0 {
				wanted.tree = true
			}
			if part.By == screen.ByID {
				wanted.ids, wanted.insist = true, true
			}
			if lang := ocr.LanguageOf(part.Value); part.By.ReadsText() && lang != "" {
				wanted.lang = lang
			}
		}
	}
	return wanted
}

func helpedByLookingHarder(targets ...*screen.Target) bool {
	for _, target := range targets {
		for part := range target.Parts {
			if part.By.ReadsText() || part.By == screen.ByIcon || part.By == screen.ByAnything {
				return true
			}
		}
	}
	return false
}

func (s *sight) look(ctx context.Context, frame *screen.Frame, tree *screen.Tree, wanted need) (*view, error) {
	elements, err := s.looker.Look(ctx, frame, perception.Request{Tree: tree, Harder: wanted.harder, Lang: wanted.lang})
	if errors.Is(err, models.ErrUnavailable) && wanted.lang != "" && tree != nil {
		// The tree spells any script, so the step need not fail for want of a reader.
		elements, err = s.looker.Look(ctx, frame, perception.Request{Tree: tree, Harder: wanted.harder})
	}
	if err != nil {
		return nil, err
	}
	s.ocr = elements.OCR
	return &view{frame: frame, tree: tree, elements: elements, need: wanted, outside: map[[2]string][]screen.Element{}}, nil
}

func (s *sight) finder(ctx context.Context, seen *view, purpose screen.Purpose) screen.Finder {
	return screen.Finder{Map: seen.elements, Purpose: purpose, Outside: func(by screen.By, value string) ([]screen.Element, error) {
		key := [2]string{string(by), value}
		if found, known := seen.outside[key]; known {
			return found, nil
		}
		found, err := s.findOutside(ctx, seen.frame, by, value)
		if err == nil {
			seen.outside[key] = found
		}
		return found, err
	}}
}

func (s *sight) findOutside(ctx context.Context, frame *screen.Frame, by screen.By, value string) ([]screen.Element, error) {
	if by.QueriesDOM() {
		if err := s.check(&screen.Target{By: by}, true); err != nil {
			return nil, err
		} else if by == screen.ByXPath {
			return s.dom.SelectXPath(ctx, value)
		}
		return s.selector.SelectCSS(ctx, value)
	}
	picture, err := s.sprite(value)
	if err != nil {
		return nil, err
	}
	return picture.Find(ctx, frame)
}
