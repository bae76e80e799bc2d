package benchmarks

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"mobagent/benchmarks/screens"
	"mobagent/perception"
	"mobagent/screen"
	"mobagent/verifier"
)

// ErrBadImage is wrapped by the error for a file that cannot be read as an image.
var ErrBadImage = errors.New("cannot measure")

// Options say what to measure and how often.
type Options struct {
	// Runs is the number of timed runs of each stage on each screen, after Warmup runs that do not count.
	Runs, Warmup int
	// Threads is what the engine was given, for the record; zero is every core.
	Threads int
	// Growth adds how a first look grows with the screen's size and with its lines of text.
	Growth bool
	// Frames, if not zero, adds the memory in use over that many frames.
	Frames int
	// Progress gets a line as each part starts.
	Progress io.Writer
}

type bench struct {
	Options
	*Report
	engine *perception.Engine
}

// Run measures the engine and the verifier on the source.
func Run(ctx context.Context, engine *perception.Engine, source Source, options Options) (*Report, error) {
	machine := ThisMachine()
	b := bench{Options: options, engine: engine, Report: &Report{
		Version: reportVersion, Created: time.Now().Truncate(time.Second), Machine: machine,
		Settings: Settings{
			Source: source.name, Screens: max(1, len(source.pictures)), OCR: engine.OCR(),
			Threads: cmp.Or(options.Threads, machine.Cores), Runs: options.Runs, Warmup: options.Warmup,
		},
	}}
	// Memory comes first, as the other parts hold far more than one device needs.
	for _, part := range []func(context.Context) error{
		b.measureMemory,
		func(ctx context.Context) error { return b.measureSource(ctx, source) },
		b.measureKernel,
		b.measureGrowth,
	} {
		if err := part(ctx); err != nil {
			return nil, err
		}
	}
	b.summarise()
	return b.Report, nil
}

func (b *bench) say(format string, args ...any) {
	if b.Progress != nil {
		_, _ = fmt.Fprintf(b.Progress, format+"\n", args...)
	}
}

// repeat calls job for the warm-up and then the timed runs. What it records during the warm-up is thrown away.
func (b *bench) repeat(ctx context.Context, job func(run int, into *Report) error) error {
	for run := range b.Warmup + b.Runs {
		into := b.Report
		if run < b.Warmup {
			into = &Report{}
		}
		if err := cmp.Or(ctx.Err(), job(run, into)); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) measureSource(ctx context.Context, source Source) error {
	if source.device != nil {
		b.say("measuring %s", source.name)
		return b.measureScreen(ctx, "capture", func() (*screen.Frame, error) { return source.device.Capture(ctx) })
	}
	digest := sha256.New()
	for i, p := range source.pictures {
		b.say("measuring %s (%d of %d)", p.name, i+1, len(source.pictures))
		file, err := p.read()
		if err != nil {
			return fmt.Errorf("%w %s: %w", ErrBadImage, p.name, err)
		}
		digest.Write(file)
		err = b.measureScreen(ctx, "decode", func() (*screen.Frame, error) {
			frame, err := screen.Decode(bytes.NewReader(file))
			if err != nil {
				return nil, fmt.Errorf("%w %s: %w", ErrBadImage, p.name, err)
			}
			return frame, nil
		})
		if err != nil {
			return err
		}
	}
	b.Settings.Digest = fmt.Sprintf("%.8x", digest.Sum(nil))
	return nil
}

// measureScreen times getting a frame, and then everything that is done with one.
func (b *bench) measureScreen(ctx context.Context, stage string, get func() (*screen.Frame, error)) error {
	var frame *screen.Frame
	err := b.repeat(ctx, func(_ int, into *Report) (err error) {
		began := time.Now()
		if frame, err = get(); err == nil {
			into.record(Input, stage, time.Since(began), len(frame.Pixels.Pix))
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := b.repeat(ctx, func(_ int, into *Report) error { return into.look(ctx, FirstLook, b.engine, frame) }); err != nil {
		return err
	}
	watcher := b.engine.Watch()
	if _, err := watcher.Look(ctx, screens.Stamp(frame, 0), perception.Request{}); err != nil {
		return err
	}
	return b.repeat(ctx, func(run int, into *Report) error {
		// Each run shows a number that the watcher has not read before.
		next := screens.Stamp(frame, run+1)
		if err := cmp.Or(into.look(ctx, NextFrame, watcher, next), into.look(ctx, Unchanged, watcher, copyOf(next))); err != nil {
			return err
		}
		began := time.Now()
		verifier.Compare(frame, next)
		into.record(Verifying, "diff", time.Since(began), 2*len(frame.Pixels.Pix))
		return nil
	})
}

type looker interface {
	Look(context.Context, *screen.Frame, perception.Request) (*screen.Map, error)
}

func (r *Report) look(ctx context.Context, group string, l looker, frame *screen.Frame) error {
	began := time.Now()
	seen, err := l.Look(ctx, frame, perception.Request{})
	took := time.Since(began)
	if err != nil {
		return err
	}
	if group != Unchanged {
		r.record(group, "detect", seen.Timing.Detect, 0)
		r.record(group, "read", seen.Timing.Read, 0)
		r.record(group, "name", seen.Timing.Name, 0)
		r.record(group, "fuse", seen.Timing.Fuse, 0)
	}
	r.record(group, "total", took, len(frame.Pixels.Pix))
	return nil
}

// copyOf gives a frame pixels of its own, as a capture would: shared pixels need no comparing.
func copyOf(frame *screen.Frame) *screen.Frame {
	pixels := *frame.Pixels
	pixels.Pix = slices.Clone(pixels.Pix)
	return &screen.Frame{Pixels: &pixels}
}
