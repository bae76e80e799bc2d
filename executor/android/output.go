package android

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"mobagent/executor/android/adb"
)

// An output is what one of Android's tools printed. They fail on either stream, and often with exit code 0.
type output struct{ adb.Result }

// text is both streams, with plain line ends.
func (o output) text() string {
	return strings.TrimSpace(strings.ReplaceAll(string(o.Stdout)+"\n"+string(o.Stderr), "\r", ""))
}

// failureLines are tried in turn, as a stack trace or a page of usage says less than its one telling line.
var failureLines = []*regexp.Regexp{
	regexp.MustCompile(`(?m)^(?:[a-z]+\.)+\w*(?:Exception|Error)\b.*`),
	regexp.MustCompile(`(?m)^(?:Error|ERROR): .*`),
	regexp.MustCompile(`(?m)^(?:Error\b|Exception\b|Security exception|Unknown (?:command|input method|id)|Killed|Aborted|.*monkey aborted).*`),
	absentTool,
}

// absentTool is how the shell and `cmd` say that this Android has no such thing.
var absentTool = regexp.MustCompile(`(?m)^\S+: .*: (?:inaccessible or |command )?not found$|^(?:cmd: )?Can't find service.*`)

// failure returns the line that says what went wrong, or "" if nothing did.
func (o output) failure() string {
	text := o.text()
	for _, pattern := range failureLines {
		if line := pattern.FindString(text); line != "" {
			return printable(line)
		}
	}
	if o.ExitCode != 0 {
		first, _, _ := strings.Cut(text, "\n")
		return strings.TrimSpace(fmt.Sprintf("exit code %d %s", o.ExitCode, printable(first)))
	}
	return ""
}

// printable makes a device's words fit for one line of a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf("%.300s", text))
}

// unsupported reports whether the device lacks the tool, or the tool lacks the command.
func (o output) unsupported() bool {
	const notFound = 127
	text := o.text()
	return o.ExitCode == notFound || absentTool.MatchString(text) || strings.Contains(text, "Unknown command")
}

// check turns a tool's failure into an error that starts with what was being done.
func (o output) check(doing string) error {
	if failure := o.failure(); failure != "" {
		return fmt.Errorf("%s failed on the device: %s", doing, failure)
	}
	return nil
}
