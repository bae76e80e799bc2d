package verifier

import (
	"image"
	"regexp"
	"slices"
	"strconv"
	"time"

	"mobagent/screen"
	"mobagent/verifier/pixeldiff"
)

// surely is the confidence of a plain text or toggle. A pattern in the background is seen with less.
const surely = 0.8

// An Outcome is what the pixels showed after an action.
type Outcome struct {
	// Before is the last frame before the action, and Frame the settled one after it.
	Before, Frame *screen.Frame
	// Settled is false when the screen was still changing as the wait ran out.
	Settled bool
	// Waited runs from the end of the action to Frame.
	Waited time.Duration

	*reaction
	penultimate *screen.Frame
	patches     []patch
	drift       field
	resized     bool
	// learnClock keeps a clock's next tick from being taken for a reaction, which would end the wait too early.
	learnClock func(patch)
}

// A Verdict says whether an action had a visible effect.
type Verdict struct {
	Changed bool
	// Reason is a phrase for people, such as `"3" became "4"`.
	Reason string
	// Regions holds the pixels that the action changed, and Changes the elements; neither holds what moves by itself.
	Regions []image.Rectangle
	Changes []Change
}

// String is "changed" or "unchanged".
func (v Verdict) String() string {
	if v.Changed {
		return "changed"
	}
	return "unchanged"
}

// Verdict combines the pixels with the maps of Before and Frame. With a nil map, the pixels alone decide.
// Call it before the Verifier's next use, as it tells that of the clocks that the maps show.
func (o *Outcome) Verdict(before, after *screen.Map) Verdict {
	var changes []Change
	if before != nil && after != nil {
		changes = CompareMaps(before, after)
	}
	if o.resized {
		return Verdict{true, "the screen changed its size", []image.Rectangle{o.Frame.Bounds()}, changes}
	}
	var v Verdict
	for _, p := range o.patches {
		ticked := func(c Change) bool { return o.isClockTick(c) && p.bounds.In(c.Bounds().Inset(-pixeldiff.TileSize)) }
		if !slices.ContainsFunc(changes, ticked) {
			v.Regions = append(v.Regions, p.bounds)
		} else {
			o.learnClock(p)
		}
	}
	for _, c := range changes {
		if c.Bounds().Empty() && c.Kind != KeyboardChanged || !o.isClockTick(c) && o.confirms(c, v.Regions) {
			v.Changes = append(v.Changes, c)
		}
	}
	switch {
	case len(v.Changes) > 0:
		v.Changed, v.Reason = true, v.Changes[0].String()
	case len(v.Regions) > 0:
		v.Changed, v.Reason = true, "pixels changed"
	default:
		v.Reason = "nothing changed but what moves by itself"
	}
	return v
}

// confirms reports whether a change of the map is the action's work, and not a misreading or the screen's own motion.
func (o *Outcome) confirms(c Change, regions []image.Rectangle) bool {
	if c.Kind == KeyboardChanged {
		return len(regions) > 0
	}
	bounds := c.Bounds()
	if slices.ContainsFunc(regions, bounds.Overlaps) {
		return true
	}
	fromTree := c.Before != nil && c.After != nil && c.Before.Sources.Has(screen.FromTree) && c.After.Sources.Has(screen.FromTree)
	atTarget := bounds.Overlaps(o.target)
	if fromTree && c.Kind == StateChanged {
		// Any tap moves the focus, whether or not it did anything.
		return (c.Before.Flags^c.After.Flags)&stateFlags != screen.Focused || c.After.Flags.Has(screen.Editable|screen.Focused)
	}
	if c.Kind == StateChanged && atTarget && (c.Before.Flags ^ c.After.Flags).Has(screen.Checked) {
		return min(c.Before.Confidence, c.After.Confidence) >= surely
	}
	if fromTree && c.Kind == TextChanged && atTarget && !o.drift.any(bounds) {
		return true
	}
	return c.Kind != Moved && (atTarget || !o.inStatusBar(bounds)) && (o.cameToACalmPlace(c) || o.changedOverMotion(c))
}

// cameToACalmPlace reports whether words appeared at a height where nothing moved before the action. While they
// still slide or pulse, the pixels alone take them for the screen's own motion.
func (o *Outcome) cameToACalmPlace(c Change) bool {
	const shortestWord = 3
	if c.Kind != Appeared || len(c.After.Text) < shortestWord || c.After.Confidence < surely || o.busy {
		return false
	}
	bounds := c.Bounds().Intersect(o.Frame.Bounds())
	band := image.Rect(0, bounds.Min.Y, o.Frame.Bounds().Max.X, bounds.Max.Y)
	return !o.restless.any(bounds) && !slices.ContainsFunc(o.ambient, func(s step) bool { return s.energy.any(band) }) &&
		o.drift.any(bounds) && !Unmoved(o.Before, o.Frame, bounds)
}

// changedOverMotion reports whether a text that stands still on a moving background was replaced, added or removed.
// The pixels alone cannot tell that from the background.
func (o *Outcome) changedOverMotion(c Change) bool {
	bounds := c.Bounds().Intersect(o.Frame.Bounds())
	for _, side := range []struct {
		element *screen.Element
		a, b    *screen.Frame
	}{{c.Before, o.earlier, o.Before}, {c.After, o.penultimate, o.Frame}} {
		if e := side.element; e != nil && (e.Text == "" || e.Confidence < surely || !Unmoved(side.a, side.b, e.Bounds)) {
			return false
		}
	}
	if c.Kind == StateChanged || !o.motionSurrounds(bounds) {
		return false
	}
	kept := keptEdges(o.Before.Pixels, o.Frame.Pixels, bounds)
	if c.Kind == TextChanged && digits.ReplaceAllString(c.Before.Text, "0") == digits.ReplaceAllString(c.After.Text, "0") {
		return kept < keptAlone
	}
	return kept < keptByOtherText
}

// motionSurrounds reports whether there is motion both within bounds and beyond them. Within them alone, it is the element's own.
func (o *Outcome) motionSurrounds(bounds image.Rectangle) bool {
	own := tilesOf(bounds).Inset(-1)
	for i := range o.drift.within(own.Inset(-1)) {
		if o.drift.values[i] > 0 && !o.drift.place(i).In(own) {
			return o.drift.any(bounds)
		}
	}
	return false
}

var (
	digits    = regexp.MustCompile(`\d+`)
	clockTime = regexp.MustCompile(`(\d+):(\d\d)(?::(\d\d))?`)
)

// isClockTick reports whether the change is a time, away from the target, that went up or down by one in its last place.
func (o *Outcome) isClockTick(c Change) bool {
	if c.Kind != TextChanged || c.Bounds().Overlaps(o.near) {
		return false
	}
	was, okBefore := clockValue(c.Before.Text)
	is, okAfter := clockValue(c.After.Text)
	return okBefore && okAfter && abs(is-was) <= 1+int(o.Waited/time.Second)
}

func clockValue(text string) (value int, ok bool) {
	match := clockTime.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	for _, part := range match[1:] {
		if n, err := strconv.Atoi(part); err == nil {
			value = value*60 + n
		}
	}
	return value, true
}
