package verifier

import (
	"image"
	"iter"

	"mobagent/verifier/pixeldiff"
)

// A field holds a number for each tile of a frame.
type field struct {
	cols, rows int
	values     []float32
}

func newField(size image.Point) field {
	tiles := tilesOf(image.Rectangle{Max: size}).Max
	return field{tiles.X, tiles.Y, make([]float32, tiles.X*tiles.Y)}
}

// tilesOf returns the columns and rows of the tiles that r touches.
func tilesOf(r image.Rectangle) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	const up = pixeldiff.TileSize - 1
	return image.Rectangle{Min: r.Min.Div(pixeldiff.TileSize), Max: r.Max.Add(image.Pt(up, up)).Div(pixeldiff.TileSize)}
}

func (f field) blank() field { return field{f.cols, f.rows, make([]float32, len(f.values))} }

func (f field) place(i int) image.Point { return image.Pt(i%f.cols, i/f.cols) }

// within yields the index of every tile in the given columns and rows.
func (f field) within(tiles image.Rectangle) iter.Seq[int] {
	tiles = tiles.Intersect(image.Rect(0, 0, f.cols, f.rows))
	return func(yield func(int) bool) {
		for row := tiles.Min.Y; row < tiles.Max.Y; row++ {
			for col := tiles.Min.X; col < tiles.Max.X; col++ {
				if !yield(row*f.cols + col) {
					return
				}
			}
		}
	}
}

// around yields tile i and the tiles up to radius from it.
func (f field) around(i, radius int) iter.Seq[int] {
	at := f.place(i)
	return f.within(image.Rect(at.X-radius, at.Y-radius, at.X+radius+1, at.Y+radius+1))
}

// raise lifts each value to that of other times scale, where that is more.
func (f field) raise(other field, scale float32) {
	for i, value := range other.values {
		if value *= scale; value > f.values[i] {
			f.values[i] = value
		}
	}
}

// spread returns, for each tile, the largest value up to radius tiles away.
func (f field) spread(radius int) field {
	smear := func(from field, reach image.Point) field {
		to := f.blank()
		for i, value := range from.values {
			if value == 0 {
				continue
			}
			at := f.place(i)
			for j := range f.within(image.Rectangle{Min: at.Sub(reach), Max: at.Add(reach).Add(image.Pt(1, 1))}) {
				if value > to.values[j] {
					to.values[j] = value
				}
			}
		}
		return to
	}
	return smear(smear(f, image.Pt(radius, 0)), image.Pt(0, radius))
}

// share is the part of the tiles that are not zero.
func (f field) share() float64 { return f.shareOf(image.Rect(0, 0, f.cols, f.rows)) }

func (f field) shareOf(tiles image.Rectangle) float64 {
	set, all := 0, 0
	for i := range f.within(tiles) {
		all++
		if f.values[i] != 0 {
			set++
		}
	}
	return float64(set) / float64(max(1, all))
}

// clusters groups the tiles that are not zero, joining those up to reach tiles apart.
func (f field) clusters(reach int) [][]int {
	var clusters [][]int
	seen := make([]bool, len(f.values))
	for start, value := range f.values {
		if value == 0 || seen[start] {
			continue
		}
		seen[start] = true
		cluster := []int{start}
		for next := 0; next < len(cluster); next++ {
			for j := range f.around(cluster[next], reach) {
				if f.values[j] != 0 && !seen[j] {
					seen[j] = true
					cluster = append(cluster, j)
				}
			}
		}
		clusters = append(clusters, cluster)
	}
	return clusters
}

// any reports whether a tile that the pixels touch is not zero.
func (f field) any(pixels image.Rectangle) bool { return f.shareOf(tilesOf(pixels)) > 0 }
