package fleet

import (
	"context"
	"errors"
	"fmt"

	"mobagent/executor"
	"mobagent/internal/runfolder"
	"mobagent/internal/suite"
)

// A Member is one phone's part in a run.
type Member struct {
	Serial string
	Info   executor.Info
	// Err is why it could not take part, or dropped out. Reason is its text, without secrets.
	Err    error
	Reason string
	// Warning is why frames are missing from its record.
	Warning error
	Usage   Usage

	unsaved error
}

var errNotNeeded = errors.New("it had not answered by the time the others were done")

// A worker takes tasks through one phone.
type worker struct {
	*run
	*Member
	index   int
	board   *board
	seat    *Seat
	options suite.Options
	// attempts is how many its folder holds.
	attempts int
}

func (w *worker) work(ctx context.Context, phone Phone, jobs []suite.Job) {
	if w.Err = w.serve(ctx, phone, jobs); ctx.Err() != nil {
		w.Err = nil
	} else if w.Err != nil {
		w.Reason = w.redact(w.Err.Error())
	}
	w.Usage = w.seat.Usage()
	w.note(func(p *runfolder.Phone) { p.QueuedMS, p.Error = w.Usage.Queued.Milliseconds(), w.Reason })
	if w.Err != nil && (w.Shard || !errors.Is(w.Err, suite.ErrRefused)) {
		w.tell(w.Reason)
	}
	if !w.Shard && errors.Is(w.Err, ErrTwin) {
		w.board.tasks = nil // its twin runs them
	} else if !w.Shard {
		w.giveUp(ctx, w.board, w.Serial, w.Err)
	}
}

// serve returns what kept the phone from taking more tasks.
func (w *worker) serve(ctx context.Context, phone Phone, jobs []suite.Job) (err error) {
	device, err := w.open(phone)
	if err != nil {
		return err
	}
	defer device.Close() // the results stand either way
	runner, err := suite.Start(ctx, device, w.options, jobs...)
	if err != nil {
		return err
	}
	w.note(func(p *runfolder.Phone) { p.Info, p.Recorded = w.Info, true })
	for err == nil {
		t := w.board.take()
		if t == nil {
			break
		}
		err = w.do(ctx, runner, t)
	}
	outcome, unsaved := runner.Close(ctx)
	w.Warning, w.unsaved = outcome.Warning, unsaved
	return err
}

// open gives up once the others have done all the tasks. A phone has to answer a capture before it may keep one from them.
func (w *worker) open(phone Phone) (executor.Device, error) {
	ctx := w.board.wanted
	device, err := phone.Open(ctx)
	if err == nil && w.Shard {
		// A screen that is off or hidden has answered too, and a flow may well start by waking or leaving it.
		if _, blind := device.Capture(ctx); blind != nil && !dormant(blind) && !errors.Is(blind, executor.ErrSecure) {
			err = errors.Join(blind, device.Close())
		}
	}
	if errors.Is(err, context.Canceled) {
		return nil, errNotNeeded
	}
	if describer, tells := device.(executor.Describer); tells && err == nil {
		w.Info, _ = describer.Describe(ctx) // the overview does without
	}
	return device, err
}

// do runs a task, and returns an error if the phone is to take no more.
func (w *worker) do(ctx context.Context, runner *suite.Runner, t *task) error {
	done := runner.Do(ctx, t.job, t.Attempts...)
	done.Device = w.Serial
	w.attempts += len(done.Attempts) - len(t.Attempts)
	// A locked phone would fail one flow after another, all of which the others could pass.
	lost := w.Shard && ctx.Err() == nil && (errors.Is(done.Err, executor.ErrUnavailable) || dormant(done.Err))
	if lost && !done.Began && len(done.Attempts) == len(t.Attempts)+1 {
		w.tell(done.Name + " had not begun, and is left to another phone")
		w.board.handBack(t)
		return done.Err
	}
	t.Case = done
	w.note(func(p *runfolder.Phone) { t.link = p.Attempt(w.attempts - 1) })
	if lost && done.MayRetry(w.options.Retries) {
		w.tell(fmt.Sprintf("%s was cut short, and is left to another phone for attempt %d", done.Name, len(done.Attempts)+1))
		w.board.handBack(t)
		return done.Err
	}
	w.end(t)
	if w.board.finish(); lost || done.Broken {
		return done.Err
	}
	return nil
}

func dormant(err error) bool {
	return errors.Is(err, executor.ErrLocked) || errors.Is(err, executor.ErrAsleep)
}

func (w *worker) note(change func(*runfolder.Phone)) {
	w.overview.Update(func(s *runfolder.Summary) { change(&s.Devices[w.index]) })
}

func (w *worker) tell(news string) {
	if w.Notify != nil {
		w.Notify(w.Serial, news)
	}
}
