// Package worker takes a farm's jobs for the devices of one host.
package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"mobagent/internal/farm"
)

const (
	// DefaultDrain fits in the 30 s that container managers allow between asking a process to stop and killing it.
	DefaultDrain = 20 * time.Second
	// farewell is how long a stopping worker waits for the farm to take its last results, and again to let it leave.
	farewell = 4 * time.Second
	// listInterval is how soon a phone that is plugged in is noticed.
	listInterval = time.Second
)

// A Host is the devices at a worker, and the way to run a job on one. It is used from several goroutines.
type Host interface {
	// Serials lists the devices, ready or not.
	Serials(ctx context.Context) ([]string, error)
	// ID is the same on every host that sees the device. It is asked before each job, to be sure that the device is there.
	ID(ctx context.Context, serial string) (string, error)
	Labels(ctx context.Context, serial string) (farm.Labels, error)
	// Run ends soon after ctx. Its outcome is Passed, Failed, or Interrupted if the device was lost.
	Run(ctx context.Context, task Task) farm.Outcome
}

// A Task is a job on its device.
type Task struct {
	Serial string
	Spec   farm.Spec
	// Folder holds the job's files. What the job writes there goes back to the submitter, as does all in Results.
	Folder, Results *os.Root
	// Guard must return nil just before anything is sent to the device.
	Guard func() error
}

// Options configure a worker.
type Options struct {
	Name string
	// Labels are added to each device's own, and then those that DeviceLabels has for its serial.
	Labels       farm.Labels
	DeviceLabels map[string]farm.Labels
	// Lease is how long the worker may act after the farm last heard from it.
	Lease time.Duration
	// Drain is how long running jobs may go on once the worker is told to stop.
	Drain   time.Duration
	Metrics *Metrics
	Log     func(string)
}

var errStopped = errors.New("the worker was stopped during the job")

// A worker lasts for one session.
type worker struct {
	Options
	client  *farm.Client
	host    Host
	store   *store
	session *farm.Session
	lines   *lines
	// working ends when running jobs must stop.
	working context.Context
}

// Run works until ctx ends and the running jobs have had their time. It outlasts any outage of the farm or of adb.
func Run(ctx context.Context, client *farm.Client, host Host, options Options) error {
	store, err := newStore(client)
	if err != nil {
		return err
	}
	defer store.close()
	var reaping sync.WaitGroup
	defer reaping.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	reaping.Go(func() { client.Reap(ctx) })
	for {
		w := &worker{Options: options, client: client, host: host, store: store}
		if w.session, err = client.Join(ctx, options.Name, options.Lease); ctx.Err() != nil && err != nil {
			return nil
		} else if err != nil {
			return err
		}
		if w.work(ctx); ctx.Err() != nil {
			return nil
		}
		w.logf("%v; joining again", context.Cause(w.session.Context()))
	}
}

func (w *worker) work(stop context.Context) {
	w.Metrics.session.Store(w.session)
	taking, stopTaking := context.WithCancel(w.session.Context())
	defer stopTaking()
	defer context.AfterFunc(stop, stopTaking)()
	working, stopWorking := context.WithCancelCause(w.session.Context())
	defer stopWorking(nil)
	w.working, w.lines = working, newLines(taking, w.client)

	var devices sync.WaitGroup
	devices.Go(w.lines.discover)
	w.attend(taking, &devices)

	if stop.Err() != nil {
		w.logf("stopping; running jobs have %s to end", w.Drain)
	}
	defer time.AfterFunc(w.Drain, func() { stopWorking(errStopped) }).Stop()
	defer time.AfterFunc(w.Drain+farewell, w.session.Abandon).Stop()
	devices.Wait()
	leaving, cancel := context.WithTimeout(context.WithoutCancel(stop), farewell)
	defer cancel()
	if err := w.session.Leave(leaving); err != nil {
		w.logf("could not sign off, so the farm will notice only when the lease ends: %v", err)
	}
}

// attend keeps a goroutine for each device that the host lists, until ctx ends.
func (w *worker) attend(ctx context.Context, running *sync.WaitGroup) {
	type attendant struct {
		dismiss context.CancelFunc
		done    chan struct{}
	}
	attendants, complaint := map[string]attendant{}, ""
	for ctx.Err() == nil {
		serials, err := w.host.Serials(ctx)
		if err == nil && len(serials) == 0 {
			err = errors.New("no phone is attached; waiting for one")
		}
		if err == nil {
			complaint = ""
		} else if ctx.Err() == nil && err.Error() != complaint {
			complaint = err.Error()
			w.Log(complaint)
		}
		listed := map[string]bool{}
		for _, serial := range serials {
			if listed[serial] = true; attendants[serial].done == nil {
				present, dismiss := context.WithCancel(ctx)
				done := make(chan struct{})
				attendants[serial] = attendant{dismiss, done}
				running.Go(func() {
					defer close(done)
					defer dismiss()
					(&device{worker: w, serial: serial}).attend(present)
				})
			}
		}
		for serial, a := range attendants {
			select {
			case <-a.done:
				delete(attendants, serial)
			default:
				if !listed[serial] {
					a.dismiss() // a running job goes on, as the cable may be back in a moment
				}
			}
		}
		farm.Pause(ctx, listInterval)
	}
}

func (w *worker) logf(format string, args ...any) { w.Log(fmt.Sprintf(format, args...)) }
