package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/executor/browser"
	"mobagent/flow"
	"mobagent/internal/live"
	"mobagent/internal/runfolder"
	"mobagent/internal/suite"
	"mobagent/screen"
)

const (
	// failureContext is how many steps an answer has of a run that failed. The report has the rest.
	failureContext = 4
	// longestValue is how much of a variable an answer has, in runes.
	longestValue = 2000
)

func (s *server) runFlow(ctx context.Context, c *call) error {
	steps, path, err := s.flowOf(c)
	if err != nil {
		return err
	}
	given, _ := c.arguments["variables"].(map[string]string)
	for name := range given {
		if err := flow.CheckName(name); err != nil {
			return fmt.Errorf("variables: %w", err)
		}
	}
	place, err := s.seatFor(ctx, c.text("device"), steps.Steps)
	if err != nil {
		return err
	}
	values := map[string]string{}
	for _, source := range []map[string]string{s.options.Agent.Variables, given, s.options.Agent.Secrets} {
		maps.Copy(values, source)
	}
	if err := s.policy.check(steps, place.name, func() error { return steps.Check(values, nil) }); err != nil {
		return err
	}
	options := suite.Options{Folder: runfolder.Options{Dir: s.options.Out, Keep: runfolder.DefaultKeep, Device: place.name}}
	start, replay := place.saved[path]
	if start != "" {
		options.Prepare = func(ctx context.Context, _ suite.Job, _ int) error { return suite.Reopen(ctx, place.device, start) }
	}
	outcome, err := place.session.Run(ctx, live.Run{Flow: steps, Variables: given, Suite: options, Permit: s.policy.permit(steps.Dir, place.name)})
	if place.probe(ctx, err); outcome == nil {
		return err
	}
	result := outcome.Cases[0].Result()
	c.say(runLines(result, given)...)
	if outcome.Report != "" {
		c.say("Report: " + (&flow.Flow{Dir: s.policy.root}).Path(outcome.Report))
	}
	if err == nil && !replay {
		place.session.Record(asSteps(steps, path, given, s.policy.root)...)
	} else if result.Status == agent.Failed {
		err = errSaid
	}
	if seen, unseen := place.session.Look(ctx, live.Fused); unseen == nil {
		next := s.numbered(place.shown.followedBy(seen, true))
		c.say(next.since(place.shown)...)
		err = errors.Join(err, place.show(ctx, c, next))
	}
	return err
}

// flowOf reads the flow of a call, and returns its file if it has one. Steps that were sent as a path are taken as such.
func (s *server) flowOf(c *call) (steps *flow.Flow, path string, err error) {
	path, text := c.text("path"), c.text("text")
	if _, notAStep := flow.ParseStep(path); text == "" && !slices.Contains(flowTypes, typeOf(path)) && (notAStep == nil || strings.Contains(path, "\n")) {
		path, text = "", path
	}
	switch {
	case (path == "") == (text == ""):
		return nil, "", errors.New("give either path, a .flow file, or text, its steps")
	case text != "":
		if steps, err = flow.Parse(live.Name, []byte(text)); err == nil {
			steps.Dir = s.policy.root
		}
		return steps, "", err
	}
	if path, err = s.policy.flowFile(path, flowTypes); err == nil {
		steps, err = flow.Load(path)
	}
	return steps, path, err
}

// asSteps is what the session's flow needs in order to repeat a run.
func asSteps(steps *flow.Flow, path string, given map[string]string, root string) (repeated []flow.Step) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		repeated = append(repeated, flow.Step{Verb: flow.Set, Variable: name, Value: &flow.Expr{Text: flow.Literal(given[name])}})
	}
	if path == "" {
		return append(repeated, steps.Steps...)
	}
	if near, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(near) {
		path = near
	}
	return append(repeated, flow.Step{Verb: flow.Include, File: flow.Literal(path)})
}

func runLines(result *agent.Result, given map[string]string) []string {
	count := len(result.Steps)
	lines := []string{fmt.Sprintf("passed: %d steps in %.1f s", count, float64(result.MS)/1000)}
	if result.Status == agent.Failed {
		lines = []string{"failed: " + result.Error}
		if count > 1 {
			lines = append(append(lines, "Before that:"), stepLines(result.Steps[max(0, count-failureContext):count-1])...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(result.Variables)) {
		if value, was := given[name]; !was || value != result.Variables[name] {
			lines = append(lines, name+" = "+screen.Quote(fmt.Sprintf("%.*s", longestValue, result.Variables[name])))
		}
	}
	return lines
}

func (s *server) saveFlow(ctx context.Context, c *call) (err error) {
	place := s.current
	if place == nil || place.session.Empty() {
		return errors.New("there are no steps to save yet; act first")
	}
	path, text := c.text("path"), place.session.Flow()
	if path != "" {
		if path, err = s.policy.flowFile(path, flowTypes[:1]); err != nil {
			return err
		}
		if text, err = place.session.FlowFor(path); err != nil {
			return err
		}
	}
	if place.start != "" && place.start != blankPage {
		text = fmt.Sprintf("# Starts at --url %s\n%s", strings.Join(strings.Fields(browser.WithoutPassword(place.start)), "%20"), text)
	}
	if path != "" {
		if err := place.session.Save(path, text, c.flag("overwrite")); errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s exists and was left as it is; give another path, or overwrite: true", path)
		} else if err != nil {
			return err
		}
		place.saved[path] = place.start
		c.say("Saved " + path + dataMark)
	}
	if c.say(strings.TrimSpace(text)); c.flag("reset") {
		place.session.Forget()
		if page, is := place.device.(executor.Page); is && !place.lost {
			place.start, _, _ = page.Address(ctx) // without one, the next flow only lacks its comment
		}
	}
	return nil
}
