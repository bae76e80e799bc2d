package inspector

import (
	"errors"
	"path/filepath"

	"mobagent/flow"
)

// A fault is what `mobagent check` would say of a line. Line is 0 for one in an included flow.
type fault struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (d *draft) faultsOf(text string) []fault {
	faults := []fault{}
	if isBlank(text) {
		return faults
	}
	path := filepath.Join(d.file.folder, d.file.name)
	parsed, err := flow.Parse(path, []byte(text))
	if err == nil {
		parsed.Dir = d.file.folder
		err = parsed.Check(d.values, writesInFolder)
	}
	var add func(error)
	add = func(err error) {
		if joined, is := err.(interface{ Unwrap() []error }); is {
			for _, inner := range joined.Unwrap() {
				add(inner)
			}
		} else if placed, is := errors.AsType[*flow.Error](err); is && placed.Pos.File == path {
			faults = append(faults, fault{placed.Pos.Line, d.redact(placed.Err.Error())})
		} else if err != nil {
			faults = append(faults, fault{Message: d.redact(err.Error())})
		}
	}
	add(err)
	return faults
}
