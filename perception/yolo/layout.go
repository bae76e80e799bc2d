package yolo

// sureBox is the least score that is believed. It is twice Ultralytics' own, since a false box can be tapped.
const sureBox = 0.5

// A box is in pixels of the model's input.
type box struct {
	left, top, right, bottom, score float32
	class                           int
}

// A layout is the shape of a model's answer.
type layout struct {
	rows, columns int
	// A finished answer has a row for each box: its sides, score and class. Any other has a column for each
	// candidate: its centre and size, then a score for each class.
	finished bool
}

func (l layout) fits(classes int) bool {
	if min(l.rows, l.columns) < 1 || l.rows > mostAnswers/l.columns {
		return false
	}
	return l.finished && l.columns == 6 || !l.finished && l.rows == 4+classes
}

// boxes returns the sure ones. They may overlap.
func (l layout) boxes(answer []float32) (found []box) {
	if l.finished {
		for ; len(answer) > 0; answer = answer[l.columns:] {
			if answer[4] >= sureBox {
				found = append(found, box{answer[0], answer[1], answer[2], answer[3], answer[4], int(answer[5])})
			}
		}
		return found
	}
	for column := range l.columns {
		at := func(row int) float32 { return answer[row*l.columns+column] }
		best := 4
		for row := best + 1; row < l.rows; row++ {
			if at(row) > at(best) {
				best = row
			}
		}
		if at(best) >= sureBox {
			found = append(found, box{at(0) - at(2)/2, at(1) - at(3)/2, at(0) + at(2)/2, at(1) + at(3)/2, at(best), best - 4})
		}
	}
	return found
}
