// Package submitter turns flows, goals and benchmarks into a farm's jobs, and brings their results back.
package submitter

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"mobagent/flow"
	"mobagent/internal/farm"
	"mobagent/internal/farm/parcel"
)

// An Order is what a user asks of the farm.
type Order struct {
	// Spec has what all the jobs share: the options, and the goal, benchmark or inline steps.
	Spec farm.Spec
	// Flows make one job each. If Spec has Steps, they are the only one, parsed.
	Flows []*flow.Flow
	// Labels are the terms of the selector.
	Labels     []string
	Repeatable bool
	// Each makes every job once for each device that matches now, and Count makes it so many times.
	Each  bool
	Count int
}

// ErrNoDevice is wrapped by the error for an order for each of no devices.
var ErrNoDevice = errors.New("no device matches")

// A Prepared is an order that has been checked, and has yet to be sent.
type Prepared struct {
	Order
	// Selector includes the labels that the secrets call for.
	Selector farm.Selector
	specs    []farm.Spec
	root     *os.Root
}

// Prepare finds the order's files, and all that can be wrong with it without a farm.
func Prepare(order Order) (_ *Prepared, err error) {
	p, terms := &Prepared{Order: order, specs: []farm.Spec{order.Spec}}, slices.Clone(order.Labels)
	for _, name := range order.Spec.Secrets {
		terms = append(terms, farm.SecretLabel(name)+"=yes")
	}
	if p.Selector, err = farm.ParseSelector(terms...); err != nil {
		return nil, err
	}
	if err := errors.Join(p.checkSecrets(), p.checkGoal()); err != nil || len(order.Flows) == 0 {
		return p, err
	}
	if p.root, err = openRoot(order.Flows); err != nil {
		return nil, err
	}
	p.specs = nil
	for _, steps := range order.Flows {
		spec, fault := p.specOf(steps)
		p.specs, err = append(p.specs, spec), errors.Join(err, fault)
	}
	if err != nil {
		return nil, errors.Join(err, p.root.Close())
	}
	return p, nil
}

// checkSecrets catches a secret that the submitter knows too, and has put where the queue would store it.
func (p *Prepared) checkSecrets() error {
	spec := p.Spec
	for _, name := range spec.Secrets {
		if _, given := spec.Variables[name]; given {
			return fmt.Errorf("%s is both a --var and a --secret; a secret's value comes from the worker alone", name)
		}
	}
	texts := slices.Concat([]string{spec.Goal, spec.Steps}, spec.Hints, slices.Collect(maps.Values(spec.Variables)))
	return p.refuseSecrets("the steps, the goal or a variable", strings.Join(texts, "\n"))
}

func (p *Prepared) refuseSecrets(where, text string) error {
	for _, name := range p.Spec.Secrets {
		if value := strings.TrimSpace(os.Getenv(name)); value != "" && strings.Contains(text, value) {
			return fmt.Errorf("the value of the secret %s is in %s, and would be stored in the queue; write ${%[1]s}", name, where)
		}
	}
	return nil
}

func (p *Prepared) checkGoal() error {
	if p.Spec.Goal == "" {
		return nil
	}
	values := map[string]string{}
	maps.Copy(values, p.Spec.Variables)
	for _, name := range p.Spec.Secrets {
		values[name] = name
	}
	_, err := flow.Step{Verb: flow.Do, Text: p.Spec.Goal}.Fill(values)
	return err
}

// Close lets go of the files.
func (p *Prepared) Close() error {
	if p.root == nil {
		return nil
	}
	return p.root.Close()
}

// Jobs stores the order's files in the farm, and returns its jobs, named and ready for Submit.
func (p *Prepared) Jobs(ctx context.Context, client *farm.Client, workers []farm.WorkerStatus) ([]farm.Job, error) {
	selectors, err := p.selectors(workers)
	if err != nil {
		return nil, err
	}
	count := max(p.Count, 1)
	if count > farm.MaxJobs/(len(selectors)*len(p.specs)) {
		return nil, farm.ErrTooMany
	}
	var names []string
	for _, spec := range p.specs {
		names = append(names, spec.Files...)
	}
	slices.Sort(names)
	blob, err := parcel.Send(ctx, client, "", p.root, slices.Compact(names))
	if err != nil {
		return nil, err
	}
	var jobs []farm.Job
	for range count {
		for _, spec := range p.specs {
			for _, selector := range selectors {
				spec.Parcel = blob
				jobs = append(jobs, farm.Job{Spec: spec, Selector: selector, Repeatable: p.Repeatable})
			}
		}
	}
	return jobs, farm.Name(jobs)
}

func (p *Prepared) selectors(workers []farm.WorkerStatus) (selectors []farm.Selector, err error) {
	if !p.Each {
		return []farm.Selector{p.Selector}, nil
	}
	for _, device := range farm.Matching(workers, p.Selector) {
		own, err := farm.ParseSelector(farm.SerialLabel+"="+device.Serial, farm.WorkerLabel+"="+device.Labels[farm.WorkerLabel])
		if err != nil {
			return nil, err
		}
		selectors = append(selectors, own)
	}
	if len(selectors) == 0 {
		return nil, fmt.Errorf("%w now (%s); `mobagent farm status` lists the devices and their labels", ErrNoDevice, p.Selector)
	}
	return selectors, nil
}
