package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"mobagent/internal/testphone"
)

func TestCompletionFollowsTheCommandLine(t *testing.T) {
	for typed, want := range map[string]string{
		"do":                         "doctor",
		"help do":                    "doctor",
		"--v":                        "--version",
		"run a.flow --vis":           "--vision-only",
		"run --json -e":              "-e",
		"run --ocr ":                 "ppocr tesseract",
		"run --out ":                 "",
		"run --out --ocr ":           "",
		"run ":                       "",
		"demo --vis":                 "", // hidden
		"models ":                    "list pull",
		"models --models m pull cyr": "cyrillic",
		"completion bash ":           "",
	} {
		var printed strings.Builder
		execute(t.Context(), strings.Split("mobagent "+completeRequest+" "+typed, " "), &printed, io.Discard)
		var got []string
		for line := range strings.Lines(printed.String()) {
			got = append(got, strings.Split(line, "\t")[0])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q offers %q, want %q", typed, got, want)
		}
	}
}

func TestTabCompletesInRealShells(t *testing.T) {
	phone := testphone.Start(t, testphone.Profile{})
	tabbed := "mobagent perc\t--ocr tess\t--device " + phone.Serial[:len(phone.Serial)-1] + "\t--annot\tsho\t"
	want := "mobagent perceive --ocr tesseract --device " + phone.Serial + " --annotate shot.png\n"
	for shell, setup := range map[string]string{
		"bash --norc":      "source <(mobagent completion bash)",
		"zsh -f":           "bindkey -e; autoload compinit; compinit -uD; source <(mobagent completion zsh)",
		"zsh -f -i":        "bindkey -e; mobagent completion zsh >_mobagent; fpath+=$PWD; autoload compinit; compinit -uD",
		"fish --no-config": "mobagent completion fish | source",
	} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			words, folder := strings.Fields(shell), t.TempDir()
			if err := os.WriteFile(filepath.Join(folder, "shot.png"), nil, 0o666); err != nil {
				t.Fatal(err)
			}
			command := exec.CommandContext(t.Context(), words[0], words[1:]...)
			command.Dir, command.Env = folder, append(phone.Env(), "PATH="+os.Getenv("PATH"), "HOME="+folder, "TERM=dumb")
			// Ctrl-A goes to the line's start, to have it saved and not run.
			shown := onTerminal(t, command, setup+"\n"+tabbed+"\x01echo >line \nexit\n")
			if got, _ := os.ReadFile(filepath.Join(folder, "line")); string(got) != want {
				t.Errorf("got %q, want %q, after:\n%s", got, want, shown)
			}
		})
	}
}
