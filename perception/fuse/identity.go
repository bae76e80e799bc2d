package fuse

import (
	"cmp"
	"slices"
	"strings"

	"mobagent/screen"
)

// iconsPerSide is how many of the largest icons fit across a screen; a larger picture is an image.
const iconsPerSide = 5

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
