package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/internal/inspector"
	"mobagent/internal/suite"
)

func init() { register(inspectCommand) }

func inspectCommand() *cli.Command {
	return &cli.Command{
		Name:      "inspect",
		Usage:     "see the live screen and its map in a local page, and write a flow by clicking",
		ArgsUsage: "[FILE.flow]",
		Description: examples(
			`mobagent inspect`,
			`mobagent inspect shop.flow --url game.html --vision-only`,
			`PASSWORD=... mobagent inspect login.flow --secret PASSWORD`,
		),
		Flags: slices.Concat([]cli.Flag{
			&cli.IntFlag{Name: "port", Usage: "serve the page on this `PORT` of 127.0.0.1", DefaultText: "any free one", Action: notNegative[int]("port")},
			&cli.BoolFlag{Name: "no-open", Usage: "only print the page's address, also on a desktop", DisableDefaultText: true},
			visionOnlyFlag(), timeoutFlag(), jsonFlag(),
		}, valueFlags(), deviceFlags(), perceptionFlags(), unusedFlags("out")),
		Action: inspect,
	}
}

func inspect(c *cli.Context) error {
	if c.NArg() > 1 {
		return usagef("inspect takes one flow's file at most")
	}
	variables, secrets, err := readValues(c)
	if err != nil {
		return badInput(err)
	}
	file, err := inspector.Open(c.Args().First())
	if err != nil {
		return badInput(err)
	}
	rig, err := openRig(c, openDevice)
	if err != nil {
		return err
	}
	defer rig.close()
	options := inspector.Options{
		Agent: withSharedFlags(c, agent.Options{Variables: variables, Secrets: secrets, Looker: rig.engine.Watch()}),
		Name:  deviceName(c, rig.device), Port: c.Int("port"),
	}
	if c.IsSet("url") {
		options.Rewind = func(ctx context.Context) error { return suite.Reopen(ctx, rig.device, c.String("url")) }
	}
	page, err := inspector.Start(c.Context, rig.device, file, options)
	if err != nil {
		return usagef("%w; choose another --port", err)
	}
	announceInspector(c, page)
	<-c.Done()
	rescued, err := page.Close()
	if rescued != "" {
		_, _ = fmt.Fprintln(c.App.ErrWriter, printable("The flow had unsaved steps. They are in "+rescued))
	}
	if err != nil {
		// Returned after Ctrl-C, it would be taken for the interruption, and it may hold the only copy of the flow.
		printError(c.App.ErrWriter, err.Error())
	}
	return err
}

func announceInspector(c *cli.Context, page *inspector.Inspector) {
	if c.Bool("json") {
		_ = printJSON(c, map[string]string{"url": page.URL()})
	} else {
		_, _ = fmt.Fprintln(c.App.Writer, page.URL())
	}
	_, _ = fmt.Fprintln(c.App.ErrWriter, "The inspector is at that address until Ctrl-C.")
	if c.Bool("no-open") {
		return
	}
	if err := page.Show(); err != nil {
		_, _ = fmt.Fprintln(c.App.ErrWriter, "Open it yourself:", err)
	}
}
