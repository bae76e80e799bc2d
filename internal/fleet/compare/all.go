package compare

import (
	"context"
	"errors"
	"slices"
	"sync"

	"mobagent/internal/fleet"
)

// MeasureAll measures phones at once, as a run would drive them. Done gets each phone's figures as they are ready,
// from several goroutines. A phone that is among them under another serial too is measured once.
func MeasureAll(ctx context.Context, scheduler *fleet.Scheduler, phones []fleet.Phone, options Options, done func(Device)) []Device {
	devices := make([]Device, len(phones))
	var measuring sync.WaitGroup
	for i, phone := range phones {
		measuring.Go(func() {
			if opened, err := phone.Open(ctx); err != nil {
				devices[i] = Unreachable(phone.Serial, err)
			} else {
				devices[i] = Measure(ctx, phone.Serial, opened, scheduler.Seat(), options)
				_ = opened.Close() // the figures stand either way
			}
			done(devices[i])
		})
	}
	measuring.Wait()
	return slices.DeleteFunc(devices, func(d Device) bool { return errors.Is(d.Err, fleet.ErrTwin) })
}
