package screen

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSortForReadingGoesByRowsWhateverTheOrderGiven(t *testing.T) {
	want := []Element{
		{Text: "list", Bounds: image.Rect(0, 0, 400, 800)},
		{Text: "back", Bounds: image.Rect(10, 14, 40, 44)}, {Text: "title", Bounds: image.Rect(60, 10, 200, 46)},
		{Text: "photo", Bounds: image.Rect(10, 100, 110, 200)}, {Text: "first", Bounds: image.Rect(140, 105, 300, 125)},
		{Text: "second", Bounds: image.Rect(130, 135, 300, 155)},
	}
	rapid.Check(t, func(t *rapid.T) {
		got := rapid.Permutation(want).Draw(t, "elements")
		SortForReading(got)
		if !slices.EqualFunc(got, want, func(a, b Element) bool { return a.Text == b.Text }) {
			t.Fatalf("got %+v", got)
		}
	})
}
