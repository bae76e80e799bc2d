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
	// iconsPerSide is how many of the largest icons fit across a screen; a larger picture is an image.
	iconsPerSide = 5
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

// describe adds what the detector saw to the view's result, and settles its kind.
func (v *view) describe(s *scene) {
	it, thing := v.result, v.thing
	vague := v.Kind == "" || v.Kind == screen.Image || v.Kind == screen.Text && !strings.ContainsFunc(it.Text, isAlphanumeric)
	small := iconsPerSide*max(v.box.Dx(), v.box.Dy()) <= min(s.Rect.Dx(), s.Rect.Dy())
	if v.Kind == screen.Button {
		it.plate = v.box
	}
	if thing != nil {
		it.Sources, it.Confidence = it.Sources|thing.Sources, max(it.Confidence, thing.Confidence)
		if thing.Kind == screen.Button || thing.Kind == screen.Input {
			it.plate = thing.Bounds
		} else if len(v.text) == 0 {
			it.Icon, it.shade = thing.Icon, thing.shade
		}
	}
	switch {
	case thing != nil && thing.Kind == screen.Button && (vague || v.Kind == screen.Text) && it.Flags.Has(screen.Clickable):
		it.Kind = screen.Button
	case len(v.text) > 0 && vague:
		it.Kind = screen.Text
	case thing != nil && (vague || v.Kind == screen.Button && it.Text == "" && thing.Kind == screen.Icon):
		it.Kind, it.Flags = thing.Kind, it.Flags|thing.Flags&screen.Checked
	case vague && it.Text == "" && it.Flags.Has(screen.Clickable) && small && (v.Kind != "" || it.Label != "" && v.end == v.order+1):
		it.Kind = screen.Icon
	case v.Kind == "" && it.Text != "":
		it.Kind = screen.Text
	case v.Kind == "" && v.control == v:
		it.Kind = screen.Button
	case v.Kind == "":
		it.Kind = screen.Image
	}
	if it.shade == (shade{}) && !s.isPlain(v.box) && (it.Kind == screen.Button || it.Kind == screen.Icon || it.Text != "") {
		it.shade = s.shadeOf(v.box)
	}
}

// standsAlone reports whether a view without text is a thing of its own. One that only wraps another passes on its name and id.
func (v *view) standsAlone(inside []*item) bool {
	it := v.result
	switch {
	case v.Kind == screen.Text && it.Kind == screen.Text:
		return it.Label != "" || v.control == v
	case v.Kind != "" && v.Kind != screen.Image:
		return true
	case len(inside) == 0:
		const hairline = 8 // in pixels: a divider or a shadow
		return v.thing != nil || it.Label != "" || v.control == v || v.Kind == screen.Image && min(v.box.Dx(), v.box.Dy()) > hairline
	}
	const few = 8 // A row's name repeats one of its first texts, if any.
	first := inside[max(0, len(inside)-few):]
	if i := slices.IndexFunc(first, func(in *item) bool { return strings.EqualFold(cmp.Or(in.Label, in.Text), it.Label) }); i >= 0 {
		it.Label = ""
	}
	if only := inside[0]; len(inside) == 1 && !isContainer(only.Kind) && (v.control == v || screen.Area(v.box) <= largestPadding*screen.Area(only.Bounds)) {
		if only.Label == "" {
			only.Label, it.Label = it.Label, ""
		}
		if only.ResourceID == "" || v.control == v && only.Text == "" && !only.Kind.Toggles() && only.Kind != screen.Input && it.ResourceID != "" {
			only.ResourceID, it.ResourceID = it.ResourceID, ""
		}
	}
	return it.Label != "" || v.control == v && it.ResourceID != ""
}

// withoutTwins drops the back one of two views that show the same in the same place, as layered pictures and shadowed texts do.
// The items are listed from the front.
func withoutTwins(items []*item, s *scene) []*item {
	kept := newIndex[*item](s.Rect)
	for _, it := range items {
		for front := range kept.at(it.center()) {
			pictures := it.Kind == screen.Image && (front.Kind == screen.Image || front.Kind == screen.Icon) || it.Kind == screen.Icon && front.Kind == screen.Icon
			if (pictures || it.Kind == front.Kind) && it.Text == front.Text && (it.Label == "" || it.Label == front.Label) && screen.IoU(it.Bounds, front.Bounds) > 0.8 {
				front.Flags, front.ResourceID, it.gone = front.Flags|it.Flags, cmp.Or(front.ResourceID, it.ResourceID), true
				break
			}
		}
		if !it.gone {
			kept.add(it.Bounds, it)
		}
	}
	return remaining(items)
}
