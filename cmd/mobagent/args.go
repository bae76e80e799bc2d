package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// flagsFirst rewrites a command line as command, flags, arguments, because urfave/cli
// would take a flag that follows an argument for another argument.
func flagsFirst(app *cli.App, args []string) []string {
	var path, flags, positional []string
	subcommands := app.Commands
	for i := 1; i < len(args); i++ {
		arg := args[i]
		named := slices.IndexFunc(subcommands, func(c *cli.Command) bool { return c.HasName(arg) })
		switch {
		case arg == "--":
			positional = append(positional, args[i+1:]...)
			i = len(args)
		case len(arg) > 1 && arg[0] == '-':
			flags = append(flags, arg)
			if !takesValue(app.Commands, path, strings.TrimLeft(arg, "-")) {
				continue
			}
			if i++; i == len(args) {
				// Left last, the flag is reported as lacking its value.
				return slices.Concat(args[:1], path, flags)
			}
			flags = append(flags, args[i])
		case named >= 0 && len(positional) == 0:
			path = append(path, arg)
			subcommands = subcommands[named].Subcommands
		default:
			positional = append(positional, arg)
		}
	}
	if len(path) == 0 && len(positional) > 0 {
		// `help COMMAND`, or an unknown command, which matters more than its flags.
		return slices.Concat(args[:1], positional)
	}
	if slices.Contains(flags, "--help") || slices.Contains(flags, "-h") {
		positional = nil // they would be taken for a help topic
	}
	if len(positional) > 0 {
		flags = append(flags, "--")
	}
	return slices.Concat(args[:1], path, flags, positional)
}

// takesValue reports whether a flag is followed by its value, in the command at path or any below it.
func takesValue(commands []*cli.Command, path []string, name string) bool {
	for _, command := range commands {
		below := path
		if len(path) > 0 {
			if !command.HasName(path[0]) {
				continue
			}
			below = path[1:]
		}
		for _, flag := range command.Flags {
			if described, ok := flag.(cli.DocGenerationFlag); ok && slices.Contains(flag.Names(), name) {
				return described.TakesValue()
			}
		}
		if takesValue(command.Subcommands, below, name) {
			return true
		}
	}
	return false
}
