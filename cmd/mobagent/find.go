package main

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/screen"
)

func init() { register(findCommand) }

func findCommand() *cli.Command {
	return &cli.Command{
		Name:      "find",
		Usage:     "say where a step with a target would act, in a screenshot or on the live screen",
		ArgsUsage: "TARGET [IMAGE]",
		Description: examples(
			`mobagent find '"Buy" right-of "Lantern"' shop.png`,
			`mobagent find icon:back --json`,
		),
		Flags: slices.Concat([]cli.Flag{
			treeFlag(), visionOnlyFlag(), jsonFlag(),
			&cli.DurationFlag{Name: "timeout", Usage: "wait this `DURATION` for the target on a live screen", DefaultText: "look once"},
		}, deviceFlags(), perceptionFlags(), unusedFlags("out")),
		Action: find,
	}
}

func find(c *cli.Context) error {
	if c.NArg() < 1 || c.NArg() > 2 {
		return usagef("find takes a target and perhaps an image, and got %d arguments\n"+
			"  Quote a target as one: mobagent find '\"Buy\" right-of \"Lantern\"' shop.png", c.NArg())
	}
	target, err := flow.ParseTarget(c.Args().First())
	if err != nil {
		return usagef("find %s: %w", c.Args().First(), err)
	}
	tree, err := readTree(c, c.Args().Tail())
	if err != nil {
		return err
	}
	var match screen.Match
	if c.NArg() == 2 {
		match, err = findInImage(c, target, tree)
	} else {
		err = withLiveScreen(c, func(bot *agent.Agent, _ string) (err error) {
			match, err = bot.Find(c.Context, target, c.Duration("timeout"))
			return err
		})
	}
	if err != nil {
		return fmt.Errorf("find %s: %w", target, err)
	}
	if c.Bool("json") {
		return printJSON(c, match.Narrowed())
	}
	_, err = fmt.Fprintf(c.App.Writer, "%d,%d  %s %s\n", match.Point().X, match.Point().Y, match.Element.Kind, describe(match.Element))
	return err
}

func findInImage(c *cli.Context, target screen.Target, tree *screen.Tree) (screen.Match, error) {
	loading := loadEngine(c)
	defer loading.abandon()
	frame, err := screen.Load(c.Args().Get(1))
	if err != nil {
		return screen.Match{}, badInput(err)
	}
	engine, err := loading.wait()
	if err != nil {
		return screen.Match{}, err
	}
	return agent.FindIn(c.Context, engine, frame, tree, target)
}
