package ocr

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestDecodeCTC(t *testing.T) {
	blank, a, b, shySpace := []float32{1, 0, 0, 0}, []float32{0, 1, 0, 0}, []float32{0.25, 0, 0.75, 0}, []float32{0.8, 0, 0, 0.2}
	got := decodeCTC(slices.Concat(a, a, blank, a, shySpace, b), []string{"", "a", "b", " "})
	want := []glyph{{'a', 0, 2.5, 1}, {'a', 2.5, 4, 1}, {' ', 4, 5, float64(shySpace[0])}, {'b', 5, 6, 0.75}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStoppingEarlyStillFindsTheLikeliest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		row, total := rapid.SliceOfN(rapid.Float32Range(0.001, 1), 2, 20).Draw(t, "row"), float32(0)
		for _, p := range row {
			total += p
		}
		for i := range row {
			row[i] /= total
		}
		if class, p := likeliest(row); p != row[class] || p < slices.Max(row)-1e-5 {
			t.Fatalf("chose %d of %v", class, row)
		}
	})
}
