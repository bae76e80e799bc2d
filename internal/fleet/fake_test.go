package fleet

import (
	"context"
	"fmt"
	"image"
	"sync"
	"sync/atomic"
	"testing"

	"mobagent/executor"
	"mobagent/flow"
	"mobagent/internal/suite"
	"mobagent/perception"
	"mobagent/screen"
)

var errGone = fmt.Errorf("%w: the cable is out", executor.ErrUnavailable)

var sharedScheduler = sync.OnceValues(func() (*Scheduler, error) { return NewScheduler(context.Background(), perception.Options{}, 4) })

func scheduler(t *testing.T) *Scheduler {
	s, err := sharedScheduler()
	if err != nil {
		t.Fatal(err, "; `make test` sets up the models")
	}
	return s
}

// A fake is a phone whose whole screen changes at each key. Its hooks may be nil.
type fake struct {
	executor.Device
	serial                  string
	opening, shown, pressed func(context.Context, *fake) error
	captures, keys, closed  atomic.Int32
}

func (f *fake) call(ctx context.Context, hook func(context.Context, *fake) error) error {
	if hook == nil {
		return ctx.Err()
	}
	return hook(ctx, f)
}

func (f *fake) Capture(ctx context.Context) (*screen.Frame, error) {
	f.captures.Add(1)
	picture := image.NewGray(image.Rect(0, 0, 64, 64))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(100 * f.keys.Load())
	}
	return screen.NewFrame(picture), f.call(ctx, f.shown)
}

func (f *fake) Press(ctx context.Context, _ screen.Key) error {
	f.keys.Add(1)
	return f.call(ctx, f.pressed)
}

func (f *fake) Close() error {
	f.closed.Add(1)
	return nil
}

func phonesOf(fakes ...*fake) (phones []Phone) {
	for _, f := range fakes {
		phones = append(phones, Phone{f.serial, func(ctx context.Context) (executor.Device, error) { return f, f.call(ctx, f.opening) }})
	}
	return phones
}

func failing(err error) func(context.Context, *fake) error {
	return func(context.Context, *fake) error { return err }
}

// awaiting waits for a channel to close.
func awaiting(done <-chan struct{}) func(context.Context, *fake) error {
	return func(ctx context.Context, _ *fake) error {
		select {
		case <-done:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func parse(t *testing.T, name, source string) *flow.Flow {
	t.Helper()
	steps, err := flow.Parse(name, []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

// jobsOf names flows 0, 1 and so on.
func jobsOf(t *testing.T, sources ...string) (jobs []suite.Job) {
	for i, source := range sources {
		jobs = append(jobs, suite.FlowJob(parse(t, fmt.Sprint(i), source)))
	}
	return jobs
}
