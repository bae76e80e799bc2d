package agent

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"mobagent/agent/internal/secret"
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
			if frame.Pixels.At(x, y) != secret.Paint {
				return false
			}
		}
	}
	return true
}

func TestACodeSpreadOverBoxesIsMaskedInMapsAndErrors(t *testing.T) {
	scenario(t, "digits", func(t *testing.T) {
		f := &fake{}
		f.show = func() []screen.Element {
			if len(f.actions) == 0 {
				return all(label("Unlock", 100, 20), label("9", 100, 380))
			}
			return all(label("Unlock", 100, 20), label("9", 100, 380), label("7", 100, 100), label("3", 100, 140), label("9", 100, 180), label("2", 100, 220))
		}
		_, err := f.run(t.Context(), t, Options{Secrets: map[string]string{"PIN": "7392"}}, "type \"${PIN}\"\ntap \"Go\"")
		var texts []string
		for _, e := range f.events[1].(StepEnded).Map.Elements {
			texts = append(texts, e.Text)
		}
		if got := strings.Join(texts, " "); got != "Unlock 9 ••• ••• ••• •••" || strings.ContainsAny(strings.TrimPrefix(err.Error(), "a.flow:2"), "732") {
			t.Errorf("got %q and %v", got, err)
		}
	})
}

func TestARecordingHoldsNoSecret(t *testing.T) {
	scenario(t, "login", func(t *testing.T) {
		app := tour{"home": {"Password", "type>in"}, "in": {"Password", "Key % is good", "Log out"}}
		// The first new text would be the outcome, were it not the secret. The caption is a part of it, but was there first.
		g := guided("type 1 ${PW}!Password")
		_, recorded, err := g.agent(t, app.at("home"), Options{Secrets: map[string]string{"PW": "password4711"}}).Record(t.Context(), "log in with password4711")
		if want := "# Goal: log in with •••\ntype \"${PW}\" into \"Password\"\nexpect \"Log out\"\n"; err != nil || recorded.String() != want {
			t.Fatalf("got %s: %v", recorded, err)
		}
		for _, request := range g.asked {
			if strings.Contains(request.Prompt, "4711") || !strings.Contains(request.Prompt, "log in with ${PW}") {
				t.Errorf("the model read:\n%s", request.Prompt)
			}
		}
	})
}
