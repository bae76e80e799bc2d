// Command miniwob plays MiniWoB++ tasks with written flows, with the goal loop, and with a plain one-call-per-step loop.
// Each task's own reward is the judge.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"

	"mobagent/perception"
	"mobagent/planner/llm/provider"
)

type settings struct {
	pages, tasks, players, sights, frames string
	episodes, seed, calls                 int
	model                                 provider.Config
}

func main() {
	var s settings
	flag.StringVar(&s.pages, "pages", "", "the folder miniwob/html of the miniwob package")
	flag.StringVar(&s.tasks, "tasks", "", "play only these tasks, separated by commas")
	flag.StringVar(&s.players, "players", "flow", "any of flow, goal and plain, separated by commas")
	flag.StringVar(&s.sights, "sights", "vision", "any of tree and vision, separated by commas")
	flag.StringVar(&s.frames, "frames", "", "save the last frame of each lost episode in this folder")
	flag.IntVar(&s.episodes, "episodes", 1, "episodes of each task")
	flag.IntVar(&s.seed, "seed", 1, "the first episode's seed")
	flag.IntVar(&s.calls, "calls", 10, "the model calls that an episode may take")
	flag.StringVar(&s.model.Model, "model", provider.DefaultModel, "the model, as NAME or PROVIDER:NAME")
	flag.IntVar(&s.model.MaxOutput, "max-output", 0, "cap a reply at this many tokens")
	flag.DurationVar(&s.model.Timeout, "model-timeout", provider.DefaultTimeout, "give up on a call after this long")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, s)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, s settings) error {
	if _, err := os.Stat(s.pages + "/core/core.js"); err != nil {
		return errors.New("-pages must name the folder miniwob/html of the miniwob package; `make miniwob` fetches it")
	}
	tasks, err := loadTasks(s.tasks)
	if err != nil {
		return err
	}
	model, err := provider.New(s.model)
	if err != nil {
		return err
	}
	engine, err := perception.New(ctx, perception.Options{ModelDir: os.Getenv("MOBAGENT_MODELS"), Progress: os.Stderr})
	if err != nil {
		return err
	}
	defer engine.Close()
	field, err := openArena(ctx, s, engine, model)
	if err != nil {
		return err
	}
	defer field.close()
	var board scoreboard
	defer board.print(os.Stdout)
	for sight := range strings.SplitSeq(s.sights, ",") {
		for name := range strings.SplitSeq(s.players, ",") {
			if players[name] == nil || sight != "tree" && sight != "vision" {
				return fmt.Errorf("there is no player %q with the sight %q; see -help", name, sight)
			}
			for i := range len(tasks) * s.episodes {
				t, seed := tasks[i/s.episodes], s.seed+i%s.episodes
				played, err := field.play(ctx, t, seed, players[name], sight == "vision")
				if err != nil {
					return err
				}
				board.add(t.name, name+", "+sight, played)
				fmt.Fprintf(os.Stderr, "%s, %s: %s, seed %d: %s\n", name, sight, t.name, seed, played)
			}
		}
	}
	return nil
}
