package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"mobagent/executor"
	"mobagent/flow"
)

func (a *Agent) isPhone() bool {
	_, launches := a.device.(executor.Launcher)
	return launches
}

func (a *Agent) checkAppStep(step flow.Step) error {
	_, manages := a.device.(executor.AppManager)
	switch {
	case step.Verb == flow.Launch && !a.isPhone():
		return errors.New("`launch` needs a phone; in a browser, `open` a URL")
	case step.Verb == flow.ClearData && !manages:
		return errors.New("`clear-data` needs a phone; in a browser, `clear cookies` and `clear storage`")
	case step.Verb != flow.Launch && !manages:
		return fmt.Errorf("`%s` needs a phone", step.Verb)
	}
	return nil
}

// manageApp serves the steps that checkAppStep has passed.
func (t *turn) manageApp(ctx context.Context) error {
	apps, _ := t.device.(executor.AppManager)
	switch step := t.step; step.Verb {
	case flow.Stop:
		return apps.Stop(ctx, step.Text)
	case flow.ClearData:
		return apps.ClearData(ctx, step.Text)
	case flow.Grant:
		if len(step.Permissions) == 1 && strings.EqualFold(step.Permissions[0], "all") {
			return apps.Grant(ctx, step.Text)
		}
		return apps.Grant(ctx, step.Text, step.Permissions...)
	case flow.Install:
		return apps.Install(ctx, t.sight.flow.Path(step.File))
	default:
		return t.device.(executor.Launcher).Launch(ctx, step.Text, step.Fresh)
	}
}
