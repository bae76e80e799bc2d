package detect

import (
	"cmp"
	"slices"

	"mobagent/screen"
)

// wordGap is the widest gap, in line heights, that is surely a space and not the way to the next label.
const wordGap = 0.45

// joinLines mends lines whose core has a break in it. Left in two, "Delete account" would offer a "Delete".
func joinLines(found []Finding) (joined []Finding) {
	slices.SortStableFunc(found, func(a, b Finding) int { return cmp.Compare(a.Bounds.Min.X, b.Bounds.Min.X) })
	for _, next := range found {
		i := slices.IndexFunc(joined, func(line Finding) bool { return continues(line, next) })
		if i < 0 {
			joined = append(joined, next)
			continue
		}
		line := &joined[i]
		line.Bounds, line.Rise, line.Score = line.Bounds.Union(next.Bounds), line.Rise+next.Rise, max(line.Score, next.Score)
	}
	return joined
}

// continues reports whether next, which starts no further left, is more of the same line.
func continues(line, next Finding) bool {
	a, b := line.Bounds, next.Bounds
	shared := min(a.Max.Y, b.Max.Y) - max(a.Min.Y, b.Min.Y)
	return line.Kind == screen.Text && next.Kind == screen.Text && 10*shared >= 6*max(a.Dy(), b.Dy()) &&
		float64(b.Min.X-a.Max.X) < wordGap*float64(min(a.Dy(), b.Dy()))
}
