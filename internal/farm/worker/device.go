package worker

import (
	"context"
	"errors"
	"maps"
	"strings"
	"time"

	"mobagent/internal/farm"
)

const (
	// troubleInterval is how often a device that is out of service is tried again.
	troubleInterval = time.Second
	// A device that is lost during a job rests, twice as long each time in a row, or else it would fail the whole queue.
	firstRest, longestRest = 5 * time.Second, 5 * time.Minute
	// checkInterval is how soon an idle device is seen to be offline.
	checkInterval = 10 * time.Second
)

// The states of a device in the metrics.
const (
	idle        = "idle"
	busy        = "busy"
	standby     = "standby"
	unavailable = "unavailable"
)

var (
	errReplaced = errors.New("it has restarted, or is another phone")
	errLost     = errors.New("resting, as its last job could not be carried out")
)

// A device is one serial of the host.
type device struct {
	*worker
	serial string
	shown  farm.Device
	state  string
	rest   time.Duration
}

// attend serves the device whenever it can be served, until ctx ends.
func (d *device) attend(ctx context.Context) {
	for ctx.Err() == nil {
		err, pause, state := d.serve(ctx), troubleInterval, unavailable
		if ctx.Err() != nil {
			break
		}
		if _, held := errors.AsType[*farm.HeldError](err); held {
			state = standby
		} else if errors.Is(err, errLost) {
			d.rest = min(max(2*d.rest, firstRest), longestRest)
			pause = d.rest
		}
		d.enter(state)
		trouble, _, _ := strings.Cut(err.Error(), "\n")
		if trouble != d.shown.Trouble {
			d.logf("%s: %v", d.serial, err)
			d.shown.Serial, d.shown.Trouble = d.serial, trouble
			_ = d.session.Show(d.shown) // it fails only with the session, and so with ctx
		}
		farm.Pause(ctx, pause)
	}
	d.enter("")
	_ = d.session.Hide(d.serial) // likewise
}

func (d *device) enter(state string) {
	d.Metrics.move(d.state, state)
	d.state = state
}

// serve takes jobs until something keeps it from that.
func (d *device) serve(ctx context.Context) error {
	if err := d.identify(ctx); err != nil {
		return err
	}
	if err := d.session.Hold(d.shown); err != nil {
		return err
	}
	defer func() { _ = d.session.Release(d.shown) }() // or else the lock ends with the session
	d.shown.Trouble = ""
	if err := d.session.Show(d.shown); err != nil {
		return err
	}
	d.logf("%s: ready, with %s", d.serial, d.shown.Labels)
	for seat := (&seat{labels: d.shown.Labels}); ; {
		d.enter(idle)
		ticket := d.lines.next(ctx, seat, checkInterval)
		if err := d.check(ctx); err != nil {
			if ticket != nil {
				ticket.HandBack()
			}
			return err
		} else if ticket == nil {
			continue
		}
		job, err := d.session.Claim(ticket, d.serial)
		if err != nil {
			d.logf("%s: %v", d.serial, err)
		} else if job == nil {
			continue
		} else if lost := d.do(*job); lost {
			return errLost
		}
		d.rest = 0
	}
}

func (d *device) identify(ctx context.Context) error {
	id, err := d.host.ID(ctx, d.serial)
	if err != nil || id == d.shown.ID && d.state == standby {
		return err
	}
	labels, err := d.host.Labels(ctx, d.serial)
	if err != nil {
		return err
	}
	maps.Copy(labels, d.Labels)
	maps.Copy(labels, d.DeviceLabels[d.serial])
	labels[farm.SerialLabel], labels[farm.WorkerLabel] = d.serial, d.Name
	d.shown.Serial, d.shown.ID, d.shown.Labels = d.serial, id, labels
	return nil
}

func (d *device) check(ctx context.Context) error {
	id, err := d.host.ID(ctx, d.serial)
	if err == nil && id != d.shown.ID {
		return errReplaced
	}
	return errors.Join(err, ctx.Err())
}
