package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// commandGroups lays out the first page of help. A command that none names joins the last.
var commandGroups = []struct{ title, commands string }{
	{"Act", "run inspect mcp farm demo"},
	{"Look", "perceive find diff plan"},
	{"Write flows", "check convert cut"},
	{"Measure", "bench accuracy"},
	{"Set up", "devices doctor models completion"},
}

const commandHelp = `{{.HelpName}} - {{.Usage}}

Usage: {{if .UsageText}}{{.UsageText}}{{else}}{{.HelpName}}{{if .VisibleCommands}} COMMAND{{end}} [options]{{with .ArgsUsage}} {{.}}{{end}}{{end}}

{{.Description}}
{{with .VisibleCommands}}
Commands:{{range .}}
   {{.Name}}{{"\t"}}{{.Usage}}{{end}}
{{end}}{{if .VisibleFlagCategories}}
Options:{{template "visibleFlagCategoryTemplate" .}}{{else if .VisibleFlags}}
Options:{{template "visibleFlagTemplate" .}}
{{end}}`

func init() { cli.CommandHelpTemplate, cli.SubcommandHelpTemplate = commandHelp, commandHelp }

// appHelp returns the template of the first page.
func appHelp(commands []*cli.Command) string {
	page := "{{.Name}} - {{.Usage}}\n\nUsage: {{.UsageText}}\n"
	left := slices.Clone(commands)
	line := func(c *cli.Command) string { return fmt.Sprintf("   %-12s{{%q}}\n", c.Name, c.Usage) }
	for _, group := range commandGroups {
		page += "\n" + group.title + ":\n"
		for name := range strings.FieldsSeq(group.commands) {
			if i := slices.IndexFunc(left, func(c *cli.Command) bool { return c.Name == name }); i >= 0 {
				page += line(left[i])
				left = slices.Delete(left, i, i+1)
			}
		}
	}
	for _, command := range left {
		if !command.Hidden {
			page += line(command)
		}
	}
	return page + "\n" + examples(
		`mobagent demo`,
		`mobagent perceive screen.png --annotate boxes.png`,
		`mobagent run -e 'launch Settings' -e 'tap "Display"'`,
	) + "\n\n`mobagent COMMAND --help` has a command's options and examples; `mobagent --version` names this build.\n" +
		"Exit codes: 0 done, 1 failed, 2 bad usage or input, 3 a device, model or library is unavailable.\n"
}

// examples formats command lines for a command's Description.
func examples(lines ...string) string { return "Examples:\n   " + strings.Join(lines, "\n   ") }
