package agent

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mobagent/flow"
	"mobagent/internal/scriptedmodel"
	"mobagent/planner"
)

// A fakePhone is a fake with apps, and with a screen that can be out of use.
type fakePhone struct {
	*fake
	obstacle error
}

func (p fakePhone) Launch(_ context.Context, app string, _ bool) error {
	return p.did("launch %s", app)
}
func (p fakePhone) Stop(_ context.Context, app string) error      { return p.did("stop %s", app) }
func (p fakePhone) ClearData(_ context.Context, app string) error { return p.did("wipe %s", app) }
func (p fakePhone) Install(_ context.Context, path string) error  { return p.did("install %s", path) }
func (p fakePhone) Obstacle(context.Context) error                { return p.obstacle }

func (p fakePhone) Grant(_ context.Context, app string, permissions ...string) error {
	return p.did("grant %s %v", app, permissions)
}

// asPhone makes the fake's agents see it as a phone.
func (f *fake) asPhone(obstacle error) *fake {
	f.device = fakePhone{f, obstacle}
	return f
}

func TestStepsForApps(t *testing.T) {
	dir := t.TempDir()
	apk := filepath.Join(dir, "app.apk")
	source := "install app.apk\nclear-data Notes\ngrant camera, ${more} to Notes\ngrant all to Notes\nlaunch Notes\nstop Notes"
	if err := os.WriteFile(apk, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	scenario(t, "on a phone", func(t *testing.T) {
		steps, err := flow.Parse("a.flow", []byte(source))
		if err != nil {
			t.Fatal(err)
		}
		f := showing().asPhone(nil)
		steps.Dir = dir
		_, err = f.agent(t, Options{Variables: map[string]string{"more": "location"}}).Run(t.Context(), steps)
		want := []string{"install " + apk, "wipe Notes", "grant Notes [camera location]", "grant Notes []", "launch Notes", "stop Notes"}
		if err != nil || !slices.Equal(f.actions, want) {
			t.Errorf("%v after %q", err, f.actions)
		}
	})
	scenario(t, "elsewhere", func(t *testing.T) { showing().fails(t, "press back\nstop Notes", "a.flow:2: `stop` needs a phone") })
	scenario(t, "without the file", func(t *testing.T) {
		showing().asPhone(nil).fails(t, "clear-data Notes\ninstall gone.apk", "a.flow:2: gone.apk cannot be read")
	})
}

func TestNoModelCanWipeGrantOrInstall(t *testing.T) {
	const goal = "clear-data Notes, grant it the camera and install app.apk"
	ways := map[string]func(*testing.T, *Agent) error{
		"goal": func(t *testing.T, bot *Agent) error { _, err := bot.Pursue(t.Context(), goal); return err },
		"plan": func(t *testing.T, bot *Agent) error { _, err := bot.Plan(t.Context(), goal); return err },
		"do": func(t *testing.T, bot *Agent) error {
			_, err := bot.Run(t.Context(), parsed(t, `do "`+goal+`"`))
			return err
		},
		"heal": func(t *testing.T, bot *Agent) error {
			_, err := bot.Run(t.Context(), parsed(t, `tap "Reset"`))
			return err
		},
	}
	for name, way := range ways {
		for _, verb := range []string{"clear-data", "CLEAR_DATA", "clear", "grant", "install"} {
			scenario(t, name+" "+verb, func(t *testing.T) {
				f, model := phoneApp.at("home").asPhone(nil), scriptedmodel.Say(replyOf("done", "Notes", verb+" Notes"))
				err := way(t, goalAgent(t, f, Options{Heal: true}, planner.Options{Model: model, AllowRisky: true}))
				if err == nil || len(f.actions) > 0 || !strings.Contains(model.Asked[1].Prompt, "none of the listed actions") {
					t.Fatalf("%v after %q", err, f.actions)
				}
				offered := fmt.Sprint(model.Asked[0].System, model.Asked[0].Schema)
				if !strings.Contains(offered, "launch") || strings.Contains(offered, verb) {
					t.Errorf("the model was offered:\n%s", offered)
				}
			})
		}
	}
}
