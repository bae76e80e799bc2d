package ocr

// spaceEvidence is the probability at which a space is kept although the blank is likelier: the models are shy of spaces.
const spaceEvidence = 0.12

// decodeCTC turns each step's probabilities into glyphs, placed in steps. Class 0 is the blank and the last is the space.
func decodeCTC(probabilities []float32, classes []string) []glyph {
	var glyphs []glyph
	steps, space, previous := len(probabilities)/len(classes), len(classes)-1, 0
	for step := range steps {
		row := probabilities[step*len(classes):][:len(classes)]
		class, p := likeliest(row)
		if class == 0 && row[space] > spaceEvidence {
			class = space
		}
		if last := len(glyphs) - 1; class != 0 && class == previous && last >= 0 {
			glyphs[last].right = float64(step + 1)
			glyphs[last].confidence = max(glyphs[last].confidence, float64(p))
		} else {
			for _, char := range classes[class] {
				glyphs = append(glyphs, glyph{char, float64(step), float64(step + 1), float64(p)})
			}
		}
		previous = class
	}
	// The model fires near the middle of a glyph, so neighbours meet half-way between, and the outer ones reach the ends.
	edge := 0.0
	for i := range glyphs {
		next := float64(steps)
		if i+1 < len(glyphs) {
			next = (glyphs[i].right + glyphs[i+1].left) / 2
		}
		glyphs[i].left, glyphs[i].right, edge = edge, next, next
	}
	return glyphs
}

// likeliest stops once the classes not yet seen cannot win. The blank, the space and Latin letters come first,
// so most steps look at a hundred classes out of thousands.
func likeliest(probabilities []float32) (class int, p float32) {
	class = len(probabilities) - 1
	p = probabilities[class]
	unseen := 1 - p
	for i, candidate := range probabilities[:class] {
		if p > unseen {
			break
		}
		if unseen -= candidate; candidate > p {
			class, p = i, candidate
		}
	}
	return class, p
}
