package agent

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"mobagent/executor"
	"mobagent/flow"
	"mobagent/screen"
)

func (a *Agent) checkPageStep(step flow.Step) error {
	step.Target, step.To, step.Until = nil, nil, nil // they have a check of their own
	_, isPage := a.device.(executor.Page)
	switch {
	case step.NeedsBrowser() && (!isPage || a.sight.dom == nil):
		return errors.New("this step needs a browser (--url)")
	case a.options.VisionOnly && (step.Subject == flow.WholeText || step.Subject == flow.HTML || step.Subject == flow.Attribute):
		return fmt.Errorf("an element's %s is in the UI tree, and there are only pixels; `read` what is visible instead", step.Subject)
	}
	return nil
}

// page is for steps that checkPageStep has passed.
func (a *Agent) page() executor.Page { return a.device.(executor.Page) }

// navigate serves the steps for a browser as a whole.
func (t *turn) navigate(ctx context.Context) error {
	page := t.page()
	action := page.Reload
	switch t.step.Verb {
	case flow.OnDialog:
		page.AnswerNextDialog(!t.step.Not, t.step.Text)
		return nil
	case flow.Clear:
		return page.Forget(ctx, string(t.step.Subject))
	case flow.Forward:
		action = page.Forward
	case flow.CloseTab:
		action = page.CloseTab
	case flow.SwitchTab:
		tab, err := t.awaitTab(ctx)
		if err != nil {
			return err
		}
		action = func(ctx context.Context) error { return page.SwitchTab(ctx, tab.ID) }
	default:
	}
	return t.act(ctx, image.Rectangle{}, func() error { return action(ctx) })
}

// awaitTab finds the one tab that the step names by its number, or by words of its title or URL.
func (t *turn) awaitTab(ctx context.Context) (executor.Tab, error) {
	var matches []executor.Tab
	var names []string
	number, numberErr := strconv.Atoi(t.step.Text)
	err := t.poll(ctx, t.patience(), func() (bool, error) {
		tabs, err := t.page().Tabs(ctx)
		matches, names = nil, nil
		for i, tab := range tabs {
			names = append(names, fmt.Sprintf("%d %s", i+1, screen.Quote(tab.Title)))
			if i+1 == number || numberErr != nil && strings.Contains(flow.Fold(tab.Title+" "+tab.URL), flow.Fold(t.step.Text)) {
				matches = append(matches, tab)
			}
		}
		return len(matches) > 0, err
	})
	if err != nil {
		return executor.Tab{}, err
	} else if len(matches) != 1 {
		return executor.Tab{}, fmt.Errorf("%d tabs match\n  The tabs are %s", len(matches), strings.Join(names, ", "))
	}
	return matches[0], nil
}

func (t *turn) dialog(ctx context.Context) (message string, err error) {
	shown := false
	err = t.poll(ctx, t.patience(), func() (bool, error) {
		message, shown = t.page().TakeDialog()
		return shown, nil
	})
	if err == nil && !shown {
		err = errors.New("the page has shown no dialog since the last `read dialog`")
	}
	return message, err
}
