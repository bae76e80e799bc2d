package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/flow"
	"mobagent/internal/demo"
	"mobagent/internal/suite"
)

func init() { register(demoCommand) }

func demoCommand() *cli.Command {
	return &cli.Command{
		Name:  "demo",
		Usage: "play a built-in canvas game from its pixels alone",
		Description: examples(
			`mobagent demo --headed`,
			`mobagent demo --seed 7 --viewport 800x360 --ocr tesseract`,
			`mobagent demo --serve --port 8080`,
		),
		Flags: slices.Concat([]cli.Flag{
			&cli.IntFlag{Name: "seed", Usage: "repeat the layout with this `NUMBER`", DefaultText: "a new layout", Action: notNegative[int]("seed")},
			&cli.BoolFlag{Name: "serve", Usage: "only serve the game, for your own flows", DisableDefaultText: true},
			&cli.IntFlag{Name: "port", Usage: "serve the game on this `PORT`", DefaultText: "any free one"},
			&cli.BoolFlag{Name: "print-flow", Usage: "only print the flow that plays the game", DisableDefaultText: true},
			&cli.BoolFlag{Name: "vision-only", Hidden: true}, // it always is
			viewportFlag(), headedFlag(), browserFlag(), timeoutFlag(), outFlag(), jsonFlag(),
		}, perceptionFlags()),
		Action: runDemo,
	}
}

func runDemo(c *cli.Context) error {
	if c.Args().Present() {
		return usagef("demo takes no arguments; to run a flow of your own on the game, see `mobagent demo --serve`")
	}
	if c.Bool("print-flow") {
		_, err := c.App.Writer.Write(demo.Flow)
		return err
	}
	server, err := demo.Serve(c.Context, c.Int("port"))
	if err != nil {
		return usagef("%w; choose another --port", err)
	}
	defer closeAll(server)
	if c.Bool("serve") {
		address := server.URL(c.Int("seed"))
		_, _ = fmt.Fprintln(c.App.Writer, address)
		_, _ = fmt.Fprintf(c.App.ErrWriter, "Serving Sky Harbor until Ctrl-C. In another terminal, try:\n  mobagent run --url '%s' --vision-only -e 'tap \"Play\"'\n", address)
		<-c.Done()
		return nil
	}
	if c.Bool("headed") && !c.IsSet("viewport") {
		// An upright phone at scale 2 is taller than most monitors.
		if err := c.Set("viewport", "640x360"); err != nil {
			return err
		}
	}
	// seeds is few enough for a seed to be easy to type.
	const seeds = 999_999
	seed := cmp.Or(c.Int("seed"), 1+rand.IntN(seeds))
	_, _ = fmt.Fprintf(c.App.ErrWriter, "Playing Sky Harbor, a canvas with no UI tree, in layout %d (--seed %[1]d repeats it).\n", seed)
	return playDemo(c, server.URL(seed))
}

func playDemo(c *cli.Context, address string) error {
	steps, err := flow.Parse(demo.FlowName, demo.Flow)
	if err != nil {
		return err
	}
	rig, err := openRig(c, func(c *cli.Context) (executor.Device, error) { return openBrowser(c, address) })
	if err != nil {
		return err
	}
	defer rig.close()
	var state demo.State
	rig.judge = func(result *agent.Result) (err error) {
		if state, err = demo.ReadState(c.Context, rig.device.(demo.Page)); err != nil {
			return err
		}
		if err := state.Judge(result.Variables); err != nil {
			return fmt.Errorf("every step passed, but the game says that %w", err)
		}
		return nil
	}
	if err := rig.runJobs(c, agent.Options{VisionOnly: true}, suite.FlowJob(steps)); err != nil {
		return err
	}
	_, _ = fmt.Fprintf(stepLog(c), "The game agrees: %d taps, none wrong; %s sailed with %d coins.\n", len(state.Taps), state.Name, state.Coins)
	return nil
}
