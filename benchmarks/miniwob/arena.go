package main

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"time"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/executor/browser"
	"mobagent/perception"
	"mobagent/planner/llm"
)

// viewport is a task's own 160×210 pixels, at the scale of a dense phone.
var viewport = browser.Viewport{Width: 160, Height: 210, Scale: 3}

// begin fits the page to the screen, lifts the limit of ten seconds and starts a seeded episode. The page's
// own display of rewards and clicks is hidden, and a tap on its cover starts no second episode.
const begin = `(async () => {
	if (document.readyState != "complete") await new Promise(done => addEventListener("load", () => setTimeout(done)));
	document.head.insertAdjacentHTML("beforeend",
		'<meta name="viewport" content="width=160, initial-scale=1, user-scalable=no"><style>#reward-display, #click-canvas {display: none}</style>');
	core.EPISODE_MAX_TIME = 1e9;
	core.countdownTimer = () => {};
	Math.seedrandom(%d);
	core.startEpisodeReal();
	core.cover_div.onclick = null;
	return core.getUtterance();
})()`

// stepTimeout is ample for pages that load nothing.
const stepTimeout = 3 * time.Second

// An arena is a browser on the task pages.
type arena struct {
	settings
	server *httptest.Server
	page   *browser.Browser
	engine *perception.Engine
	asked  llm.Model
}

func openArena(ctx context.Context, s settings, engine *perception.Engine, model llm.Model) (*arena, error) {
	page, err := browser.Start(ctx, browser.Options{Viewport: viewport})
	if err != nil {
		return nil, err
	}
	return &arena{s, httptest.NewServer(http.FileServer(http.Dir(s.pages))), page, engine, model}, nil
}

func (a *arena) close() {
	_ = a.page.Close() // the results are in
	a.server.Close()
}

// An episode is what a player is given.
type episode struct {
	task
	goal    string
	device  executor.Device
	options agent.Options
	model   *rationed
}

// An outcome is how an episode went.
type outcome struct {
	goal string
	won  bool
	// claimed says that the player reported success in an episode that had not ended.
	claimed bool
	used    llm.Usage
	why     error
}

func (o outcome) String() string {
	if o.won {
		return fmt.Sprintf("won, %d calls, %d tokens", o.used.Calls, o.used.Tokens())
	}
	return fmt.Sprintf("LOST, %d calls, %d tokens: %s (%v)", o.used.Calls, o.used.Tokens(), o.goal, o.why)
}

// play runs one episode, which ends as soon as the page gives a reward. Only a full reward wins it.
func (a *arena) play(ctx context.Context, t task, seed int, player player, visionOnly bool) (outcome, error) {
	e := episode{task: t, device: a.page, model: &rationed{Model: a.asked, most: a.calls}}
	if err := a.page.Open(ctx, a.server.URL+"/miniwob/"+t.name+".html"); err != nil {
		return outcome{}, err
	}
	if err := a.page.Evaluate(ctx, fmt.Sprintf(begin, seed), &e.goal); err != nil {
		return outcome{}, err
	}
	var state struct {
		Over   bool
		Reward float64
	}
	judge := func() error {
		return a.page.Evaluate(ctx, "({Over: WOB_DONE_GLOBAL, Reward: WOB_RAW_REWARD_GLOBAL})", &state)
	}
	playing, stop := context.WithCancel(ctx)
	defer stop()
	var last agent.StepEnded
	e.options = agent.Options{VisionOnly: visionOnly, Timeout: stepTimeout, Looker: a.engine.Watch(), Observe: func(event agent.Event) {
		if ended, is := event.(agent.StepEnded); is {
			if last = ended; judge() == nil && state.Over {
				stop()
			}
		}
	}}
	why := player(playing, e)
	if errors.Is(why, llm.ErrUnavailable) || errors.Is(why, executor.ErrUnavailable) {
		return outcome{}, why
	}
	if err := judge(); err != nil {
		return outcome{}, err
	} else if state.Over {
		why = fmt.Errorf("reward %v after %s", state.Reward, last.Step)
	} else if errors.Is(why, errOutOfCalls) && last.Step != "" {
		why = fmt.Errorf("%w after %s", why, last.Step)
	}
	played := outcome{goal: e.goal, won: state.Reward >= 1, claimed: why == nil, used: e.model.used, why: why}
	if played.won || a.frames == "" || last.After == nil {
		return played, nil
	}
	if state.Over && last.Before != nil {
		last.After = last.Before // the cover has hidden the task
	}
	file, err := os.Create(filepath.Join(a.frames, fmt.Sprintf("%s-%d.png", t.name, seed)))
	if err != nil {
		return played, err
	}
	return played, errors.Join(png.Encode(file, last.After.Pixels), file.Close())
}
