package fuse

import (
	"cmp"
	"slices"
	"strings"

	"mobagent/screen"
)

const (
	// unseen is the confidence in what the tree lists and the pixels neither confirm nor deny.
	unseen = 0.9
	// inherited is what a control passes on to the texts and icons in it.
	inherited = screen.Clickable | screen.LongClickable | screen.Disabled | screen.Selected
)

// merge returns an item for each view that shows, and takes from the scene the lines and things that are those views'.
func (l *layout) merge(s *scene) []*item {
	if len(l.views) == 0 {
		return nil
	}
	l.clipToModals(s.keyboard)
	r := reader{s, indexOf(s.lines, s.Rect)}
	// What is drawn last is in front and takes first; so a child comes before its parent.
	for _, name := range []func(*view) string{(*view).shownText, (*view).hint, (*view).description} {
		for _, v := range slices.Backward(l.views) {
			if text := name(v); text != "" && len(v.text) == 0 && !v.box.Empty() && r.confirm(v, text) {
				v.result = v.newItem(text)
			}
		}
	}
	for _, v := range l.views {
		// A quoted view now takes what its ancestor left.
		if lines := v.text; v.quoted && len(lines) > 0 {
			v.quoted = false
			r.confirm(v, v.shownText())
			v.text = lines
		}
		v.quoted = false
	}
	l.clipToPanel(s.veil.panel)

	sight, things := l.newSight(r), indexOf(s.things, s.Rect)
	var inside []*item // the results of the views after the current one, the first drawn last
	counts := make([]int, len(l.views)+1)
	for _, v := range slices.Backward(l.views) {
		v.resolve(sight, things, inside[counts[v.end]:])
		if v.result != nil {
			inside = append(inside, v.result)
		}
		counts[v.order] = len(inside)
	}
	for _, v := range l.views {
		if v.result != nil && !isContainer(v.Kind) {
			v.result.Bounds = sight.reachable(v, v.result)
		}
	}
	return withoutTwins(inside, s)
}

func (v *view) shownText() string {
	if isContainer(v.Kind) {
		return "" // A web view's is the page's title.
	}
	return strings.TrimSpace(v.Text)
}

func (v *view) hint() string { return strings.TrimSpace(v.Hint) }

// description is shown text in toolkits that draw everything themselves, such as Flutter.
func (v *view) description() string {
	if isContainer(v.Kind) {
		return ""
	}
	return strings.TrimSpace(v.Description)
}

func (v *view) newItem(text string) *item {
	it := &item{Element: screen.Element{
		Kind: v.Kind, Text: text, ExactText: text != "", Bounds: v.box, Sources: screen.FromTree, Confidence: unseen,
		Flags: v.Flags, Class: v.Class, ResourceID: v.ResourceID, Key: v.key,
	}}
	if v.Kind != screen.WebView {
		it.Label = cmp.Or(strings.TrimSpace(v.Description), v.hint())
	}
	if v.Kind == screen.Input && text != v.shownText() {
		it.Text, it.ExactText = v.shownText(), v.shownText() != "" // A placeholder is no value.
	}
	if v.control != nil && !isContainer(v.Kind) {
		it.Flags |= v.control.Flags & inherited
	}
	for i, line := range v.text {
		if it.Lines, it.Sources = append(it.Lines, line.Lines...), it.Sources|line.Sources; i == 0 {
			it.shade, it.Confidence = line.shade, 1
		}
	}
	return it
}

// resolve decides what a view becomes, given the results of the views inside it.
func (v *view) resolve(s sight, things *index[*item], inside []*item) {
	if v.box.Empty() {
		v.result = nil
		return
	}
	text := v.shownText()
	if v.result == nil {
		if text == "" && v.Kind == "" && v.description() == "" && v.control != v && (v.end > v.order+1 || v.ResourceID == "") || s.hidden(v) {
			return
		}
		switch {
		case v.Kind == screen.Text && text != "" && len(inside) == 1 && inside[0].Text == text:
			return // a wrapper that repeats what is in it
		case v.Flags.Has(screen.Password):
			s.give(v, s.readingsIn(v))
			v.text, text = nil, strings.Map(maskOnly, text)
		case text != "" && s.contradicted(v):
			if v.Kind != screen.Input && !v.Kind.Toggles() {
				return
			}
			text = "" // The control is there, and what it says has changed or is drawn otherwise.
		}
		v.result = v.newItem(text)
		if text == "" && v.Kind == screen.Input {
			v.result.Text, v.result.ExactText = "", false
		}
	}
	if len(v.text) > 0 || len(inside) == 0 || v.Kind != "" && !isContainer(v.Kind) {
		v.claimThing(things)
	}
	v.describe(s.scene)
	v.result.Fragment = v.result.Kind == screen.Text && v.control != v && !v.ownLine && v.isQuoted()
	if v.result.Text == "" && !v.standsAlone(inside) {
		v.result = nil
	}
}

// maskOnly keeps a password that a tree gives away out of the map.
func maskOnly(r rune) rune {
	if strings.ContainsRune("•●*·", r) {
		return r
	}
	return -1
}
