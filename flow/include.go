package flow

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxIncludes stops flows that each include the next one twice, long before they fill the memory.
const maxIncludes = 1000

// An includer gives each `include` the steps of its file.
type includer struct {
	flow                 *Flow
	chain                []source // the files being read, the outermost first
	count, bytes, walked int
}

type source struct {
	name string
	info os.FileInfo
}

func (f *Flow) loadIncludes() error {
	in := includer{flow: f}
	if info, err := os.Stat(f.Name); err == nil {
		in.chain = []source{{f.Name, info}}
	}
	return in.steps(f.Steps, 0)
}

func (in *includer) steps(steps []Step, depth int) error {
	for i := range steps {
		step := &steps[i]
		var err error
		switch in.walked++; {
		case depth > MaxDepth:
			err = errTooDeep
		case in.walked > MaxSteps:
			err = errTooLong
		case step.Verb == Include && step.Body == nil:
			err = in.load(step, depth)
		default:
			if err = in.steps(step.Body, depth+1); err == nil {
				err = in.steps(step.Else, depth+1)
			}
		}
		if _, placed := errors.AsType[*Error](err); placed {
			return err
		} else if err != nil {
			return &Error{step.Pos, err}
		}
	}
	return nil
}

func (in *includer) load(step *Step, depth int) error {
	name := within(step.Dir, step.File)
	if err := in.flow.Allows(Step{File: name}); err != nil {
		return err
	}
	path := in.flow.Path(name)
	info, err := os.Stat(path)
	if err != nil {
		return unreadable(step.File, err)
	}
	if first := slices.IndexFunc(in.chain, func(s source) bool { return os.SameFile(s.info, info) }); first >= 0 {
		var names []string
		for _, s := range in.chain[first:] {
			names = append(names, s.name)
		}
		return fmt.Errorf("the includes form a cycle: %s → %s", strings.Join(names, " → "), path)
	}
	text, err := readSource(path)
	if err != nil {
		return unreadable(step.File, err)
	}
	if in.count, in.bytes = in.count+1, in.bytes+len(text); in.count > maxIncludes || in.bytes > MaxBytes {
		return fmt.Errorf("a flow can include at most %d files and %d MB, counting each `include`; use `repeat`", maxIncludes, MaxBytes>>20)
	}
	included, err := Parse(path, text)
	if err != nil {
		return err
	}
	for inner := range Walk(included.Steps) {
		inner.Dir = filepath.Dir(name)
	}
	in.chain = append(in.chain, source{path, info})
	err = in.steps(included.Steps, depth+1)
	if in.chain = in.chain[:len(in.chain)-1]; err == nil {
		step.Body = included.Steps
	}
	return err
}
