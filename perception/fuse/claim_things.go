package fuse

import (
	"strings"

	"mobagent/screen"
)

const (
	// largestPadding is how many times an icon's area a view can have and still be that icon, not a picture or a row with one in it.
	largestPadding = 30
	// samePlate is the overlap from which a detected plate is a view's.
	samePlate = 0.5
)

// claimThing gives a view the detected thing that is its picture.
func (v *view) claimThing(things *index[*item]) {
	best, icons := 0.0, 0
	for thing := range things.overlapping(v.box) {
		if thing.Key != v.key || !thing.center().In(v.box) {
			continue
		}
		if thing.Kind == screen.Icon {
			icons++
		}
		if fit := v.fit(thing); !thing.gone && fit > best {
			best, v.thing = fit, thing
		}
	}
	if v.thing == nil || v.thing.Kind == screen.Icon && icons > 1 && screen.IoU(v.box, v.thing.Bounds) < 0.2 {
		v.thing = nil
		return
	}
	v.thing.gone = true
}

// fit says how well a thing suits a view: 0 for not at all. Above 1 it is of the view's own kind.
func (v *view) fit(thing *item) float64 {
	overlap := screen.IoU(v.box, thing.Bounds)
	isPlate := thing.Kind == screen.Button || thing.Kind == screen.Input
	switch {
	case v.Kind.Toggles() && thing.Kind.Toggles(), v.Kind == thing.Kind && !isPlate && thing.Kind != screen.Icon:
		return 1 + overlap
	case v.Kind == screen.Input && (isPlate && overlap >= samePlate/2 || thing.Kind == screen.Checkbox && overlap >= samePlate):
		return 1 + overlap
	case v.Kind.Toggles() && thing.Kind == screen.Icon && v.box.Dx() < 3*v.box.Dy():
		return overlap
	case isPlate && overlap >= samePlate && (len(v.text) > 0 || v.Kind == screen.Button || v.Kind == screen.Select):
		return overlap / 2
	case isPlate || len(v.text) > 0 || strings.ContainsFunc(v.Text, isAlphanumeric) && len(v.Text) > 3 && v.Kind != screen.Button:
		return 0
	}
	switch v.Kind {
	case screen.Icon, screen.Image, screen.Button, screen.Link, screen.Text, "":
		if screen.Area(v.box) <= largestPadding*screen.Area(thing.Bounds) && screen.Covered(thing.Bounds, v.box) > 0.5 && !v.isRow(thing) {
			return 0.5 + overlap/2
		}
	default:
	}
	return 0
}

// isRow reports whether a thing lies at one end of a long view, which then holds more than the thing.
func (v *view) isRow(thing *item) bool {
	return abs(thing.center().X-screen.Center(v.box).X) > max(v.box.Dy(), thing.Bounds.Dx())/2
}
