package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mobagent/executor/android"
	"mobagent/executor/android/adb"
	"mobagent/executor/browser"
	"mobagent/flow"
	"mobagent/screen"
)

// browserName is the one browser's name among the phones' serials.
const browserName = "browser"

const blankPage = "about:blank"

const deviceHint = `For a web page, give its URL as "device"`

var errNoDevice = errors.New("no device is attached. Ask the user to plug in an Android phone with USB debugging on, or to start an emulator. " + deviceHint)

func (s *server) listDevices(ctx context.Context, c *call) error {
	inUse := func(name string) string {
		if s.current != nil && s.current.name == name {
			return " (in use)"
		}
		return ""
	}
	entries, err := s.attached(ctx)
	for _, entry := range entries {
		line := fmt.Sprintf("%s: Android phone %q%s", entry.Serial, entry.Model, inUse(entry.Serial))
		if remedy := android.Remedy(entry.State); remedy != "" {
			line += ", " + entry.State + ". " + remedy
		}
		c.say(line)
	}
	if page := s.seats[browserName]; page != nil {
		c.say(fmt.Sprintf("%s: opened at %.200q%s", browserName, s.redact(browser.WithoutPassword(page.chosen)), inUse(browserName)))
	}
	switch {
	case err != nil:
		c.say("Phones cannot be listed: "+err.Error(), deviceHint)
	case len(c.lines) == 0:
		c.say(errNoDevice.Error())
	case s.seats[browserName] == nil:
		c.say(deviceHint)
	}
	return nil
}

func (s *server) attached(ctx context.Context) ([]adb.Entry, error) {
	return android.List(ctx, s.options.Phone("", &s.notices))
}

// seatFor is seat for a call with steps. One that begins with `open` gets a browser if there is no phone.
func (s *server) seatFor(ctx context.Context, name string, steps []flow.Step) (*seat, error) {
	place, err := s.seat(ctx, name)
	if err == nil || name != "" || s.current != nil || s.options.Serial != "" || len(steps) == 0 || steps[0].Verb != flow.Open {
		return place, err
	}
	if entries, _ := s.attached(ctx); len(entries) > 0 && s.options.URL == "" {
		return nil, err
	}
	s.current, err = s.page(ctx, blankPage)
	return s.current, err
}

// seat returns the device that a call names, and makes it the one in use.
func (s *server) seat(ctx context.Context, name string) (place *seat, err error) {
	name = strings.TrimSpace(name)
	switch {
	case name == "" && s.current != nil:
		place = s.current
	case s.seats[name] != nil:
		place = s.seats[name]
	case name == "" && s.options.URL != "", name == browserName:
		place, err = s.page(ctx, cmp.Or(s.options.URL, blankPage))
	case name == "":
		place, err = s.phone(ctx, s.options.Serial)
	default:
		place, err = s.named(ctx, name)
	}
	if err == nil && place.lost {
		place, err = s.restart(ctx, place)
	}
	if err != nil {
		return nil, err
	}
	s.current = place
	return place, nil
}

// named asks adb before it takes a name for a host, since a serial can look like one: 192.168.1.7:5555.
func (s *server) named(ctx context.Context, name string) (*seat, error) {
	address, notAnAddress := browser.ResolveURL(name)
	if !strings.Contains(name, "://") && !strings.HasPrefix(address, "file:") {
		entries, _ := s.attached(ctx) // without adb, there are only pages
		attached := slices.ContainsFunc(entries, func(e adb.Entry) bool { return e.Serial == name })
		if attached || notAnAddress != nil && !strings.ContainsAny(name, `/\.`) {
			return s.phone(ctx, name)
		}
	}
	if notAnAddress != nil {
		return nil, notAnAddress
	}
	if err := s.policy.address(address); err != nil {
		return nil, err
	}
	if s.call.readOnly && !s.familiar(ctx, address) {
		return nil, fmt.Errorf("only act opens another site: give it the step `open %s`, with \"device\": %q", screen.QuoteIfNeeded(address), browserName)
	}
	return s.page(ctx, address)
}

func (s *server) phone(ctx context.Context, serial string) (*seat, error) {
	phone, err := android.Open(ctx, s.options.Phone(serial, &s.notices))
	if errors.Is(err, android.ErrNoDevice) && serial == "" {
		return nil, errNoDevice
	} else if err != nil {
		return nil, fmt.Errorf("%w\n  Here, give a serial from list_devices as \"device\". %s", err, deviceHint)
	}
	return s.newSeat(ctx, phone.Serial(), phone)
}
