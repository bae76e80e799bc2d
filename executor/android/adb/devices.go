package adb

import (
	"context"
	"iter"
	"regexp"
	"strings"
)

// Ready is the state of a device that takes commands.
const Ready = "device"

// An Entry is a device as the server lists it.
type Entry struct {
	Serial string `json:"serial"`
	// State is Ready, or a word such as "offline" and "unauthorized", or "no permissions".
	State   string `json:"state"`
	Model   string `json:"model,omitempty"`
	Product string `json:"product,omitempty"`
}

// Devices lists the attached devices, in whatever state.
func (s Server) Devices(ctx context.Context) ([]Entry, error) {
	listing, err := s.ask(ctx, "host:devices-l")
	if err != nil {
		return nil, err
	}
	return parseDevices(listing), nil
}

// Track yields the attached devices at once, and again at each change, until ctx ends or the server goes away.
// Entries have only a serial and a state. It starts no server.
func (s Server) Track(ctx context.Context) iter.Seq2[[]Entry, error] {
	return func(yield func([]Entry, error) bool) {
		c, err := dial(ctx, s.Address)
		if err == nil {
			defer c.Close()
			err = call(c, "host:track-devices")
			c.patience, c.stall = forever, forever
		}
		for err == nil {
			var listing string
			if listing, err = readString(c); err == nil && !yield(parseDevices(listing), nil) {
				return
			}
		}
		yield(nil, err)
	}
}

// entryLine ends the serial at a known state, as a serial can hold spaces: "(no serial number)".
var entryLine = regexp.MustCompile(`^(.+?)\s+(no permissions|device|offline|unauthorized|authorizing|connecting|` +
	`recovery|sideload|rescue|bootloader|host|detached|unknown)\b(?:$|[^:])(.*)`)

func parseDevices(listing string) []Entry {
	var entries []Entry
	for line := range strings.Lines(listing) {
		match := entryLine.FindStringSubmatch(strings.TrimSpace(line))
		if match == nil {
			// A device in a state of the future still counts, or another might be taken for the only one.
			if fields := strings.Fields(line); len(fields) > 1 {
				entries = append(entries, Entry{Serial: fields[0], State: fields[1]})
			}
			continue
		}
		entry := Entry{Serial: match[1], State: match[2]}
		for field := range strings.FieldsSeq(match[3]) {
			switch name, value, _ := strings.Cut(field, ":"); name {
			case "model":
				entry.Model = value
			case "product":
				entry.Product = value
			}
		}
		entries = append(entries, entry)
	}
	return entries
}
