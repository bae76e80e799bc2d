package agent

import (
	"context"

	"mobagent/agent/internal/recorder"
	"mobagent/agent/recording"
)

// Record is Pursue, and returns the steps that mattered as a flow that needs no model. That is nil unless the goal was met.
func (a *Agent) Record(ctx context.Context, goal string) (result *Result, recorded *recording.Recording, err error) {
	result, err = a.conductGoal(goal, func(r *run) error {
		trip, err := r.reach(ctx, goal)
		if err == nil {
			recorded = recorder.New(a.recorderOptions(goal, a.options.Variables, r.values)).Record(ctx, trip)
		}
		return err
	})
	return result, recorded, err
}

// recorderOptions takes the variables that are to be written by name, and all those of the run.
func (a *Agent) recorderOptions(goal string, given, values map[string]string) recorder.Options {
	options := recorder.Options{
		Goal: goal, Given: given, Secret: a.options.Secrets, Values: values, Timeout: a.options.Timeout, Launches: a.isPhone(),
		Sprites: recording.Sprites{}, Keeper: a.secrets, PaintOut: a.withoutSecrets, Notify: a.notify,
	}
	if a.options.Goals != nil {
		options.Remembered = a.options.Goals.Memory.Values
	}
	return options
}
