package browser

import (
	"testing"

	"pgregory.net/rapid"
)

func TestParseViewport(t *testing.T) {
	for text, want := range map[string]Viewport{
		"": Phone, "800x360": {800, 360, 2}, " 1280 X 720 @ 1 ": {1280, 720, 1}, "411×731@2.625x": {411, 731, 2.625}, "2560x1440": {2560, 1440, 1},
	} {
		if got, err := ParseViewport(text); got != want || err != nil {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
	for text, words := range map[string]string{
		"phone": "WIDTHxHEIGHT", "-1x5": "WIDTHxHEIGHT", "0x0": "at least 100", "360x800@0": "scale", "360x800@9": "scale", "9000x9000": "at most 4096",
	} {
		_, err := ParseViewport(text)
		wantError(t, err, words)
	}
}

func TestViewportRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(minSide, maxFrameSide/maxScale)
		want := Viewport{side.Draw(t, "width"), side.Draw(t, "height"), rapid.Float64Range(minScale, maxScale).Draw(t, "scale")}
		if got, err := ParseViewport(want.String()); got != want || err != nil {
			t.Fatalf("%v gave %v, %v", want, got, err)
		}
	})
}

func FuzzParseViewport(f *testing.F) {
	f.Add("360x800@2")
	f.Fuzz(func(t *testing.T, text string) {
		if v, err := ParseViewport(text); err == nil {
			if size := v.FrameSize(); min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxFrameSide {
				t.Errorf("%q gives frames of %v", text, size)
			}
		}
	})
}
