package live

import (
	"context"
	"maps"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/flow"
	"mobagent/internal/suite"
)

// A Run is a flow to run on a session's device, with a report.
type Run struct {
	Flow *flow.Flow
	// Variables are added to those that the session began with.
	Variables map[string]string
	// Suite's Agent is replaced by the session's.
	Suite suite.Options
	// Permit is as in Options.
	Permit func(flow.Step) error
}

// Run is suite.Run for one flow, which is not added to the session's own. A secret that either has typed stays
// painted out for both.
func (s *Session) Run(ctx context.Context, run Run) (outcome *suite.Outcome, err error) {
	options := run.Suite
	options.Agent = s.options.Agent
	options.Agent.Variables = map[string]string{}
	maps.Copy(options.Agent.Variables, s.options.Agent.Variables)
	maps.Copy(options.Agent.Variables, run.Variables)
	job := suite.FlowJob(run.Flow)
	attempt := job.Run
	job.Run = func(ctx context.Context, bot *agent.Agent) (*agent.Result, error) {
		bot.Live("").Restrict(run.Permit)
		defer s.live.Share(bot)()
		return attempt(ctx, bot)
	}
	err = s.Borrow(ctx, func(device executor.Device) error {
		outcome, err = suite.Run(ctx, device, options, job)
		return err
	})
	return outcome, err
}

// Check returns what would keep steps from running to their end here, with the variables so far.
func (s *Session) Check(ctx context.Context, steps *flow.Flow) error {
	return s.inTurn(ctx, func() error { return s.live.Check(steps) })
}
