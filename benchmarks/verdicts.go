package benchmarks

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/flow"
	"mobagent/perception"
)

//go:embed verdicts.html
var trialPage []byte

// The page's buttons are named by these words, and have these effects in an order that differs from page to page.
var (
	buttonNames = strings.Fields("Garden Window Basket Rocket Summer Market Pepper Bridge Ticket Forest Number Season")
	// The first idleEffects leave nothing behind.
	trialEffects = strings.Fields("none ripple pressed caret checkbox switch digit score fill slide fade late")
	trialScenes  = strings.Fields("still stars spinner clouds still readout balls clock still stripes marquee gradient advert")
)

const (
	idleEffects    = 4
	actionsPerPage = 20
)

// A Trial is one tap whose effect is known.
type Trial struct {
	Scene  string `json:"scene"`
	Effect string `json:"effect"`
	// Changed is the truth, and Verdict what the agent said.
	Changed bool   `json:"changed"`
	Verdict string `json:"verdict"`
	Detail  string `json:"detail,omitempty"`
	// Stray says that the tap missed its button. That is perception's fault, and leaves the truth unknown.
	Stray bool `json:"stray,omitempty"`
	// MS is the whole step: finding the button, tapping, settling and the verdict.
	MS int64 `json:"ms"`
}

// Wrong reports whether the verdict missed the truth.
func (t Trial) Wrong() bool { return !t.Stray && t.Changed != (t.Verdict == "changed") }

// Verdicts is how often the agent's verdict was right.
type Verdicts struct {
	Trials []Trial `json:"trials"`
}

// A Browser is a device whose buttons can be located exactly.
type Browser interface {
	executor.Device
	executor.Selector
}

// MeasureVerdicts has the agent, by vision alone, tap buttons on generated pages in a browser. Half of the taps have no effect.
func MeasureVerdicts(ctx context.Context, engine *perception.Engine, browser Browser, actions int, seed uint64, progress io.Writer) (*Verdicts, error) {
	folder, err := os.MkdirTemp("", "mobagent-bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	page := filepath.Join(folder, "trial.html")
	if err := os.WriteFile(page, trialPage, 0o600); err != nil {
		return nil, err
	}
	var v Verdicts
	for n := seed; len(v.Trials) < actions; n++ {
		script, trials := planPage(page, n, min(actionsPerPage, actions-len(v.Trials)))
		_, _ = fmt.Fprintf(progress, "measuring verdicts: %s (%d of %d taps done)\n", trials[0].Scene, len(v.Trials), actions)
		if err := runPage(ctx, engine, browser, script, trials); err != nil {
			return nil, fmt.Errorf("on the page with %s: %w", trials[0].Scene, err)
		}
		v.Trials = append(v.Trials, trials...)
	}
	return &v, nil
}

// planPage returns a flow that opens page number n and taps on it, and the truth about each tap.
func planPage(file string, n uint64, actions int) (script string, trials []Trial) {
	rng := rand.New(rand.NewPCG(n, 0))
	scene, places := trialScenes[n%uint64(len(trialScenes))], rng.Perm(len(trialEffects))
	buttons := make([]string, len(places))
	for effect, place := range places {
		buttons[place] = buttonNames[place] + "-" + trialEffects[effect]
	}
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(file), RawQuery: fmt.Sprintf("scene=%s&seed=%d&buttons=%s", scene, n, strings.Join(buttons, "."))}
	script = fmt.Sprintf("open %q\n", address.String())
	if scene == "advert" {
		// Nothing tells its first rotation from a tap's effect.
		script += "wait 3s\n"
	}
	for range actions {
		effect := rng.IntN(idleEffects)
		if rng.IntN(2) == 0 {
			effect = idleEffects + rng.IntN(len(trialEffects)-idleEffects)
		}
		script += fmt.Sprintf("tap %q\n", buttonNames[places[effect]])
		trials = append(trials, Trial{Scene: scene, Effect: trialEffects[effect], Changed: effect >= idleEffects})
	}
	return script, trials
}

// runPage runs the script, whose taps are the trials, and fills in how each went.
func runPage(ctx context.Context, engine *perception.Engine, browser Browser, script string, trials []Trial) error {
	steps, err := flow.Parse("trial", []byte(script))
	if err != nil {
		return err
	}
	var touches []image.Point
	bot, err := agent.New(ctx, browser, agent.Options{VisionOnly: true, Looker: engine.Watch(), Observe: func(event agent.Event) {
		if step, is := event.(agent.StepEnded); is && len(step.Touches) > 0 {
			trial := &trials[len(touches)]
			trial.Verdict, trial.Detail, trial.MS = step.Verdict, step.Detail, step.MS
			touches = append(touches, step.Touches[0])
		}
	}})
	if err != nil {
		return err
	}
	_, err = bot.Run(ctx, steps)
	if err := errors.Join(err, bot.Close()); err != nil {
		return err
	}
	for i, at := range touches {
		buttons, err := browser.SelectCSS(ctx, "#buttons > ."+trials[i].Effect)
		if err != nil {
			return err
		}
		trials[i].Stray = len(buttons) != 1 || !at.In(buttons[0].Bounds)
	}
	return nil
}

// Findings give the two error rates, the time of a tap, and each wrong verdict.
func (v *Verdicts) Findings() (findings []string) {
	var misses []string
	for _, changed := range []bool{false, true} {
		var times []float64
		wrong := 0
		for _, t := range v.Trials {
			if t.Changed != changed || t.Stray {
				continue
			}
			if times = append(times, float64(t.MS)); t.Wrong() {
				wrong++
				misses = append(misses, fmt.Sprintf("Wrong: %q on the %s page was called %s.", t.Effect, t.Scene, t.Verdict))
			}
		}
		kind, mistake := "no effect", "changed"
		if changed {
			kind, mistake = "an effect", "unchanged"
		}
		findings = append(findings, fmt.Sprintf("False %q: %d of %d taps with %s (%.1f%%). Such a step takes %.0f ms at the median.",
			mistake, wrong, len(times), kind, 100*float64(wrong)/float64(max(1, len(times))), Percentile(times, 50)))
	}
	if judged := slices.DeleteFunc(slices.Clone(v.Trials), func(t Trial) bool { return t.Stray }); len(judged) < len(v.Trials) {
		findings = append(findings, fmt.Sprintf("Stray taps, which missed their button and are left out above: %d of %d.", len(v.Trials)-len(judged), len(v.Trials)))
	}
	return append(findings, misses...)
}
