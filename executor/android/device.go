// Package android is a phone, tablet or emulator as an executor.Device, reached through the adb server.
// It installs nothing on the device, and uses only the tools that Android ships.
package android

import (
	"cmp"
	"context"
	"io"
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
	// Press is how long an ordinary tap stays down, for games that miss the instant one that zero gives.
	Press time.Duration
	// Reconnect is how long to wait for a device that drops off: 15 s if zero, and not at all if negative.
	Reconnect time.Duration
	// Progress is told when the device drops off and when it is back; nil for silence.
	Progress io.Writer
}

// A Device is one Android device.
type Device struct {
	serial string
	shell  Shell
	link   *link
	press  time.Duration
	dumps  *dumper

	encodings chooser
	header    atomic.Int32 // the size of a raw capture's, once a guess has proved wrong

	// dumpsys has told the display's size truly, or has failed to. It is asked unless it has only failed.
	toldSize, hidSize atomic.Bool
	noSelectAll       atomic.Bool // `input` has no keycombination
	hasADBKeyboard    atomic.Bool
	owed              atomic.Pointer[loan] // a keyboard that could not be put back yet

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
	executor.AppNamer
	executor.AppManager
	executor.Filler
	executor.Lockable
	executor.Describer
	executor.CaptureTimer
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
	d, err := New(ctx, serial, shell)
	if err != nil {
		return nil, err
	}
	d.press = max(options.Press, 0)
	d.link = &link{
		server: server, serial: serial, patience: cmp.Or(options.Reconnect, defaultReconnect),
		progress: cmp.Or(options.Progress, io.Discard), turn: make(chan struct{}, 1),
	}
	return d, nil
}

// New makes a Device of any shell; serial is its name in messages. Such a device does not reconnect.
func New(ctx context.Context, serial string, shell Shell) (*Device, error) {
	d := &Device{serial: serial, shell: shell, dumps: newDumper()}
	var err error
	if d.view.geometry, err = d.survey(ctx); err != nil {
		return nil, err
	}
	return d, nil
}

// Serial is the device's name in adb.
func (d *Device) Serial() string { return d.serial }

// String names the device as the source of a map.
func (d *Device) String() string { return d.serial }

// Close ends a tree dump that is still running, and gives back a keyboard that is still borrowed.
// The adb server stays, as other programs share it.
func (d *Device) Close() error {
	d.dumps.close()
	ctx, cancel := context.WithTimeout(context.Background(), tidyTimeout)
	defer cancel()
	return d.returnKeyboard(ctx)
}

func (o Options) server() (adb.Server, error) {
	if o.Server != "" {
		return adb.Server{Address: o.Server}, nil
	}
	return adb.ServerFromEnv()
}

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
