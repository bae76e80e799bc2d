package agent

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"mobagent/screen"
)

func TestSecretsAreTypedAndShownNowhere(t *testing.T) {
	const secret, misread = `Tr0ub"ador&3`, `TrOub"adar&3`
	for _, source := range []string{`type "${PW}" into "Code"`, `type "${PW}"`} {
		scenario(t, source, func(t *testing.T) {
			f := &fake{}
			f.show = func() []screen.Element {
				switch {
				case slices.Contains(f.actions, "press enter"):
					return all(classed(unread, label(secret, 100, 100)), label("Hi "+misread, 100, 300))
				case slices.Contains(f.actions, "type "+secret):
					return all(classed(unread, label(secret, 100, 100)))
				}
				return all(label("Code", 100, 100))
			}
			result, err := f.run(t.Context(), t, Options{Secrets: map[string]string{"PW": secret}},
				source+"\npress enter\nread contains \"Hi\" as greeting\nexpect \"Bye ${PW}\" near \"${PW}\"")
			if err == nil || len(result.Steps) != 4 {
				t.Fatalf("got %+v, %v", result, err)
			}
			record, _ := json.Marshal(result)
			if output := fmt.Sprint(err, string(record), f.events); strings.Contains(output, "ado") || strings.Contains(output, "adar") {
				t.Errorf("the secret is in %s", output)
			}
			for i, event := range f.events {
				places := []image.Rectangle{label("", 100, 100).Bounds, label("", 100, 300).Bounds}
				for _, place := range places[:min(i+1, 2)] {
					if frame := event.(StepEnded).After; frame == nil || !paintedOut(frame, place) {
						t.Errorf("step %d leaves %v showing", i+1, place)
					}
				}
			}
		})
	}
}

func paintedOut(frame *screen.Frame, place image.Rectangle) bool {
	for y := place.Min.Y; y < place.Max.Y; y++ {
		for x := place.Min.X; x < place.Max.X; x++ {
			if frame.Pixels.At(x, y) != paint.C {
				return false
			}
		}
	}
	return true
}
