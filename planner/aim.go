package planner

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"mobagent/flow"
	"mobagent/screen"
)

// mayOpenAField holds what a caption, a search bar or a field on a canvas may be seen as.
var mayOpenAField = []screen.Kind{screen.Text, screen.Button, screen.Icon, screen.Image, screen.Select, screen.Picker}

// aim gives a move the targets that the model's ids, points or words mean.
func (s *Session) aim(move *Move, t tool, a action, scene Scene, shown *snapshot) (err error) {
	takesID, needsID := t.field("id")
	_, byWords := t.field("target")
	finder := screen.Finder{Map: scene.Map}
	switch move.Step.Verb {
	case flow.Type:
		finder.Purpose = screen.ToType
	case flow.Read:
		finder.Purpose = screen.ToRead
	default:
	}
	switch {
	case !takesID && !byWords:
		return nil
	case a.Target != "" && (byWords || a.ID == 0):
		move.Step.Target, err = s.inWords(a.Target)
	case a.ID != 0 || len(a.Point) > 0:
		move.Step.Target, move.Element, err = s.chosen(move, finder, a.ID, a.Point, shown)
	case needsID || byWords:
		err = fmt.Errorf(`%s needs the "id" of a listed element, or a "target"`, t.name)
	}
	if _, needsEnd := t.field("to"); err == nil && needsEnd {
		if a.To == 0 && len(a.ToPoint) == 0 {
			return fmt.Errorf(`%s needs a "to"`, t.name)
		}
		move.Step.To, move.To, err = s.chosen(move, finder, a.To, a.ToPoint, shown)
	}
	return err
}

func (s *Session) chosen(move *Move, finder screen.Finder, id int, point []*float64, shown *snapshot) (*screen.Target, screen.Element, error) {
	m := finder.Map
	if id == 0 {
		at, err := shown.place(point)
		move.Placed = true
		return &screen.Target{By: screen.ByPoint, At: m.Percent(at.X, at.Y)}, screen.Element{Kind: screen.Image, Bounds: image.Rect(at.X, at.Y, at.X+1, at.Y+1)}, err
	}
	i := slices.IndexFunc(m.Elements, func(e screen.Element) bool { return e.ID == id && !e.Behind })
	if i < 0 {
		return nil, screen.Element{}, fmt.Errorf("the screen has no element %d", id)
	}
	e := m.Elements[i]
	if finder.Purpose == screen.ToType && !e.TakesText() && !slices.Contains(mayOpenAField, e.Kind) {
		return nil, e, fmt.Errorf("element %d is a %s, and no field to type into", id, e.Kind)
	}
	public := func(target screen.Target) bool { return s.Redact(target.String()) == target.String() }
	for target := range finder.TargetsFor(e) {
		if public(target) {
			return &target, e, nil
		}
	}
	target := finder.PlaceOf(e)
	if move.Placed = true; !public(target) {
		at := screen.Center(e.Bounds)
		target = screen.Target{By: screen.ByPoint, At: m.Percent(at.X, at.Y)}
	}
	return &target, e, nil
}

// inWords reads a target that a model wrote. It may name no file, and no point that it has not seen.
func (s *Session) inWords(words string) (*screen.Target, error) {
	target := screen.Target{By: screen.ByLabel, Value: words}
	if by, selector, _ := strings.Cut(words, ":"); by == "css" || by == "xpath" {
		if !s.task.Device.DOM || !slices.Contains(s.options.Tools, Page) {
			return nil, errors.New("selectors cannot be used here")
		}
		return &screen.Target{By: screen.By(by + ":"), Value: selector}, nil
	}
	if strings.HasPrefix(words, `"`) || strings.HasPrefix(words, "icon:") {
		var err error
		if target, err = flow.ParseTarget(words); err != nil {
			return nil, err
		}
	}
	for part := range target.Parts {
		if !part.By.ReadsText() && part.By != screen.ByIcon && part.By != screen.ByAnything {
			return nil, errors.New(`a "target" is an element's text`)
		}
	}
	return &target, nil
}

// StillInPlace reports whether a move's targets that go by position mean on a fresh screen what they meant on the one
// that the model saw: after a row is deleted, another's button is in its place.
func (m Move) StillInPlace(seen, fresh *screen.Map) bool {
	if !m.Placed {
		return true
	}
	before, after := namesIn(seen, image.Rectangle{Max: seen.Size()}), namesIn(fresh, image.Rectangle{Max: fresh.Size()})
	kept := slices.DeleteFunc(slices.Clone(before), func(name string) bool { return !slices.Contains(after, name) })
	if seen.Size() != fresh.Size() || seen.App != fresh.App || 2*len(kept) < max(len(before), len(after)) {
		return false
	}
	for _, e := range []screen.Element{m.Element, m.To} {
		row := image.Rect(0, e.Bounds.Min.Y, seen.Width, e.Bounds.Max.Y)
		if !slices.Equal(namesIn(seen, row), namesIn(fresh, row)) {
			return false
		}
	}
	return true
}

// namesIn lists what is written or pictured in a region, but not what fields hold, which the chain itself changes.
func namesIn(m *screen.Map, region image.Rectangle) (names []string) {
	for _, e := range m.Elements {
		if !e.Behind && !e.Key && !e.TakesText() && e.Bounds.Overlaps(region) && e.Text+e.Icon != "" {
			names = append(names, clockTime.ReplaceAllString(e.Text, "")+e.Icon)
		}
	}
	return names
}
