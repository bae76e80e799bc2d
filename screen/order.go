package screen

import (
	"cmp"
	"slices"
)

// SortForReading puts elements in rows from the top, and each row from the left.
// An element joins a row when it shares more than half of its height, or of the row's, with it.
func SortForReading(elements []Element) {
	type place struct{ index, top, bottom, left, area int }
	places := make([]place, len(elements))
	for i := range elements {
		b := elements[i].Bounds
		places[i] = place{i, b.Min.Y, b.Max.Y, b.Min.X, Area(b)}
	}
	slices.SortFunc(places, func(a, b place) int {
		return cmp.Or(cmp.Compare(a.top, b.top), cmp.Compare(a.left, b.left), cmp.Compare(b.area, a.area), cmp.Compare(a.index, b.index))
	})
	for start := 0; start < len(places); {
		// The row narrows to what all of its members share, so that a tall picture does not join the lines beside it.
		bottom, end := places[start].bottom, start+1
		for ; end < len(places); end++ {
			next := places[end]
			if shared := min(bottom, next.bottom) - next.top; 2*shared <= min(next.bottom-next.top, bottom-places[end-1].top) {
				break
			}
			bottom = min(bottom, next.bottom)
		}
		slices.SortStableFunc(places[start:end], func(a, b place) int { return cmp.Compare(a.left, b.left) })
		start = end
	}
	unsorted := slices.Clone(elements)
	for i, p := range places {
		elements[i] = unsorted[p.index]
	}
}
