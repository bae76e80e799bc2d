package android

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"mobagent/executor"
	"mobagent/executor/android/adb"
)

const (
	// actionTimeout is long enough for the cold start of a large game, which `am start -W` waits for.
	actionTimeout = 45 * time.Second
	// attempts allows for a request that breaks with the link, and for one more that the server has not yet noticed it for.
	attempts = 3
)

// run runs a command that does no harm when it is repeated, and returns an error only when the device is out of reach.
func (d *Device) run(ctx context.Context, command adb.Command) (out output, err error) {
	err = d.send(ctx, "", func() (err error) {
		out.Result, err = d.shell.Run(ctx, command)
		return err
	})
	return out, err
}

// runf runs a formatted line. Any part of it that is not a constant or a number must have been through adb.Quote.
func (d *Device) runf(ctx context.Context, format string, args ...any) (output, error) {
	return d.run(ctx, adb.Command{Line: fmt.Sprintf(format, args...)})
}

// runAll runs lines side by side, and returns their outputs in order.
func (d *Device) runAll(ctx context.Context, lines ...string) ([]output, error) {
	outs := make([]output, len(lines))
	var group errgroup.Group
	for i, line := range lines {
		group.Go(func() (err error) {
			outs[i], err = d.run(ctx, adb.Command{Line: line})
			return err
		})
	}
	return outs, group.Wait()
}

// set runs a line that puts a setting to a value; doing starts the error.
func (d *Device) set(ctx context.Context, doing, line string) error {
	out, err := d.run(ctx, adb.Command{Line: line})
	if err != nil {
		return err
	}
	return out.check(doing)
}

// act runs a command at most once. Just before it is sent, veto can stop it; it may be nil.
func (d *Device) act(ctx context.Context, doing string, command adb.Command, veto func() error) (out output, err error) {
	defer d.noteInput()
	err = d.send(ctx, doing, func() (err error) {
		if veto != nil {
			err = veto()
		}
		if err == nil {
			out.Result, err = d.shell.Run(ctx, command)
		}
		return err
	})
	return out, err
}

// do is act for a line whose output matters only if it fails.
func (d *Device) do(ctx context.Context, doing, line string) error {
	out, err := d.act(ctx, doing, adb.Command{Line: line, Timeout: actionTimeout}, nil)
	if err != nil {
		return err
	}
	return out.check(doing)
}

// send makes a request, and makes it again once a link that broke is back. A request that names an action is
// made again only if it surely never left.
func (d *Device) send(ctx context.Context, action string, request func() error) error {
	for attempt := 1; ; attempt++ {
		err := request()
		_, ofFile := errors.AsType[adb.FileError](err)
		switch {
		case err == nil:
			d.link.answered()
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case ofFile, errors.Is(err, adb.ErrBadLine), errors.Is(err, executor.ErrStaleFrame):
			return err
		}
		away := linkError(ctx, d.serial, err)
		if !errors.Is(err, adb.ErrSilent) && !errors.Is(err, adb.ErrTooMuch) {
			away = d.link.restore(ctx, away)
		}
		switch {
		case action != "" && !errors.Is(err, adb.ErrNotSent):
			return uncertain(ctx, action, away)
		case away != nil:
			return unavailable(ctx, away)
		case attempt == attempts:
			return linkError(ctx, d.serial, err)
		}
	}
}

// uncertain is the error of an action that got no answer; away is why the device is still out of reach, if it is.
func uncertain(ctx context.Context, action string, away error) error {
	if away != nil {
		return unavailable(ctx, fmt.Errorf("no answer came to %s: %w\n  %w", action, executor.ErrUncertain, away))
	}
	return fmt.Errorf("the link broke during %s: %w\n  The device is connected again", action, executor.ErrUncertain)
}
