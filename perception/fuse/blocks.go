package fuse

import (
	"cmp"
	"image"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mobagent/screen"
)

// Distances are in font sizes.
const (
	// widestLeading is the distance between baselines past which lines are rows of a list, however they read.
	widestLeading = 1.85
	// usualLeading holds for lines whose words do not show that they run on.
	usualLeading = 1.6
	// tightLeading is too little for rows that a finger is to tell apart.
	tightLeading = 1.3
	// sizeSlack is the ratio of sizes that loose boxes alone explain.
	sizeSlack = 1.3
	// alignSlack is how far the sides or middles of a paragraph's lines can differ.
	alignSlack = 0.7
	// longLine is the width from which a line is more likely to have wrapped than to be a label.
	longLine = 12
)

var listMarker = regexp.MustCompile(`^([•·●○▪◦*–-]\s|[•●▪]|\d{1,2}[.)]\s|\d{1,2}、)`)

// A paragraph is a block of lines that may still grow downwards.
type paragraph struct {
	*item
	last, plate    *item
	size, baseline float64 // of the last line
	leading        float64 // 0 while there is one line
}

// blocks joins the lines that the tree did not take into paragraphs.
func (s *scene) blocks() []*item {
	lines := remaining(s.lines)
	slices.SortStableFunc(lines, func(a, b *item) int { return cmp.Compare(a.Bounds.Min.Y, b.Bounds.Min.Y) })
	things, ends := indexOf(s.things, s.Rect), newIndex[*paragraph](s.Rect)
	var blocks []*item
	for _, line := range lines {
		block := *line
		next := &paragraph{item: &block, last: line, plate: plateUnder(line, things)}
		next.size, next.baseline = typeOf(line.Lines[0])
		above, count := nearestAbove(next, ends)
		// A line under several, such as a heading under tabs, continues none of them.
		if count == 1 && above.runsOn(next, s.Rect.Dx()) && !startsRow(next, above, things) && !s.ruled(above.last.Bounds, line.Bounds) {
			above.Lines = append(slices.Clip(above.Lines), line.Lines[0])
			above.Bounds, above.Confidence = above.Bounds.Union(line.Bounds), min(above.Confidence, line.Confidence)
			next.item, next.leading, above.item = above.item, next.baseline-above.baseline, nil
		} else {
			blocks = append(blocks, next.item)
		}
		ends.add(line.Bounds, next)
	}
	for _, block := range blocks {
		block.Text, block.Label = joined(block.Lines), ""
	}
	return blocks
}

// nearestAbove returns the line just above another, and how many are level with it.
func nearestAbove(next *paragraph, ends *index[*paragraph]) (nearest *paragraph, count int) {
	box := next.last.Bounds
	for p := range ends.overlapping(image.Rect(box.Min.X, box.Min.Y-int(widestLeading*next.size), box.Max.X, box.Min.Y+1)) {
		switch {
		case next.baseline-p.baseline < next.size/2:
		case nearest == nil || p.baseline > nearest.baseline+next.size/2:
			nearest, count = p, 1
		case p.baseline > nearest.baseline-next.size/2:
			count++
		}
	}
	return nearest, count
}

func plateUnder(line *item, things *index[*item]) (plate *item) {
	// The box of a tall plate often falls short of its first or last line.
	middle, slack := line.center(), line.Bounds.Dy()/4+1
	for thing := range things.overlapping(image.Rect(middle.X, middle.Y-slack, middle.X+1, middle.Y+slack)) {
		if (thing.Kind == screen.Button || thing.Kind == screen.Input) && (plate == nil || screen.Area(thing.Bounds) < screen.Area(plate.Bounds)) {
			plate = thing
		}
	}
	return plate
}

