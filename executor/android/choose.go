package android

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"mobagent/executor/android/adb"
)

// handshakeTime is how long a device that has just been plugged in, or a server just started, needs to shake hands.
const handshakeTime = 3 * time.Second

// ErrNoDevice says that nothing is attached, and what to do about it.
var ErrNoDevice = errors.New("no Android device is attached\n" +
	"  Plug in a phone with USB debugging on, start an emulator, or run `adb connect HOST:PORT`; for a web page, use --url")

// List returns every attached device, ready or not, starting the adb server if need be. It ignores options.Serial.
func List(ctx context.Context, options Options) ([]adb.Entry, error) {
	server, err := options.server()
	if err != nil {
		return nil, unavailable(ctx, err)
	}
	entries, err := server.Devices(ctx)
	if err != nil {
		return nil, unavailable(ctx, err)
	}
	return entries, nil
}

// choose returns the serial of the device to use, once it is ready.
func choose(ctx context.Context, server adb.Server, serial string) (string, error) {
	var entry adb.Entry
	_, err := await(ctx, time.Now().Add(handshakeTime), func() (bool, error) {
		entries, err := server.Devices(ctx)
		if err == nil {
			entry, err = pick(entries, serial)
		}
		return entry.State != "connecting" && entry.State != "authorizing", err
	})
	if err == nil && entry.State != adb.Ready {
		err = stateError(entry)
	}
	return entry.Serial, err
}

// pick never guesses among several devices, even when just one is ready: the user may mean the one that is not.
func pick(entries []adb.Entry, serial string) (adb.Entry, error) {
	if i := slices.IndexFunc(entries, func(e adb.Entry) bool { return e.Serial == serial }); i >= 0 {
		return entries[i], nil
	}
	var names []string
	for _, entry := range entries {
		name := entry.Serial
		if entry.State != adb.Ready {
			name += " (" + entry.State + ")"
		}
		names = append(names, name)
	}
	switch {
	case serial != "" && len(entries) == 0:
		return adb.Entry{}, fmt.Errorf("device %s not found: %w", serial, ErrNoDevice)
	case serial != "":
		return adb.Entry{}, fmt.Errorf("device %s not found\n  Attached: %s", serial, strings.Join(names, ", "))
	case len(entries) == 0:
		return adb.Entry{}, ErrNoDevice
	case len(entries) > 1:
		return adb.Entry{}, fmt.Errorf("more than one device is attached: %s\n  Name one with --device or ANDROID_SERIAL", strings.Join(names, ", "))
	}
	return entries[0], nil
}
