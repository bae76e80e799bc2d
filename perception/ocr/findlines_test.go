package ocr

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"mobagent/screen"
)

func findAndRead(t *testing.T, r *Reader, frame *screen.Frame) (texts []string) {
	t.Helper()
	strips, err := r.FindLines(t.Context(), frame)
	if err != nil {
		t.Fatal(err)
	}
	for _, reading := range read(t, r, frame, strips, Request{}) {
		texts = append(texts, reading.Text)
	}
	return texts
}

func TestFindLines(t *testing.T) {
	r := open(t, Options{Engine: PPOCR})
	var rows []string
	for i := range 30 { // longer than one part
		rows = append(rows, fmt.Sprint("Row number ", i+10))
	}
	long, _ := dayStyle.scene(t, rows...)
	slanted, _ := gameStyle.slanted(t, "Daily bonus", -15)
	for frame, want := range map[*screen.Frame][]string{
		long: rows, slanted: {"Daily bonus"},
		screen.NewFrame(image.NewGray(image.Rect(0, 0, 2400, 2))): nil,
		screen.NewFrame(image.NewGray(image.Rect(0, 0, 5, 5))):    nil,
	} {
		if got := findAndRead(t, r, frame); !slices.Equal(got, want) {
			t.Errorf("in %v: got %q, want %q", frame.Bounds(), got, want)
		}
	}
}
