package ocr

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/image/font"
	"pgregory.net/rapid"

	"mobagent/screen"
)

// testedEngines gains Tesseract in the build that has it.
var testedEngines = []string{PPOCR}

func forEachEngine(t *testing.T, test func(*testing.T, *Reader)) {
	for _, name := range testedEngines {
		t.Run(name, func(t *testing.T) { test(t, open(t, Options{Engine: name})) })
	}
}

func read(t testing.TB, r *Reader, frame *screen.Frame, strips []Strip, request Request) []Reading {
	t.Helper()
	readings, err := r.Read(t.Context(), frame, strips, request)
	if err != nil {
		t.Fatal(err)
	}
	return readings
}

func wantTexts(t *testing.T, r *Reader, s style, request Request, texts ...string) {
	t.Helper()
	frame, strips := s.scene(t, texts...)
	for i, reading := range read(t, r, frame, strips, request) {
		if reading.Text != texts[i] {
			t.Errorf("%s %+v: read %q as %q", s.font, request, texts[i], reading.Text)
		}
	}
}

func TestWordsSpacesAndNumbersAreReadExactly(t *testing.T) {
	forEachEngine(t, func(t *testing.T, r *Reader) {
		for _, s := range []style{dayStyle, nightStyle, gameStyle} {
			wantTexts(t, r, s, Request{}, "Add to basket", "OK", "Level 17", "Not saved", "1,250", "-3.5%", "+40", "$9.99", "12/25", "08:45", "3", "7")
		}
		wantTexts(t, r, nightStyle, Request{Harder: true}, "Delete account", "1.5")
	})
}

func TestAccuracyFloorOnLooseStripsOfRandomNumbers(t *testing.T) {
	forEachEngine(t, func(t *testing.T, r *Reader) {
		random, right := rand.New(rand.NewPCG(1, 2)), 0
		for _, s := range []style{dayStyle, nightStyle, gameStyle} {
			var texts []string
			for i := range 20 {
				texts = append(texts, fmt.Sprintf([]string{"%d,%03d", "-%d.%d", "%d/%d", "Day %d of %d"}[i%4], random.IntN(100), random.IntN(1000)))
			}
			frame, strips := s.scene(t, texts...)
			for i := range strips {
				strips[i].Bounds = strips[i].Bounds.Inset(random.IntN(5) - 3).Add(image.Pt(random.IntN(3)-1, random.IntN(3)-1))
			}
			for i, reading := range read(t, r, frame, strips, Request{}) {
				if reading.Text == texts[i] {
					right++
				}
			}
		}
		if floor := map[string]int{PPOCR: 59, Tesseract: 56}[r.Name()]; right < floor {
			t.Errorf("%d of 60 were exact; the floor is %d", right, floor)
		}
	})
}

func TestEdgesFallOnTheWords(t *testing.T) {
	forEachEngine(t, func(t *testing.T, r *Reader) {
		const text = "Read the terms of use first"
		frame, strips := dayStyle.scene(t, text)
		reading := read(t, r, frame, strips, Request{})[0]
		if reading.Text != text || len(reading.Edges) != len(text)+1 {
			t.Fatalf("got %+v", reading)
		}
		for _, at := range []int{0, 5, 9, 14, 22, len(text)} {
			want := round(2*dayStyle.size) + font.MeasureString(dayStyle.face(t), text[:at]).Round()
			if abs(reading.Edges[at]-want) > round(dayStyle.size/2) { // the width of a letter
				t.Errorf("rune %d starts at %d, want about %d", at, reading.Edges[at], want)
			}
		}
	})
}

func TestSlantedLinesAreStraightened(t *testing.T) {
	forEachEngine(t, func(t *testing.T, r *Reader) {
		for _, degrees := range []float64{-25, -8, 12} {
			frame, strip := gameStyle.slanted(t, "Daily bonus", degrees)
			if reading := read(t, r, frame, []Strip{strip}, Request{})[0]; reading.Text != "Daily bonus" || reading.Bounds != strip.Bounds {
				t.Errorf("at %v°: %+v", degrees, reading)
			}
		}
	})
}

func TestAVeryLongLineIsReadInPieces(t *testing.T) {
	forEachEngine(t, func(t *testing.T, r *Reader) {
		wantTexts(t, r, nightStyle, Request{}, strings.Repeat("the quick brown fox jumps over the lazy dog and ", 10)+"stops")
	})
}

func TestAnyStripGivesAWellFormedReadingOfItsOwn(t *testing.T) {
	forEachEngine(t, func(t *testing.T, r *Reader) {
		frame, others := dayStyle.scene(t, "Go on", "42")
		rapid.Check(t, func(t *rapid.T) {
			coordinate := rapid.IntRange(-20, 260)
			strip := Strip{
				Bounds: image.Rect(coordinate.Draw(t, "left"), coordinate.Draw(t, "top"), coordinate.Draw(t, "right"), coordinate.Draw(t, "bottom")),
				Rise:   rapid.OneOf(rapid.Just(0), rapid.IntRange(-300, 300)).Draw(t, "rise"),
			}
			readings, err := r.Read(t.Context(), frame, []Strip{strip, others[1], strip}, Request{})
			if err != nil {
				t.Fatal(err)
			}
			got := readings[0]
			inside := len(got.Edges) == utf8.RuneCountInString(got.Text)+1 && got.Edges[0] >= got.Bounds.Min.X && slices.Max(got.Edges) <= got.Bounds.Max.X
			if !got.Bounds.In(frame.Bounds()) || got.Text != "" && (!inside || !slices.IsSorted(got.Edges)) || got.Confidence < 0 || got.Confidence > 1.0001 {
				t.Fatalf("got %+v", got)
			}
			if !reflect.DeepEqual(got, readings[2]) || readings[1].Text != "42" {
				t.Fatalf("strips affected one another: %+v", readings)
			}
		})
	})
}

func TestPlainGroundAndRulesHoldNoText(t *testing.T) {
	forEachEngine(t, func(t *testing.T, r *Reader) {
		frame := screen.NewFrame(image.NewGray(image.Rect(0, 0, 2400, 60)))
		strips := []Strip{{Bounds: image.Rect(0, 0, 2400, 2)}, {Bounds: image.Rect(0, 10, 300, 50)}, {Bounds: image.Rect(0, 0, 1, 60)}, {}}
		for _, reading := range read(t, r, frame, strips, Request{}) {
			if reading.Text != "" {
				t.Errorf("got %+v", reading)
			}
		}
	})
}

func TestReadingStopsWhenCancelledOrClosed(t *testing.T) {
	forEachEngine(t, func(t *testing.T, r *Reader) {
		frame, strips := dayStyle.scene(t, "Play")
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := r.Read(ctx, frame, strips, Request{}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		_ = r.Close()
		if _, err := r.Read(t.Context(), frame, strips, Request{}); err == nil {
			t.Error("a closed reader read")
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, name := range testedEngines {
		for _, lines := range []int{10, 300} {
			b.Run(fmt.Sprintf("%s/%d lines", name, lines), func(b *testing.B) {
				r := open(b, Options{Engine: name})
				frame, strips := dayStyle.scene(b, slices.Repeat([]string{"Network and internet", "Level 17"}, lines/2)...)
				for b.Loop() {
					read(b, r, frame, strips, Request{})
				}
			})
		}
	}
}
