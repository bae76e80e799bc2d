package main

import (
	"context"
	"embed"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"mobagent/executor/android"
	"mobagent/models"
	"mobagent/perception/ocr"
	"mobagent/planner/llm/provider"
)

// The scripts hold no names: they ask `mobagent __complete WORD...` at each tab, and offer files if it prints nothing.
//
//go:embed completion
var completionScripts embed.FS

const completeRequest = "__complete"

// listPatience is how long a tab may freeze the shell while the adb server names its phones.
const listPatience = 2 * time.Second

var plainWord = regexp.MustCompile(`^[\w.:-]+$`)

func init() { register(completionCommand) }

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print the script that completes commands and flags in a shell",
		ArgsUsage: "bash | zsh | fish",
		Description: examples(
			`source <(mobagent completion bash)   # in ~/.bashrc`,
			`source <(mobagent completion zsh)    # in ~/.zshrc, after compinit`,
			`mobagent completion fish | source    # in ~/.config/fish/config.fish`,
		),
		Action: func(c *cli.Context) error {
			script, err := completionScripts.ReadFile("completion/mobagent." + c.Args().First())
			if err != nil || c.NArg() != 1 {
				return usagef("completion takes the name of a shell: bash, zsh or fish")
			}
			_, err = c.App.Writer.Write(script)
			return err
		},
	}
}

// complete prints what the last of words may become, a line each, with a description after a tab.
func complete(ctx context.Context, to io.Writer, app *cli.App, words []string) {
	if len(words) == 0 {
		return
	}
	typed, last := words[:len(words)-1], words[len(words)-1]
	offer := func(word, description string) {
		if strings.HasPrefix(word, last) {
			_, _ = fmt.Fprintf(to, "%s\t%s\n", word, strings.ReplaceAll(description, "`", ""))
		}
	}
	command := &cli.Command{Subcommands: app.Commands, Flags: []cli.Flag{cli.VersionFlag}}
	var path []string
	// subject is what the last word belongs to: a flag, or the command with its arguments so far.
	var subject []string
	for i := 0; i < len(typed); i++ {
		switch word := typed[i]; {
		case strings.HasPrefix(word, "-"):
			if takesValue(app.Commands, path, strings.TrimLeft(word, "-")) {
				if i++; i == len(typed) {
					for _, value := range choices(ctx, word) {
						offer(value, "")
					}
					return
				}
			}
		case command.Command(word) != nil:
			command, path, subject = command.Command(word), append(path, word), append(subject, word)
		case word != "help":
			subject = append(subject, word)
		}
	}
	if strings.HasPrefix(last, "-") {
		for _, flag := range append(command.VisibleFlags(), cli.HelpFlag) {
			name, dashes := flag.Names()[0], "--"
			if len(name) == 1 {
				dashes = "-"
			}
			offer(dashes+name, flag.(cli.DocGenerationFlag).GetUsage())
		}
		return
	}
	for _, below := range command.VisibleCommands() {
		offer(below.Name, below.Usage)
	}
	for _, value := range choices(ctx, strings.Join(subject, " ")) {
		offer(value, "")
	}
}

// choices lists the words that may follow a flag or a command, where they are few.
func choices(ctx context.Context, subject string) []string {
	if subject == "--device" || subject == "--devices" {
		ctx, cancel := context.WithTimeout(ctx, listPatience)
		defer cancel()
		phones, _ := android.List(ctx, android.Options{}) // a tab is no place for an error
		var serials []string
		if subject == "--devices" {
			serials = append(serials, "all")
		}
		for _, phone := range phones {
			// A phone chooses its own serial, and bash would put it on the command line unquoted.
			if plainWord.MatchString(phone.Serial) {
				serials = append(serials, phone.Serial)
			}
		}
		return serials
	}
	if strings.HasPrefix(subject, "models pull") {
		names := []string{"all"}
		for _, model := range models.All() {
			names = append(names, model.Name)
		}
		return names
	}
	return map[string][]string{
		"completion": {"bash", "zsh", "fish"},
		"models":     {"list", "pull"},
		"--ocr":      {ocr.PPOCR, ocr.Tesseract},
		"--provider": provider.Names(),
		"--images":   {"auto", "on", "off"},
	}[subject]
}
