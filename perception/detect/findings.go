package detect

import (
	"image"
	"math"

	"mobagent/screen"
)

// A Finding is a box that probably holds something.
type Finding struct {
	// Kind is text (one line), icon (or a toggle: the namer tells them apart), button, input or slider.
	Kind   screen.Kind
	Bounds image.Rectangle
	// Rise is how many pixels lower a slanted line ends than it starts.
	Rise  int
	Score float64 // 0 to 1
}

// A head is a group of a cell's bytes: a score for each of its kinds, which is high in the core of such a box,
// and the distances from the cell's centre to that box's left, top, right and bottom, in half pixels.
type head struct {
	kinds             []screen.Kind
	scores, distances int // where they start
}

var heads = []head{
	{[]screen.Kind{screen.Text}, 0, 5},
	{[]screen.Kind{screen.Icon}, 1, 9},
	{[]screen.Kind{screen.Button, screen.Input, screen.Slider}, 2, 13},
}

const (
	channels = 17
	// inCore is the chance from which a cell belongs to a core.
	inCore = 0.35
	// faintScore is the byte for a third of that chance. A cell with no score as high is in no core.
	faintScore = 95
	// sideColumns is how many columns at each end of a core are near enough to a side to see it.
	sideColumns = 3
)

// chances turns a score byte into a number from 0 to 1.
var chances = func() (table [256]float64) {
	for score := range table {
		table[score] = 1 / (1 + math.Exp(float64(128-score)/16))
	}
	return table
}()

// chance is that of a cell being in a core of any of the head's kinds. Far from its label, a button looks just
// like a field, and the network shares its belief between them.
func (h *head) chance(cell []byte) float64 {
	if len(h.kinds) == 1 {
		return chances[cell[h.scores]]
	}
	return chances[cell[h.scores]] + chances[cell[h.scores+1]] + chances[cell[h.scores+2]]
}

func (s *Survey) cell(at image.Point) []byte { return s.cells[channels*(at.Y*s.columns()+at.X):] }

// findings returns a box for each connected core.
func (s *Survey) findings() (found []Finding) {
	columns := s.columns()
	s.visited = sized(s.visited, columns*s.rows())
	// Nearly all cells are background to every head, so they are ruled out once.
	s.stirred = s.stirred[:0]
	for i, cells := 0, s.cells; len(cells) >= channels; i, cells = i+1, cells[channels:] {
		if max(cells[0], cells[1], cells[2], cells[3], cells[4]) >= faintScore {
			s.stirred = append(s.stirred, i)
		}
	}
	for _, h := range heads {
		clear(s.visited)
		for _, i := range s.stirred {
			if h.chance(s.cells[channels*i:]) < inCore || s.visited[i] {
				continue
			}
			if finding := s.measure(&h, s.flood(&h, image.Pt(i%columns, i/columns))); !finding.Bounds.Empty() {
				found = append(found, finding)
			}
		}
	}
	return joinLines(found)
}

// flood returns the cells of the core that start belongs to, valid until the next call.
func (s *Survey) flood(h *head, start image.Point) []image.Point {
	grid := image.Rect(0, 0, s.columns(), s.rows())
	s.core = s.core[:0]
	visit := func(at image.Point) {
		if i := at.Y*grid.Max.X + at.X; at.In(grid) && !s.visited[i] && h.chance(s.cell(at)) >= inCore {
			s.visited[i], s.core = true, append(s.core, at)
		}
	}
	visit(start)
	for i := 0; i < len(s.core); i++ {
		for _, step := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			visit(s.core[i].Add(step))
		}
	}
	return s.core
}

// measure lets the cells of a core vote on its box and its kind.
func (s *Survey) measure(h *head, core []image.Point) Finding {
	first, last := core[0].X, core[0].X
	for _, at := range core {
		first, last = min(first, at.X), max(last, at.X)
	}
	var left, right, height, score mean
	var middle slope
	var votes [3]float64
	kind := 0
	for _, at := range core {
		cell := s.cell(at)
		chance, distance := min(h.chance(cell), 1), cell[h.distances:]
		x, y, weight := (float64(at.X)+0.5)*stride, (float64(at.Y)+0.5)*stride, chance*chance
		if at.X < first+sideColumns {
			left.add(x-float64(distance[0])/2, weight)
		}
		if at.X > last-sideColumns {
			right.add(x+float64(distance[2])/2, weight)
		}
		height.add((float64(distance[1])+float64(distance[3]))/2, weight)
		middle.add(x, y+(float64(distance[3])-float64(distance[1]))/4, weight)
		score.add(chance, weight*weight)
		for i := range h.kinds {
			if votes[i] += chances[cell[h.scores+i]]; votes[i] > votes[kind] {
				kind = i
			}
		}
	}

	rise := middle.gradient() * (right.value() - left.value())
	// Less than this is the letters' own ups and downs.
	if h.kinds[kind] != screen.Text || math.Abs(rise) < 0.3*height.value() || right.value()-left.value() < 2*height.value() {
		rise = 0
	}
	half := (height.value() + math.Abs(rise)) / 2
	across := func(x float64) int { return int(math.Round(x * float64(s.frame.X) / float64(s.seen.Rect.Dx()))) }
	down := func(y float64) int { return int(math.Round(y * float64(s.frame.Y) / float64(s.seen.Rect.Dy()))) }
	bounds := image.Rect(across(left.value()), down(middle.y.value()-half), across(right.value()), down(middle.y.value()+half))
	return Finding{h.kinds[kind], bounds.Intersect(image.Rectangle{Max: s.frame}), down(rise), score.value()}
}
