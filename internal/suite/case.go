package suite

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/internal/runfolder"
)

// A Case is a job with its attempts, of which the last counts. It has none if the run ended before its turn.
type Case struct {
	Name string
	// Device is set where a run has several.
	Device   string
	Attempts []*agent.Result
	// Err is why the job did not pass. Unlike the results, it may hold secrets.
	Err error
	// Broken says that the job was cut short or kept from starting by Ctrl-C, the device or a model, and not by the app.
	Broken bool
	// Began is false if the job surely did nothing on its device.
	Began bool
	// Excuse is why a broken job has no attempt, without secrets.
	Excuse string
}

// Result is that of the last attempt, or nil.
func (c Case) Result() *agent.Result {
	if len(c.Attempts) == 0 {
		return nil
	}
	return c.Attempts[len(c.Attempts)-1]
}

// MayRetry reports whether the job has failed, has retries left, and did not end on an action of unknown fate.
func (c Case) MayRetry(retries int) bool {
	return c.Err != nil && len(c.Attempts) <= retries && !errors.Is(c.Err, executor.ErrUncertain)
}

// Ending is "passed", "flaky", "failed" or "not run".
func (c Case) Ending() string {
	switch result := c.Result(); {
	case result == nil:
		return "not run"
	case result.Flaky:
		return "flaky"
	default:
		return string(result.Status)
	}
}

// StatusOf is that of a whole run, which has ended with failure or without.
func StatusOf(ctx context.Context, failure error) agent.Status {
	switch {
	case ctx.Err() != nil:
		return runfolder.Interrupted
	case failure != nil:
		return agent.Failed
	}
	return agent.Passed
}

// NoResult stands for a job of which nothing could be tried.
func NoResult(name, why string) *agent.Result {
	return &agent.Result{Flow: name, Status: agent.Failed, Error: why, Steps: []agent.StepResult{}, Variables: map[string]string{}}
}

// Results are those of the cases that ran.
func Results(cases []Case) (results []*agent.Result) {
	for _, c := range cases {
		if result := c.Result(); result != nil {
			results = append(results, result)
		}
	}
	return results
}

// Tally counts cases by their ending, as in "3 passed, 1 failed".
func Tally(cases []Case) string {
	counts := map[string]int{}
	for _, c := range cases {
		counts[c.Ending()]++
	}
	var parts []string
	for _, ending := range []string{"passed", "flaky", "failed", "not run"} {
		if counts[ending] > 0 {
			parts = append(parts, fmt.Sprint(counts[ending], " ", ending))
		}
	}
	return strings.Join(parts, ", ")
}