// runsOn reports whether next is the paragraph's next line.
func (p *paragraph) runsOn(next *paragraph, frameWidth int) bool {
	if p.item == nil || p.plate != next.plate || p.Key || next.Key || !p.looksLike(next) || listMarker.MatchString(next.Text) {
		return false
	}
	size, leading := (p.size+next.size)/2, next.baseline-p.baseline
	upper, lower := p.last, next.last
	if leading > widestLeading*size || p.leading > 0 && math.Abs(leading-p.leading) > size/3 || !aligned(upper.Bounds, lower.Bounds, size) {
		return false
	}
	start, end := firstRune(lower.Text), lastRune(upper.Text)
	if p.plate != nil {
		// A button's label breaks anywhere, but a price under it is another text.
		return leading <= usualLeading*size && strings.ContainsFunc(upper.Text, unicode.IsLetter) && unicode.IsLetter(start)
	}
	if leading <= tightLeading*size && isShortName(upper.Text) && isShortName(lower.Text) && abs(upper.center().X-lower.center().X) <= int(size/3) {
		return true // a label under an icon, or on a plate that the detector missed
	}
	// A line wraps only when the next word does not fit on it.
	room := max(p.Bounds.Dx(), lower.Bounds.Dx()) - upper.Bounds.Dx()
	if float64(room) > firstWordWidth(lower.Lines[0])+size {
		return false
	}
	long := float64(upper.Bounds.Dx()) >= longLine*size || 2*upper.Bounds.Dx() > frameWidth && float64(upper.Bounds.Dx()) >= longLine*size/2
	switch {
	case isUnspaced(start) && isUnspaced(end):
		return long || p.leading > 0
	case unicode.IsLower(start) || end == ',' || end == '-':
		return strings.Contains(upper.Text, " ") && (long || leading <= usualLeading*size) || p.leading > 0 ||
			leading <= usualLeading*size && unicode.IsUpper(firstRune(upper.Text)) && !strings.ContainsAny(lower.Text, "@./")
	}
	return (long && strings.Count(upper.Text, " ") >= 2 || p.leading > 0) && leading <= usualLeading*size
}

// looksLike compares the size and colours of two lines. A subtitle differs from its title in one or the other.
func (p *paragraph) looksLike(next *paragraph) bool {
	a, b := p.last.shade, next.last.shade
	slack := max(a.contrast(), b.contrast())/5 + faintest/2
	return max(p.size, next.size) <= sizeSlack*min(p.size, next.size) && a.ink.distance(b.ink) <= slack && a.paper.distance(b.paper) <= 2*slack
}

func isShortName(text string) bool {
	return strings.Count(text, " ") <= 1 && !strings.ContainsFunc(text, func(r rune) bool { return r != ' ' && (!unicode.IsLetter(r) || isUnspaced(r)) })
}

func aligned(a, b image.Rectangle, size float64) bool {
	offset := min(abs(a.Min.X-b.Min.X), abs(a.Max.X-b.Max.X), abs(screen.Center(a).X-screen.Center(b).X))
	return float64(offset) <= alignSlack*size
}

func firstWordWidth(line screen.Line) float64 {
	runes := utf8.RuneCountInString(line.Text)
	word, _, _ := strings.Cut(line.Text, " ")
	letters := utf8.RuneCountInString(word)
	if isUnspaced(firstRune(word)) {
		letters = min(letters, 2) // Closing punctuation takes the ideograph before it along.
	}
	edges := edgesOf(line)
	return float64(edges[min(letters, runes)] - edges[0])
}

// startsRow reports whether a line has a toggle or icon before it that the line above does not share.
func startsRow(next, above *paragraph, things *index[*item]) bool {
	box := next.last.Bounds
	for thing := range things.overlapping(image.Rect(box.Min.X-int(2*next.size), box.Min.Y, box.Min.X, box.Max.Y)) {
		if (thing.Kind.Toggles() || thing.Kind == screen.Icon) && thing.Bounds.Min.Y >= above.last.Bounds.Max.Y-int(next.size/4) {
			return true
		}
	}
	return false
}
