// Package doctor finds out what mobagent lacks on this machine, and says how to get it.
package doctor

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"mobagent/executor"
	"mobagent/executor/android"
)

// A Status says how much a finding matters.
type Status string

// The statuses.
const (
	OK Status = "ok"
	// Missing is something that only some uses need.
	Missing Status = "missing"
	// Failed is something that every use needs, or a phone that is attached but cannot be driven.
	Failed Status = "failed"
)

// A Finding is the state of one thing.
type Finding struct {
	Check  string `json:"check"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Remedy string `json:"remedy,omitempty"`
}

// A Check examines one part of the machine.
type Check interface {
	Examine(ctx context.Context) []Finding
}

// Options says where to look.
type Options struct {
	// ModelDir holds the models; the user's cache if empty.
	ModelDir string
	// Android names the adb server. With a Serial, that device alone is examined, and more closely.
	Android android.Options
}

// Checks returns every check.
func Checks(options Options) []Check {
	return []Check{runtimeCheck{}, textCheck{options.ModelDir}, spriteCheck{}, browserCheck{}, phoneCheck{options.Android}}
}

// Run examines side by side, and returns the findings in the order of the checks.
func Run(ctx context.Context, checks []Check) []Finding {
	findings := make([][]Finding, len(checks))
	var running sync.WaitGroup
	for i, check := range checks {
		running.Go(func() { findings[i] = check.Examine(ctx) })
	}
	running.Wait()
	return slices.Concat(findings...)
}

// Healthy reports whether nothing failed.
func Healthy(findings []Finding) bool {
	return !slices.ContainsFunc(findings, func(f Finding) bool { return f.Status == Failed })
}

// Print writes a line for each finding, with its remedy below.
func Print(w io.Writer, findings []Finding) error {
	width := 0
	for _, finding := range findings {
		width = max(width, len(finding.Check))
	}
	var text strings.Builder
	for _, finding := range findings {
		status, check := finding.Status, finding.Check
		for line := range strings.Lines(finding.Detail + "\n" + finding.Remedy) {
			fmt.Fprintf(&text, "%-7s  %-*s  %s\n", status, width, check, strings.TrimSpace(line))
			status, check = "", ""
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func ok(check, format string, args ...any) Finding {
	return Finding{Check: check, Status: OK, Detail: fmt.Sprintf(format, args...)}
}

// problem makes a finding of an error, whose remedy is on the lines after its first, or else after a semicolon.
func problem(check string, status Status, err error) Finding {
	message := strings.TrimPrefix(err.Error(), executor.ErrUnavailable.Error()+": ")
	detail, remedy, found := strings.Cut(message, "\n")
	if !found {
		detail, remedy, _ = strings.Cut(message, "; ")
	}
	return Finding{Check: check, Status: status, Detail: detail, Remedy: strings.TrimSpace(remedy)}
}
