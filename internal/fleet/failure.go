package fleet

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// mostNamed phones fit on the line of an error.
const mostNamed = 4

// failure joins the errors of the cases and the records. One that several phones share is told once.
func (o *Outcome) failure() error {
	var errs []error
	serials := map[string][]string{}
	add := func(serial string, err error) {
		if err == nil {
			return
		}
		known, seen := serials[err.Error()]
		if !seen {
			errs = append(errs, err)
		}
		if serial != "" && !slices.Contains(known, serial) {
			known = append(known, serial)
		}
		serials[err.Error()] = known
	}
	for _, c := range o.Cases {
		add(c.Device, c.Err)
	}
	for _, m := range o.Members {
		add(m.Serial, m.unsaved)
	}
	for i, err := range errs {
		if on := serials[err.Error()]; len(on) > mostNamed {
			errs[i] = fmt.Errorf("%s and %d more: %w", on[0], len(on)-1, err)
		} else if len(on) > 0 {
			errs[i] = fmt.Errorf("%s: %w", strings.Join(on, ", "), err)
		}
	}
	return errors.Join(errs...)
}
