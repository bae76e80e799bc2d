package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/executor/android"
	"mobagent/executor/browser"
	"mobagent/flow"
	"mobagent/internal/mcpserver"
	"mobagent/perception"
)

func init() { register(mcpCommand) }

func mcpCommand() *cli.Command {
	return &cli.Command{
		Name:  "mcp",
		Usage: "let a coding agent see and drive a phone or page, as an MCP server on standard input and output",
		Description: examples(
			`mobagent mcp`,
			`mobagent mcp --url http://localhost:3000 --viewport 1280x800`,
			`PIN=... mobagent mcp --device emulator-5554 --secret PIN --allow install,clear-data`,
		),
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "dir", Usage: "keep the client's flows and other files inside `DIR`", DefaultText: "the working directory"},
			&cli.StringSliceFlag{Name: "allow", Usage: "let the client run these `STEPS`: clear-data, grant, install", DefaultText: "none"},
			visionOnlyFlag(), timeoutFlag(), outFlag(),
		}, valueFlags(), deviceFlags(), perceptionFlags(), modelFlags()),
		Action: serveMCP,
	}
}

func serveMCP(c *cli.Context) error {
	options, err := mcpOptions(c)
	if err != nil {
		return badInput(err)
	}
	c.App.ErrWriter = redactingWriter{c.App.ErrWriter, options.Agent.Secrets}
	// Few sessions have a `do`, so a model that is not set up stops only those.
	if err := withModel(c, &options.Agent); err != nil {
		_, _ = fmt.Fprintln(c.App.ErrWriter, "`do` steps will fail:", err)
		options.Agent.Goals = nil
	}
	options.Agent.Confirm = nil // standard input is the client's
	if err := enterProject(c); err != nil {
		return badInput(err)
	}
	loading := loadEngine(c)
	defer loading.abandon()
	options.Engine = func(ctx context.Context) (*perception.Engine, error) {
		select {
		case <-loading.done:
			return loading.wait()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return mcpserver.Serve(c.Context, &mcp.StdioTransport{}, options)
}

func mcpOptions(c *cli.Context) (options mcpserver.Options, err error) {
	switch {
	case c.Args().Present():
		return options, errors.New("mcp takes no arguments")
	case c.IsSet("device") && c.IsSet("url"):
		return options, errors.New("give --device for a phone or --url for a browser, not both")
	case c.IsSet("url"):
		if options.URL, err = browser.ResolveURL(c.String("url")); err != nil {
			return options, err
		}
	}
	for word := range strings.FieldsFuncSeq(strings.Join(c.StringSlice("allow"), ","), func(r rune) bool { return r == ',' || r == ' ' }) {
		step := flow.Step{Verb: flow.Verb(word)}
		if !step.Privileged() {
			return options, fmt.Errorf("--allow takes clear-data, grant or install, and not %q", word)
		}
		options.Allow = append(options.Allow, step.Verb)
	}
	options.Version, options.Serial, options.Agent = c.App.Version, c.String("device"), withSharedFlags(c, agent.Options{})
	options.Out = c.String("out")
	options.Phone = func(serial string, news io.Writer) android.Options { return phoneOptions(c, serial, news) }
	if options.Browser, err = browserOptions(c); err == nil {
		options.Agent.Variables, options.Agent.Secrets, err = readValues(c)
	}
	return options, err
}

// enterProject goes to --dir. Desktop clients start a server at the root, which is nobody's project.
func enterProject(c *cli.Context) error {
	dir := c.String("dir")
	if here, err := os.Getwd(); dir == "" && err == nil && filepath.Dir(here) != here {
		return nil
	} else if dir == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return fmt.Errorf("name the project's folder with --dir: %w", err)
		}
		dir = filepath.Join(home, "mobagent")
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return fmt.Errorf("name the project's folder with --dir: %w", err)
		}
	}
	for _, flag := range []string{"models", "detector"} {
		if path, err := filepath.Abs(c.String(flag)); c.String(flag) != "" && err == nil {
			_ = c.Set(flag, path) // it takes any text
		}
	}
	return os.Chdir(dir)
}
