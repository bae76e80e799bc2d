package detect

// A mean is a weighted average in the making.
type mean struct{ sum, weight float64 }

func (m *mean) add(value, weight float64) { m.sum, m.weight = m.sum+value*weight, m.weight+weight }
func (m *mean) value() float64            { return m.sum / m.weight }

// A slope is a weighted least-squares line in the making.
type slope struct{ x, y, xx, xy mean }

func (s *slope) add(x, y, weight float64) {
	s.x.add(x, weight)
	s.y.add(y, weight)
	s.xx.add(x*x, weight)
	s.xy.add(x*y, weight)
}

func (s *slope) gradient() float64 {
	// The spread of one column of cells is zero.
	return (s.xy.value() - s.x.value()*s.y.value()) / max(s.xx.value()-s.x.value()*s.x.value(), 1)
}
