// Package android is a phone, tablet or emulator as an executor.Device, reached through the adb server.
// It installs nothing on the device, and uses only the tools that Android ships.
package android

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"mobagent/executor"
	"mobagent/executor/android/adb"
)

// A Shell runs commands on one device, several at once. It is all that a Device needs of adb.
type Shell interface {
	Run(ctx context.Context, command adb.Command) (adb.Result, error)
}

// Options says which device to open. The zero value opens the only one, as the adb command would.
type Options struct {
	// Serial names the device; ANDROID_SERIAL if empty.
	Serial string
	// Server is the adb server's host and port; from adb's environment variables if empty.
	Server string
}

// A Device is one Android device.
type Device struct {
	serial string
	shell  Shell
	dumps  *dumper

	usePNG      atomic.Bool // raw frames come in a format that we cannot read
	noSelectAll atomic.Bool // `input` has no keycombination

	mu          sync.Mutex
	view        view
	lastInput   time.Time // when the latest gesture ended
	focusSource int       // the index of the focusSources that answered last
	fields      fieldMemory
}

var _ interface {
	executor.Device
	executor.Launcher
	executor.Foreground
	executor.SoftKeyboard
} = (*Device)(nil)

// Open connects to a device, starting the adb server if need be. Its errors wrap executor.ErrUnavailable.
func Open(ctx context.Context, options Options) (*Device, error) {
	server, err := options.server()
	if err != nil {
		return nil, unavailable(ctx, err)
	}
	serial, err := choose(ctx, server, cmp.Or(options.Serial, os.Getenv("ANDROID_SERIAL")))
	if err != nil {
		return nil, unavailable(ctx, err)
	}
	shell, err := server.Shell(ctx, serial)
	if err != nil {
		return nil, linkError(ctx, serial, err)
	}
	return New(ctx, serial, shell)
}

// New makes a Device of any shell; serial is its name in messages.
func New(ctx context.Context, serial string, shell Shell) (*Device, error) {
	d := &Device{serial: serial, shell: shell, dumps: newDumper()}
	var err error
	if d.view, err = d.survey(ctx); err != nil {
		return nil, err
	}
	return d, nil
}

// Serial is the device's name in adb.
func (d *Device) Serial() string { return d.serial }

// String names the device as the source of a map.
func (d *Device) String() string { return d.serial }

// Close ends a tree dump that is still running. The adb server stays, as other programs share it.
func (d *Device) Close() error {
	d.dumps.close()
	return nil
}

func (o Options) server() (adb.Server, error) {
	if o.Server != "" {
		return adb.Server{Address: o.Server}, nil
	}
	return adb.ServerFromEnv()
}

// run runs a command, and returns an error only when the device is out of reach.
func (d *Device) run(ctx context.Context, command adb.Command) (output, error) {
	result, err := d.shell.Run(ctx, command)
	if err != nil {
		return output{}, linkError(ctx, d.serial, err)
	}
	return output{result}, nil
}

// runf runs a formatted line. Any part of it that is not a constant or a number must have been through adb.Quote.
func (d *Device) runf(ctx context.Context, format string, args ...any) (output, error) {
	return d.run(ctx, adb.Command{Line: fmt.Sprintf(format, args...)})
}

// do runs a line whose output matters only if it fails; doing starts the error.
func (d *Device) do(ctx context.Context, doing, line string) error {
	out, err := d.run(ctx, adb.Command{Line: line, Timeout: actionTimeout})
	if err != nil {
		return err
	}
	return out.check(doing)
}

// actionTimeout is long enough for the cold start of a large game, which `am start -W` waits for.
const actionTimeout = 45 * time.Second

// pause waits, unless ctx ends first.
func pause(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// pollInterval keeps a wait from flooding a fast link, and is short beside a round trip to a real phone.
const pollInterval = 50 * time.Millisecond

// await asks until the answer is yes or the deadline has passed, at least once, and returns the last answer.
func await(ctx context.Context, deadline time.Time, ask func() (bool, error)) (bool, error) {
	for {
		last := time.Now().After(deadline)
		if yes, err := ask(); yes || last || err != nil {
			return yes, err
		}
		if err := pause(ctx, pollInterval); err != nil {
			return false, err
		}
	}
}
