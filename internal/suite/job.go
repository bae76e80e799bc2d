package suite

import (
	"context"

	"mobagent/agent"
	"mobagent/flow"
)

// A Job is a flow or a goal. One that holds no state of its own may run on several devices at once.
type Job struct {
	Name string
	// Check says what keeps it from running on the agent's device; it may be nil.
	Check func(*agent.Agent) error
	// Run makes one attempt. Its result is nil if nothing could be tried, which the error then explains.
	Run func(context.Context, *agent.Agent) (*agent.Result, error)
	// Passed follows the attempt that did; it may be nil.
	Passed func() error
}

// FlowJob runs a flow.
func FlowJob(steps *flow.Flow) Job {
	return Job{
		Name:  steps.Name,
		Check: func(bot *agent.Agent) error { return bot.Check(steps) },
		Run:   func(ctx context.Context, bot *agent.Agent) (*agent.Result, error) { return bot.Run(ctx, steps) },
	}
}

// GoalJob has the model of the agent's options reach a goal.
func GoalJob(goal string) Job {
	return Job{Name: goal, Run: func(ctx context.Context, bot *agent.Agent) (*agent.Result, error) { return bot.Pursue(ctx, goal) }}
}
