package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"mobagent/agent"
)

// statusColors holds the ANSI colour for each word that says how something ended.
var statusColors = map[string]string{
	"ok": green, "passed": green,
	"FAIL": red, "failed": red, "error": red,
	"skip": yellow, "heal": yellow, "healed": yellow, "flaky": yellow, "missing": yellow, "interrupted": yellow,
}

const green, red, yellow = "\x1b[32m", "\x1b[31m", "\x1b[33m"

// paint colours text by a status such as "passed", if it is bound for a terminal. Make text printable first.
func paint(to io.Writer, status, text string) string {
	color, known := statusColors[status]
	if name := os.Getenv("TERM"); !known || name == "" || name == "dumb" || os.Getenv("NO_COLOR") != "" || !isTerminal(to) {
		return text
	}
	return color + text + "\x1b[0m"
}

// paintFirstWords colours the status that a line starts with.
func paintFirstWords(to io.Writer, text string) string {
	var painted strings.Builder
	for line := range strings.Lines(text) {
		status, _, _ := strings.Cut(line, " ")
		painted.WriteString(paint(to, status, status) + line[len(status):])
	}
	return painted.String()
}

// printError colours the cause, and leaves the remedy below it plain.
func printError(to io.Writer, message string) {
	// A secret must be masked while it is whole, before a colour can end inside it.
	if filter, is := to.(redactingWriter); is {
		message = agent.Redact(message, filter.secrets)
	}
	message = printable(message)
	cause, _, _ := strings.Cut(message, "\n")
	_, _ = fmt.Fprintln(to, paint(to, "error", cause)+message[len(cause):])
}

func isTerminal(w io.Writer) bool {
	if labelled, is := w.(labelWriter); is {
		w = labelled.to
	}
	if filter, is := w.(redactingWriter); is {
		w = filter.to
	}
	file, is := w.(*os.File)
	return is && term.IsTerminal(int(file.Fd()))
}
