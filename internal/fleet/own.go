package fleet

import (
	"maps"
	"path/filepath"
	"strings"

	"mobagent/flow"
	"mobagent/internal/suite"
)

// DeviceVariable holds a phone's serial, in a form that is fit for a file's name, if Options.Named is set.
const DeviceVariable = "device"

// Mention is how a step or a goal refers to DeviceVariable.
const Mention = "${" + DeviceVariable + "}"

// Mentions reports whether a flow refers to DeviceVariable.
func Mentions(steps *flow.Flow) bool {
	for step := range flow.Walk(steps.Steps) {
		if strings.Contains(step.String(), Mention) {
			return true
		}
	}
	return false
}

// KeepApart puts the phone's name into those of a flow's screenshots, so that no phone's replaces another's.
func KeepApart(steps *flow.Flow) {
	for step := range flow.Walk(steps.Steps) {
		if step.Verb == flow.Screenshot && step.File != "" && !strings.Contains(step.File, Mention) {
			extension := filepath.Ext(step.File)
			step.File = strings.TrimSuffix(step.File, extension) + "-" + Mention + extension
		}
	}
}

// ownOptions copies the run's options for one phone, sharing nothing that a job writes to.
func (w *worker) ownOptions(name string) suite.Options {
	options := w.Suite
	options.Folder, options.Agent.Looker = w.overview.Folder(w.index), w.seat
	if w.Named {
		options.Agent.Variables = map[string]string{DeviceVariable: name}
		maps.Copy(options.Agent.Variables, w.Suite.Agent.Variables)
	}
	if goals := options.Agent.Goals; goals != nil && goals.Memory != nil {
		options.Agent.Goals = new(*goals)
		options.Agent.Goals.Memory = goals.Memory.Fork()
	}
	if w.Adapt != nil {
		return w.Adapt(w.Serial, options)
	}
	return options
}
