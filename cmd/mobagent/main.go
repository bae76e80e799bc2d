// Command mobagent sees and drives Android apps, games and canvases.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"
)

// version is set by make, through the linker.
var version string

// commands holds a constructor for each command; a command's file adds its own with register.
var commands []func() *cli.Command

func register(command func() *cli.Command) { commands = append(commands, command) }

func main() {
	if os.Getenv("GOGC") == "" {
		// The heap is mostly frames, which are large and hold no pointers, so collecting often costs little.
		debug.SetGCPercent(30)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first Ctrl-C lets a run finish its report; a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args, os.Stdout, os.Stderr))
}

// execute runs one command line and returns its exit code.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	app := newApp(stdout, stderr)
	if len(args) > 1 && args[1] == completeRequest {
		complete(ctx, stdout, app, args[2:])
		return exitDone
	}
	err := app.RunContext(ctx, flagsFirst(app, args))
	if err == nil {
		return exitDone
	}
	if ctx.Err() != nil {
		_, _ = fmt.Fprintln(stderr, paint(stderr, "interrupted", "interrupted"))
		return exitFailed
	}
	if message := err.Error(); message != "" {
		printError(app.ErrWriter, message)
	}
	return exitCode(err)
}

func newApp(stdout, stderr io.Writer) *cli.App {
	app := &cli.App{
		Name:      "mobagent",
		HelpName:  "mobagent",
		Usage:     "see and drive Android apps, games and canvases",
		UsageText: "mobagent COMMAND [options] [arguments]",
		Version:   buildVersion(),
		Writer:    stdout,
		ErrWriter: stderr,
		// A step such as `tap at:50%,80%` is one value.
		DisableSliceFlagSeparator: true,
		// Exit codes come from exitCode alone.
		ExitErrHandler: func(*cli.Context, error) {},
		OnUsageError:   explainUsage,
		Action:         unknownCommand,
	}
	for _, command := range commands {
		app.Commands = append(app.Commands, command())
	}
	slices.SortFunc(app.Commands, func(a, b *cli.Command) int { return strings.Compare(a.Name, b.Name) })
	keepContract(app.Commands)
	app.CustomAppHelpTemplate = appHelp(app.Commands)
	return app
}

// keepContract makes every command report bad usage alike, and take the word "help" as an ordinary argument.
func keepContract(commands []*cli.Command) {
	for _, command := range commands {
		command.OnUsageError = explainUsage
		command.HideHelpCommand = true
		if command.Action == nil {
			command.Action = unknownCommand
		}
		keepContract(command.Subcommands)
	}
}

func explainUsage(c *cli.Context, err error, _ bool) error {
	hint := ""
	if name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); unknown {
		if near := cli.SuggestFlag(c.Command.Flags, name, false); near != "" {
			hint = fmt.Sprintf("Did you mean %s? ", near)
		}
	}
	return usagef("%w\n  %sSee `%s --help`.", err, hint, c.Command.HelpName)
}

func unknownCommand(c *cli.Context) error {
	var names []string
	for _, command := range c.Command.VisibleCommands() {
		names = append(names, command.Name)
	}
	problem := "name a command"
	if c.Args().Present() {
		problem = fmt.Sprintf("unknown command %q", c.Args().First())
	}
	return usagef("%s\n  Commands: %s. See `%s --help`.", problem, strings.Join(names, ", "), c.Command.HelpName)
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
