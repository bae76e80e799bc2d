package agent

import (
	"errors"
	"fmt"

	"mobagent/executor"
	"mobagent/flow"
	"mobagent/screen"
)

// Check returns what would keep a flow from running to its end on this device, as *flow.Error values joined.
func (a *Agent) Check(steps *flow.Flow) error {
	if a.sight.flow = steps; a.closed {
		return ErrClosed
	}
	if a.options.Heal && a.checkDo() != nil {
		return errors.New("healing needs a language model")
	}
	return steps.Check(a.startingValues(), a.checkStep)
}

// checkStep returns why a filled step cannot work on this device.
func (a *Agent) checkStep(step flow.Step) error {
	for _, target := range step.Targets() {
		if err := a.checkTarget(target); err != nil {
			return err
		}
	}
	switch step.Verb {
	case flow.Do:
		return a.checkDo()
	case flow.Launch, flow.Stop, flow.ClearData, flow.Grant, flow.Install:
		return a.checkAppStep(step)
	case flow.Hover, flow.RightClick:
		if _, hasMouse := a.device.(executor.Mouse); !hasMouse {
			return fmt.Errorf("`%s` needs a mouse, which this device lacks; try `long-press`", step.Verb)
		}
	default:
		return a.checkPageStep(step)
	}
	return nil
}

// ErrUnfit is wrapped when a target cannot be looked for at all with this device, these options or these files.
var ErrUnfit = errors.New("cannot look for this target")

func (a *Agent) checkTarget(target *screen.Target) error {
	return a.sight.check(target, !a.options.VisionOnly)
}
