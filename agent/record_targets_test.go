package agent

import (
	"context"
	"strings"
	"testing"

	"mobagent/planner"
)

// A handset is a fake with apps.
type handset struct{ *fake }

func (h handset) Launch(_ context.Context, app string, _ bool) error { return h.did("launch %s", app) }
func (handset) Foreground(context.Context) (app, activity string, err error) {
	return "org.example.shop", ".Main", nil
}

func TestARecordingNamesItsAppAndWhatWasPointedAtAndWaitsLongEnough(t *testing.T) {
	scenario(t, "phone", func(t *testing.T) {
		f := tour{"home": {"Harbor", "Shop>shop"}, "shop": {"Wares"}}.at("home")
		g := &guide{replies: []string{`{"steps":[{"action":"wait","text":"20s"},{"action":"tap","point":[100,60]}],"status":"done","expect":"Wares"}`}}
		bot, err := New(t.Context(), handset{f}, Options{Looker: f, VisionOnly: true, Goals: &planner.Options{Model: g, Coordinates: planner.InPixels}})
		if err != nil {
			t.Fatal(err)
		}
		_, recorded, err := bot.Record(t.Context(), "shop")
		if want := "launch org.example.shop\ntap \"Shop\" timeout 50s\nexpect \"Wares\"\n"; err != nil || !strings.HasSuffix(recorded.String(), "shop\n"+want) {
			t.Errorf("got %s: %v", recorded, err)
		}
	})
}
