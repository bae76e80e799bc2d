package android

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"mobagent/executor"
	"mobagent/executor/android/adb"
)

const (
	// captureTimeout is five times the slowest reported capture, a PNG.
	captureTimeout = 10 * time.Second
	// captureStall is the silence after which a transfer has died: by then the picture is made and only has to be sent.
	captureStall = 4 * time.Second
)

// A shot is one capture that came through.
type shot struct {
	picture
	taken   time.Time
	cost    executor.CaptureCost
	outages int64 // the link's count when it was taken
}

// grab captures a view's display in the encoding that is due, or else in any that works.
func (d *Device) grab(ctx context.Context, v view) (shot, error) {
	var failed []encoding
	var failure error
	for _, how := range d.encodings.order() {
		expected := 0
		if how == asRaw && !d.encodings.tried(asRaw) {
			expected = 4 * v.expectedFrame().X * v.expectedFrame().Y
		}
		taken, err := d.screencap(ctx, v, how, expected)
		switch {
		case err == nil:
			// Only now is it known that the others failed by their own fault.
			for _, other := range failed {
				d.encodings.failed(other)
			}
			d.encodings.timed(how, taken.cost)
			return taken, nil
		case errors.Is(err, errSlowLink):
			d.encodings.timed(how, taken.cost)
		case errors.Is(err, adb.ErrSilent):
			d.encodings.failed(how)
			return shot{}, err
		case errors.Is(err, executor.ErrUnavailable), ctx.Err() != nil, errors.Is(err, errRefused) && d.encodings.tried(how):
			return shot{}, err
		default:
			failed = append(failed, how)
		}
		if errors.Is(err, errRefused) {
			failure = err
		}
		failure = cmp.Or(failure, err)
	}
	return shot{}, failure
}

// screencap captures in one encoding. Given an expected size, it gives up a transfer that is too slow.
func (d *Device) screencap(ctx context.Context, v view, how encoding, expected int) (shot, error) {
	taken, err := d.screencapOnce(ctx, v, how, expected)
	if header, is := errors.AsType[headerError](err); is {
		d.header.Store(int32(header))
		return d.screencapOnce(ctx, v, how, expected)
	}
	return taken, err
}

func (d *Device) screencapOnce(ctx context.Context, v view, how encoding, expected int) (shot, error) {
	command := adb.Command{Line: "screencap", Binary: true, Timeout: captureTimeout, Stall: captureStall}
	if v.display.panel != "" {
		command.Line += " -d " + v.display.panel
	}
	command.Line += map[encoding]string{asGzip: " 2>/dev/null | gzip -1", asPNG: " -p"}[how]

	var taken shot
	var result adb.Result
	var unreadable error
	err := d.send(ctx, "", func() (err error) {
		taken = shot{taken: time.Now(), outages: d.link.outageCount()}
		m := meter{began: taken.taken, expected: expected}
		command.Read = func(stdout io.Reader) {
			m.source = stdout
			if taken.picture, unreadable = decode(&m, how, int(d.header.Load()), v.latest.picture); m.gaveUp {
				unreadable = errSlowLink
			}
		}
		if result, err = d.shell.Run(ctx, command); err == nil && m.source == nil {
			command.Read(bytes.NewReader(result.Stdout))
		}
		taken.cost = m.finish()
		taken.cost.Encoding = how.String()
		return err
	})
	if unreadable != nil && len(result.Stderr) > 0 {
		unreadable = fmt.Errorf("%w: %.200q", unreadable, bytes.TrimSpace(result.Stderr))
	}
	return taken, cmp.Or(err, unreadable)
}

// A Trial is one capture in one encoding.
type Trial struct {
	executor.CaptureCost
	Err error
}

// TryEncodings captures the screen once in each encoding.
func (d *Device) TryEncodings(ctx context.Context) []Trial {
	v := d.latestView()
	v.latest.picture = picture{} // so that each pays for its decoding
	var trials []Trial
	for how := range encodingCount {
		taken, err := d.screencap(ctx, v, how, 0)
		taken.cost.Encoding = how.String()
		trials = append(trials, Trial{taken.cost, err})
	}
	return trials
}
