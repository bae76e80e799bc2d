package agent

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"mobagent/executor"
	"mobagent/flow"
)

// pollPause is the time between two questions to a device that has not given the hoped-for answer yet.
const pollPause = 50 * time.Millisecond

// poll asks until done says so, or once more than patience allows.
func (a *Agent) poll(ctx context.Context, patience time.Duration, done func() (bool, error)) error {
	for deadline := time.Now().Add(patience); ; a.view = nil {
		if ok, err := done(); ok || err != nil || !time.Now().Before(deadline) {
			return err
		}
		if err := a.watch(ctx, pollPause); err != nil {
			return err
		}
	}
}

// testSubject serves the tests app:X, url:X, title:X and `screen FILE`.
func (t *turn) testSubject(ctx context.Context, patience time.Duration) (objection, err error) {
	fits := t.subjectFits
	switch t.step.Subject {
	case flow.Screen:
		fits, err = t.screenFits()
	case flow.App:
		t.step.Text, err = t.packageOf(ctx, t.step.Text)
	default:
	}
	if err != nil {
		return nil, err
	}
	var unknown error
	err = t.poll(ctx, patience, func() (bool, error) {
		yes, found, err := fits(ctx)
		if unknown = nil; errors.Is(err, errNoApp) { // as between two apps
			unknown = err
			return false, nil
		}
		if objection = nil; yes == t.step.Not {
			objection = errors.New(found)
		}
		return objection == nil, err
	})
	return objection, errors.Join(err, unknown)
}

// packageOf takes a name with a dot as it is: an app that is not installed is simply not in front.
func (t *turn) packageOf(ctx context.Context, name string) (string, error) {
	if namer, can := t.device.(executor.AppNamer); can && !strings.Contains(name, ".") {
		return namer.Package(ctx, name)
	}
	return name, nil
}

// subjectFits also says what it found.
func (t *turn) subjectFits(ctx context.Context) (bool, string, error) {
	value, err := t.subject(ctx)
	is, want := flow.Fold(value), flow.Fold(t.step.Text)
	fits := strings.Contains(is, want)
	if t.step.Subject == flow.App {
		host, _, _ := strings.Cut(is, ":")
		fits = is == want || host == want || host == "www."+want
	}
	return fits, fmt.Sprintf("the %s is %s", t.step.Subject, t.shown(value)), err
}
