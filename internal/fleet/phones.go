package fleet

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mobagent/executor"
	"mobagent/executor/android"
	"mobagent/executor/android/adb"
)

// All selects every phone that adb lists.
const All = "all"

// A Phone is a device that has yet to be opened, which may fail or take long.
type Phone struct {
	Serial string
	Open   func(context.Context) (executor.Device, error)
}

// ErrSelection is wrapped by the error for a selection that names no phones.
var ErrSelection = errors.New("give `all`, or serials with commas between them")

// Attached returns the phones that a selection names: All, or serials with commas between them. A phone that is
// missing, offline or unauthorised is among them, and says so when it is opened.
func Attached(ctx context.Context, selection string, options func(serial string) android.Options) ([]Phone, error) {
	serials, err := parseSelection(selection)
	if err != nil {
		return nil, err
	}
	entries, err := android.List(ctx, options(""))
	if err != nil {
		return nil, err
	}
	if serials == nil {
		if len(entries) == 0 {
			return nil, fmt.Errorf("%w: %w", executor.ErrUnavailable, android.ErrNoDevice)
		}
		for _, entry := range entries {
			serials = append(serials, entry.Serial)
		}
		slices.Sort(serials)
	}
	var ready []string
	for _, entry := range entries {
		if entry.State == adb.Ready && slices.Contains(serials, entry.Serial) {
			ready = append(ready, entry.Serial)
		}
	}
	var phones []Phone
	for _, serial := range slices.Compact(serials) {
		phones = append(phones, Phone{serial, func(ctx context.Context) (executor.Device, error) { return openOnce(ctx, options(serial), ready) }})
	}
	return phones, nil
}

// parseSelection returns nil for All.
func parseSelection(selection string) (serials []string, err error) {
	if strings.EqualFold(strings.TrimSpace(selection), All) {
		return nil, nil
	}
	for serial := range strings.SplitSeq(selection, ",") {
		if serial = strings.TrimSpace(serial); strings.EqualFold(serial, All) {
			return nil, fmt.Errorf("%w, not both", ErrSelection)
		} else if serial != "" && !slices.Contains(serials, serial) {
			serials = append(serials, serial)
		}
	}
	if serials == nil {
		return nil, ErrSelection
	}
	return serials, nil
}
