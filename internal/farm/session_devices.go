package farm

import (
	"context"
	"slices"
	"strings"
)

// change edits the list of devices, and returns a channel that is closed once that is stored.
func (s *Session) change(edit func([]Device) []Device) <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.record.Devices = edit(s.record.Devices)
	return s.stored
}

// await hurries a change to the farm. Those that come together share one write.
func (s *Session) await(stored <-chan struct{}) error {
	select {
	case s.hurry <- struct{}{}:
	default:
	}
	select {
	case <-stored:
		return nil
	case <-s.alive.Done():
		return context.Cause(s.alive)
	}
}

// Show adds a device to the worker's record, or replaces the one with its serial.
func (s *Session) Show(device Device) error {
	return s.await(s.change(func(devices []Device) []Device {
		devices = append(without(devices, device.Serial), device)
		slices.SortFunc(devices, func(a, b Device) int { return strings.Compare(a.Serial, b.Serial) })
		return devices
	}))
}

// Hide takes an idle device off the worker's record.
func (s *Session) Hide(serial string) error {
	return s.await(s.change(func(devices []Device) []Device { return without(devices, serial) }))
}

func without(devices []Device, serial string) []Device {
	return slices.DeleteFunc(devices, func(d Device) bool { return d.Serial == serial })
}

func (s *Session) noteJob(serial, id string) <-chan struct{} {
	return s.change(func(devices []Device) []Device {
		devices[slices.IndexFunc(devices, func(d Device) bool { return d.Serial == serial })].Job = id
		return devices
	})
}

func (s *Session) setJob(serial, id string) error { return s.await(s.noteJob(serial, id)) }

// clearJob can wait for the next write: a job that has ended is left alone by whoever finds it named.
func (s *Session) clearJob(serial string) { s.noteJob(serial, "") }
