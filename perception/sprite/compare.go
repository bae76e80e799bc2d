//go:build opencv

package sprite

import "math"

// A comparison says how a part of a frame differs from a sprite.
type comparison struct {
	correlation float64 // of the shapes, up to 1
	contrast    float64 // the frame's over the sprite's: a faded twin has less
	shift       float64 // between the mean colours, in levels: a dimmed twin is darker
	vividness   float64 // the frame's distance from grey over the sprite's: a greyed-out twin has none
	// blemish is the error of the worst small patch over the sprite's own spread: a twin with another digit has a large one.
	blemish float64
}

// A tolerance is how far a match may differ.
type tolerance struct{ correlation, contrast, shift, vividness, blemish float64 }

var (
	// artwork lets resampling and strong JPEG pass, and little else.
	artwork = tolerance{correlation: 0.9, contrast: 1.25, shift: 14, vividness: 1.5, blemish: 0.6}
	// outline is looser, since the backdrop shows in a silhouette's soft edge.
	outline = tolerance{correlation: 0.9, contrast: 1.4, shift: 40, vividness: 1.35, blemish: 0.9}
)

const (
	// faintColor is a distance from grey, in levels, that compression can add or take away.
	faintColor = 8
	// faintSpread keeps noise from counting as a blemish on a sprite of little contrast.
	faintSpread = 8
)

func (t tolerance) allows(c comparison) bool {
	return c.correlation >= t.correlation && within(c.contrast, 1, t.contrast) && c.shift <= t.shift &&
		within(c.vividness, 1, t.vividness) && c.blemish <= t.blemish
}

// within reports whether neither number is more than ratio times the other.
func within[T int | float64](a, b T, ratio float64) bool {
	return float64(max(a, b)) <= ratio*float64(min(a, b))
}

func compare(g *grid, colors []rgb) comparison {
	var mean rgb
	var vivid, wantVivid, variance, covariance float64
	for i, c := range g.cells {
		mean = mean.plus(colors[i].times(c.weight / g.weight))
	}
	for i, c := range g.cells {
		share, seen := c.weight/g.weight, colors[i].minus(mean)
		variance += share * seen.power()
		covariance += share * seen.dot(c.color.minus(g.mean)) / 3
		vivid += share * colors[i].chroma()
		wantVivid += share * c.color.chroma()
	}
	return comparison{
		correlation: min(1, covariance/math.Sqrt(variance*g.variance)),
		contrast:    covariance / g.variance,
		shift:       math.Sqrt(mean.minus(g.mean).power()),
		vividness:   (vivid + faintColor) / (wantVivid + faintColor),
		blemish:     worstPatch(g, colors) / (math.Sqrt(g.variance) + faintSpread),
	}
}

func (c rgb) chroma() float64 { return max(c.r, c.g, c.b) - min(c.r, c.g, c.b) }

// worstPatch is the largest root mean square error of any three by three cells, corners aside.
func worstPatch(g *grid, colors []rgb) float64 {
	const side = 3
	worst := 0.0
	for top := range g.rows - side + 1 {
		for left := range g.columns - side + 1 {
			sum := 0.0
			for n := range side * side {
				if i := (top+n/side)*g.columns + left + n%side; g.cells[i].weight == 1 {
					sum += colors[i].minus(g.cells[i].color).power()
				}
			}
			worst = max(worst, sum)
		}
	}
	return math.Sqrt(worst) / side
}
