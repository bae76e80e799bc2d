package live

import (
	"errors"
	"image"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"mobagent/agent"
	"mobagent/executor/browser"
	"mobagent/flow"
	"mobagent/perception"
	"mobagent/screen"
)

// gallery has a photo that only its colour tells from the next, a shape without a name, and a clock.
const gallery = `<!doctype html><meta name=viewport content="width=device-width"><body style="font:20px sans-serif">
<div id=photo style="height:300px;background:#c33"></div>
<p><button style="font:inherit" onclick="said.textContent='Erased'">Erase</button></p><p id=clock>10:41</p><p id=said>Waiting</p>
<canvas id=toy width=60 height=60 onclick="said.textContent='Poked'"></canvas>
<script>const pen=toy.getContext('2d');pen.fillStyle='#284';pen.fill(new Path2D('M4 50L22 4L34 30L56 12L48 56Z'))
onkeydown=e=>e.key=='p'?photo.style.background='#36c':clock.textContent='10:42'</script>`

func TestASessionOnAPage(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	page, err := browser.Start(ctx, browser.Options{})
	must(err)
	defer page.Close()
	must(page.Open(ctx, "data:text/html,"+url.PathEscape(gallery)))
	models := perception.Options{ModelDir: os.Getenv("MOBAGENT_MODELS")}
	s, err := New(ctx, page, Options{Dir: dir, Agent: agent.Options{Perception: models, Variables: map[string]string{"word": "Poked"}}})
	must(err)
	defer s.Close()

	var looks errgroup.Group
	for sight, source := range map[Sight]screen.Sources{Tree: screen.FromTree, Vision: screen.FromOCR, Fused: screen.FromTree | screen.FromOCR} {
		looks.Go(func() error {
			seen, err := s.Look(ctx, sight)
			if err != nil {
				return err
			}
			match, err := screen.Finder{Map: seen.Map}.One(screen.Target{By: screen.ByLabel, Value: "Waiting"})
			if got := match.Element.Sources &^ screen.FromDetector; err == nil && got != source {
				t.Errorf("%s goes by %v", sight, got.Names())
			}
			return err
		})
	}
	must(looks.Wait())

	eraseAfter := func(key screen.Key) error {
		matches, seen, err := s.Find(ctx, screen.Target{By: screen.ByLabel, Value: "Erase"})
		must(err)
		choice, err := s.ChooseAt(ctx, seen, flow.Tap, matches[0].Point())
		must(err)
		must(page.Press(ctx, key))
		_, err = s.DoChosen(ctx, flow.Step{Verb: flow.Tap, Target: &choice.Target}, choice)
		return err
	}
	if err := eraseAfter("p"); !errors.Is(err, ErrChanged) {
		t.Fatal("with another photo:", err)
	}
	_, err = s.Play(ctx, `expect "Waiting" timeout 0s`)
	must(err)
	must(eraseAfter("c"))

	matches, seen, err := s.Find(ctx, screen.Target{By: screen.ByCSS, Value: "canvas"})
	must(err)
	toy, err := s.Cut(ctx, seen, matches[0].Bounds)
	must(err)
	outcome, err := s.Act(ctx, "tap "+toy.Target.String()+"\nread /(P.*)/ as did\nscreenshot shot.png\nfail \"enough\"\nwait 1s")
	if err == nil || outcome == nil || len(outcome.Steps) != 4 || len(outcome.Changes) == 0 {
		t.Fatal(outcome, err)
	}
	_, err = s.Act(ctx, `expect ${did} == ${word}`)
	must(err)
	if _, err := s.ChooseAt(ctx, seen, flow.Tap, image.Pt(-1, 5)); err == nil {
		t.Error("a point off the screen was chosen")
	}

	path := filepath.Join(dir, "flows", "toy.flow")
	text, err := s.FlowFor(path)
	must(err)
	if !strings.HasPrefix(text, "set? word = \"Poked\"\ntap \"Erase\"\ntap image:sprite-") || !strings.Contains(text, "../shot.png") || strings.Contains(text, "enough") {
		t.Error(text)
	}
	must(s.Save(path, text, false))
	if !errors.Is(s.Save(path, "back", false), fs.ErrExist) || s.Save(path, "no step", true) == nil {
		t.Error("the flow was replaced")
	}
	saved, err := flow.Load(path)
	must(err)
	must(page.Reload(ctx))
	t.Chdir(dir)
	_, err = s.Run(ctx, Run{Flow: saved})
	must(err)
}
