package worker_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"testing"

	"mobagent/internal/farm"
	"mobagent/internal/farm/farmtest"
	"mobagent/internal/farm/worker"
)

// A bench is devices that several workers can see. A job's goal says what it does: pass, write a report, lose its device, or hold it.
type bench struct {
	mu      sync.Mutex
	ids     map[string]string // by serial
	inUse   map[string]bool
	started []string // each as NAME@SERIAL
	clashes int
	// release ends the jobs that hold their devices.
	release chan struct{}
}

func newBench(serials ...string) *bench {
	b := &bench{ids: map[string]string{}, inUse: map[string]bool{}, release: make(chan struct{})}
	for _, serial := range serials {
		b.ids[serial] = "phone " + serial
	}
	return b
}

func (b *bench) with(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
}

func (b *bench) starts() (started []string) {
	b.with(func() { started = slices.Clone(b.started) })
	return started
}

func (b *bench) Serials(context.Context) (serials []string, _ error) {
	b.with(func() { serials = slices.Collect(maps.Keys(b.ids)) })
	return serials, nil
}

func (b *bench) ID(_ context.Context, serial string) (id string, err error) {
	if b.with(func() { id = b.ids[serial] }); id == "" {
		err = errors.New("not found")
	}
	return id, err
}

func (b *bench) Labels(context.Context, string) (farm.Labels, error) { return farm.Labels{}, nil }

func (b *bench) Run(ctx context.Context, task worker.Task) farm.Outcome {
	id, _ := b.ID(ctx, task.Serial)
	b.with(func() {
		if b.inUse[id] {
			b.clashes++
		}
		b.inUse[id], b.started = true, append(b.started, task.Spec.Name+"@"+task.Serial)
	})
	defer b.with(func() { b.inUse[id] = false })
	switch task.Spec.Goal {
	case "hold":
		select {
		case <-b.release:
		case <-ctx.Done():
			return farm.Outcome{State: farm.Failed, Code: farm.CodeFailed}
		}
	case "lose":
		return farm.Outcome{State: farm.Interrupted, Code: farm.CodeUnavailable}
	case "report":
		if err := task.Results.WriteFile("report.html", make([]byte, 1024), 0o600); err != nil {
			return farm.Outcome{State: farm.Failed, Error: err.Error()}
		}
	}
	return farm.Outcome{State: farm.Passed}
}

// hire starts a worker, and returns the way to stop it.
func hire(t testing.TB, client *farm.Client, host worker.Host, options worker.Options) (stop func()) {
	if options.Lease == 0 {
		options.Lease = farm.DefaultLease
	}
	if options.Metrics == nil {
		options.Metrics = worker.NewMetrics()
	}
	if options.Log == nil {
		options.Log = func(line string) { t.Log(options.Name, line) }
	}
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		if err := worker.Run(ctx, client, host, options); err != nil {
			t.Error(err)
		}
	})
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return stop
}

func job(name, goal string, labels ...string) farm.Job {
	return farm.Job{Spec: farm.Spec{Name: name, Goal: goal}, Selector: labels}
}

func repeatable(job farm.Job) farm.Job {
	job.Repeatable = true
	return job
}

func expect(t *testing.T, job farm.Job, state farm.State, attempts int) {
	t.Helper()
	if job.State != state || len(job.Attempts) != attempts {
		t.Errorf("%s is %s after %+v; want %s after %d attempts", job.Spec.Name, job.State, job.Attempts, state, attempts)
	}
}

func (b *bench) awaitStarts(t *testing.T, count int) {
	t.Helper()
	farmtest.Until(t, "the jobs have started", func() bool { return len(b.starts()) >= count })
}
