package flow

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"mobagent/flow/table"
)

// Check finds what would stop the flow halfway: a variable without a value, a missing file or column, and whatever
// also objects to. That is called with each step, filled as far as its values are known beforehand, and may be nil.
func (f *Flow) Check(values map[string]string, also func(Step) error) error {
	return f.check(values, nil, also)
}

// CheckAssuming is Check for a run that will also have the promised variables, whose values are not known yet.
func (f *Flow) CheckAssuming(values map[string]string, promised []string) error {
	return f.check(values, promised, nil)
}

func (f *Flow) check(values map[string]string, promised []string, also func(Step) error) error {
	if err := f.loadIncludes(); err != nil {
		return err
	}
	c := checker{flow: f, also: also, given: map[string]string{}, pending: map[string]bool{}, written: map[string]bool{}, tables: map[string]error{}}
	maps.Copy(c.given, values)
	for _, name := range promised {
		c.pending[name] = true
	}
	for step := range Walk(f.Steps) {
		if _, given := c.given[step.Variable]; given {
			delete(c.given, step.Variable)
			c.pending[step.Variable] = true
		}
	}
	c.steps(f.Steps)
	if last := len(f.Steps) - 1; last >= 0 && f.Steps[last].Verb == Whenever && len(c.faults) == 0 {
		return &Error{f.Steps[last].Pos, errors.New("a `whenever` watches over the steps after it, and there are none; move it up")}
	}
	return errors.Join(c.faults...)
}

type checker struct {
	flow    *Flow
	also    func(Step) error
	given   map[string]string // the values that never change
	pending map[string]bool   // the other variables that have a value by now
	written map[string]bool   // the files that earlier steps make
	tables  map[string]error  // what came of loading each, by its path and columns
	faults  []error
}

func (c *checker) steps(steps []Step) {
	for _, step := range steps {
		if len(c.faults) == maxErrors {
			return
		}
		if err := c.step(step); err != nil {
			c.faults = append(c.faults, &Error{step.Pos, err})
		}
		defined := []string{step.Variable}
		if step.Verb == For && step.File != "" {
			defined = nil
			for _, column := range step.Columns() {
				defined = append(defined, ColumnVariable(step.Variable, column))
			}
		}
		defined = slices.DeleteFunc(defined, func(name string) bool { return name == "" || c.pending[name] })
		for _, name := range defined {
			c.pending[name] = true
		}
		c.steps(step.Body)
		c.steps(step.Else)
		if step.Verb == For {
			for _, name := range defined {
				delete(c.pending, name)
			}
		}
	}
}

func (c *checker) step(written Step) error {
	f := filler{values: c.given, pending: c.pending}
	step := f.step(written)
	if f.err != nil {
		return f.err
	}
	if err := c.flow.Allows(step); err != nil {
		return err
	}
	if _, known := f.path(written.File); known && step.File != "" {
		if err := c.file(step); err != nil {
			return err
		}
	}
	for _, name := range step.Sprites() {
		if _, err := os.Stat(c.flow.Path(name)); err != nil && !c.flow.Unsaved[c.flow.Path(name)] {
			return unreadable("image:"+name, err)
		}
	}
	if c.also == nil {
		return nil
	}
	return c.also(step)
}

func (c *checker) file(step Step) error {
	path := c.flow.Path(step.File)
	info, err := os.Stat(path)
	switch {
	case step.Verb == Include:
	case err == nil && info.IsDir():
		return fmt.Errorf("%s is a folder", step.File)
	case step.Verb == Append || step.Verb == Screenshot:
		c.written[path] = true
		if step.Verb == Append {
			return table.CanAppend(path, step.CellColumns())
		}
	case c.written[path]:
	case err != nil:
		return unreadable(step.File, err)
	case step.Verb == For:
		columns := step.Columns()
		key := fmt.Sprintf("%q %q", path, columns)
		if _, loaded := c.tables[key]; !loaded {
			_, c.tables[key] = table.Load(path, columns)
		}
		return c.tables[key]
	}
	return nil
}

// CellColumns lists the columns that an `append` names, or nothing if it goes by position.
func (s Step) CellColumns() (columns []string) {
	for _, cell := range s.Cells {
		if cell.Column != "" {
			columns = append(columns, cell.Column)
		}
	}
	return columns
}

func unreadable(name string, err error) error {
	return fmt.Errorf("%s cannot be read (a path starts at the flow's folder): %w", name, err)
}

// Slice returns the flow's outermost steps from one number to another, counted from 1; zero leaves that end open.
// Each `whenever` before them still watches over them.
func (f *Flow) Slice(from, to int) (*Flow, error) {
	count := len(f.Steps)
	if from < 0 || to < 0 || from > count || to > count || to > 0 && from > to {
		return nil, fmt.Errorf("%s has steps 1 to %d, where a block is one step; `mobagent check --list` numbers them", f.Name, count)
	}
	if to == 0 {
		to = count
	}
	from = max(from, 1)
	part := *f
	part.Steps = append(watchers(f.Steps[:from-1]), f.Steps[from-1:to]...)
	for len(part.Steps) > 1 && to < count && part.Steps[len(part.Steps)-1].Verb == Whenever {
		part.Steps = part.Steps[:len(part.Steps)-1]
	}
	return &part, nil
}

func watchers(steps []Step) (found []Step) {
	for _, step := range steps {
		switch step.Verb {
		case Whenever:
			found = append(found, step)
		case Include:
			found = append(found, watchers(step.Body)...)
		default:
		}
	}
	return found
}
