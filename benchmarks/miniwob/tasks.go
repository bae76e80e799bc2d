package main

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mobagent/flow"
)

// The first line of each flow is a comment with a pattern of the task's goal, whose named groups are the flow's variables.
//
//go:embed flows/*.flow
var written embed.FS

type task struct {
	name  string
	goal  *regexp.Regexp
	steps *flow.Flow
}

// loadTasks returns the tasks named in a list with commas, or all for an empty one.
func loadTasks(only string) (tasks []task, err error) {
	files, err := written.ReadDir("flows")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		t := task{name: strings.TrimSuffix(file.Name(), ".flow")}
		if only != "" && !slices.Contains(strings.Split(only, ","), t.name) {
			continue
		}
		source, err := written.ReadFile("flows/" + file.Name())
		if err != nil {
			return nil, err
		}
		first, _, _ := strings.Cut(string(source), "\n")
		if t.goal, err = regexp.Compile(strings.TrimPrefix(first, "# goal: ")); err != nil {
			return nil, err
		}
		if t.steps, err = flow.Parse(file.Name(), source); err != nil {
			return nil, err
		}
		tasks = append(tasks, t)
	}
	if len(tasks) == 0 {
		return nil, fmt.Errorf("there is no task %q", only)
	}
	return tasks, nil
}

// variables takes a flow's values from an episode's goal. Names with commas between them become a list.
func (t task) variables(goal string) (map[string]string, error) {
	groups := t.goal.FindStringSubmatch(goal)
	if groups == nil {
		return nil, fmt.Errorf("the goal %q does not fit %s", goal, t.goal)
	}
	values := map[string]string{}
	for i, name := range t.goal.SubexpNames() {
		if name != "" {
			values[name] = flow.List(strings.Split(groups[i], ", ")...)
		}
	}
	return values, nil
}
