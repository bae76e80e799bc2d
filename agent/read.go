package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"mobagent/executor"
	"mobagent/flow"
	"mobagent/screen"
)

func (t *turn) read(ctx context.Context) error {
	value, err := t.value(ctx)
	if err != nil {
		return err
	}
	return t.store(value)
}

func (t *turn) value(ctx context.Context) (string, error) {
	switch t.step.Subject {
	case flow.App, flow.URL, flow.Title:
		return t.subject(ctx)
	case flow.Dialog:
		return t.dialog(ctx)
	case flow.WholeText, flow.HTML, flow.Attribute:
		return t.inspect(ctx)
	case flow.Count:
		texts, err := t.texts(ctx)
		return strconv.Itoa(len(texts)), err
	case flow.All:
		texts, err := t.texts(ctx)
		return flow.List(texts...), err
	default:
	}
	if t.step.Target == nil {
		return t.app(ctx)
	}
	found, err := t.await(ctx, search{purpose: screen.ToRead, targets: t.step.Targets(), patience: t.patience()})
	if err != nil {
		return "", err
	}
	t.report.Bounds = screen.BoxOf(found[0].Bounds)
	if e := found[0].Element; found[0].Text == "" && !e.TakesText() {
		return "", fmt.Errorf("the %s there shows no text", e.Kind)
	}
	return strings.TrimSpace(found[0].Text), nil
}

// texts returns the text of every match. None is an answer too, so it waits for the first only if it has a timeout.
func (t *turn) texts(ctx context.Context) (texts []string, err error) {
	patience := *cmp.Or(t.step.Timeout, new(time.Duration))
	if query, direct := t.query(); direct && query.By.QueriesDOM() {
		values, err := t.awaitElements(ctx, query, patience)
		for _, value := range values {
			texts = append(texts, *value)
		}
		return texts, err
	}
	t.view = nil
	if _, err = t.await(ctx, search{purpose: screen.ToSee, targets: t.step.Targets(), patience: patience, several: true, thorough: true}); isNotFound(err) {
		return nil, t.hiddenFromView(ctx)
	}
	seen := t.view
	if err == nil && helpedByLookingHarder(t.step.Target) {
		seen, err = t.lookHarder(ctx, seen) // having found some says nothing about the rest
	}
	if err != nil {
		return nil, err
	}
	matches, err := t.sight.finder(ctx, seen, screen.ToSee).All(*t.step.Target)
	for _, match := range matches {
		texts = append(texts, strings.TrimSpace(match.Text))
	}
	return texts, err
}

// subject returns the app in front, or its page's URL or title.
func (t *turn) subject(ctx context.Context) (string, error) {
	if t.step.Subject == flow.App {
		return t.app(ctx)
	}
	url, title, err := t.page().Address(ctx)
	if t.step.Subject == flow.Title {
		return title, err
	}
	return url, err
}

var errNoApp = errors.New("the device does not say which app is in front")

func (t *turn) app(ctx context.Context) (app string, err error) {
	if front, can := t.device.(executor.Foreground); can {
		app, _, err = front.Foreground(ctx)
	} else if seen, failure := t.current(ctx, need{tree: true}); failure != nil {
		err = failure
	} else {
		app = seen.elements.App
	}
	if err == nil && app == "" {
		err = errNoApp
	}
	return app, err
}
