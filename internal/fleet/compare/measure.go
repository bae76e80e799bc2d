package compare

import (
	"cmp"
	"context"
	"errors"
	"image"
	"time"

	"mobagent/agent"
	"mobagent/benchmarks"
	"mobagent/executor"
	"mobagent/flow"
	"mobagent/internal/fleet"
	"mobagent/internal/suite"
	"mobagent/screen"
	"mobagent/verifier"
)

// defaultRuns gives a steady median in some 15 s on a real phone.
const defaultRuns = 10

// Options say how a phone is measured. The zero value only reads from it.
type Options struct {
	// Runs is the number of timed rounds, 10 if zero. Warmup rounds come first and do not count.
	Runs, Warmup int
	// Flow, if set, is run once after the rounds, and its steps are the ones timed. It does whatever it says to the phone.
	Flow *flow.Flow
	// Agent has the options for Flow. Its Looker and Observe are ignored.
	Agent agent.Options
}

// Measure times a phone. A failure is in the result's Error, with whatever had been measured by then.
// The seat must be this phone's own, and the phone stays the caller's to close.
func Measure(ctx context.Context, serial string, phone executor.Device, seat *fleet.Seat, options Options) Device {
	m := meter{Device: newDevice(serial), phone: phone, seat: seat, samples: map[Stage][]float64{}}
	m.describe(ctx)
	err := m.rounds(ctx, options.Warmup, cmp.Or(options.Runs, defaultRuns))
	if err == nil && options.Flow != nil {
		err = m.run(ctx, options.Flow, options.Agent)
	}
	if err != nil {
		m.Error, m.Err = agent.Redact(err.Error(), options.Agent.Secrets), err
	} else {
		m.describe(ctx)
	}
	m.Stages = map[Stage]Timing{}
	for stage, samples := range m.samples {
		m.Stages[stage] = timingOf(samples)
	}
	return m.Device
}

type meter struct {
	Device
	phone   executor.Device
	seat    *fleet.Seat
	samples map[Stage][]float64
}

func (m *meter) add(stage Stage, took time.Duration) {
	m.samples[stage] = append(m.samples[stage], benchmarks.Milliseconds(took))
}

func (m *meter) rounds(ctx context.Context, warmup, runs int) error {
	frames := verifier.New(m.capture, verifier.Options{StatusBar: true})
	for round := range warmup + runs {
		if round == warmup {
			clear(m.samples)
		}
		if err := m.round(ctx, frames); err != nil {
			return err
		}
	}
	return nil
}

// round is a tap without its touch: it looks at the screen, checks that it is still the same, and sees it settled.
func (m *meter) round(ctx context.Context, frames *verifier.Verifier) error {
	began, before := time.Now(), m.seat.Usage()
	frame, err := frames.Capture(ctx)
	if err == nil {
		_, err = m.seat.LookAfresh(ctx, frame)
	}
	if err != nil {
		return err
	}
	m.Width, m.Height = frame.Bounds().Dx(), frame.Bounds().Dy()
	after := m.seat.Usage()
	m.add(Queue, after.Queued-before.Queued)
	m.add(Perception, after.Busy-before.Busy)
	if _, err = frames.Still(ctx, frame, image.Rectangle{}); err == nil {
		_, err = frames.Settle(ctx)
	}
	if err == nil {
		m.add(Step, time.Since(began))
	}
	return err
}

func (m *meter) run(ctx context.Context, steps *flow.Flow, options agent.Options) error {
	m.Flow = agent.Redact(steps.Name, options.Secrets)
	delete(m.samples, Step)
	options.Looker, options.Observe = m.seat, func(event agent.Event) {
		// A step that did not act, such as `set` or `wait`, says nothing about the phone.
		if step, is := event.(agent.StepEnded); is && step.Verdict != "" && step.Status != agent.Failed {
			m.add(Step, time.Duration(step.MS)*time.Millisecond)
		}
	}
	bot, err := agent.New(ctx, m.phone, options)
	if err != nil {
		return err
	}
	result, err := bot.Run(ctx, steps)
	if result == nil {
		err = suite.Refused(err)
	}
	return errors.Join(err, bot.Close())
}

func (m *meter) capture(ctx context.Context) (*screen.Frame, error) {
	began := time.Now()
	frame, err := m.phone.Capture(ctx)
	if err != nil {
		return nil, err
	}
	if timer, splits := m.phone.(executor.CaptureTimer); splits {
		cost := timer.LastCapture()
		m.Encoding = cost.Encoding
		m.add(Capture, cost.Device)
		m.add(Transfer, cost.Transfer+cost.Decode)
	} else {
		m.add(Capture, time.Since(began))
	}
	return frame, nil
}

// describe notes what the phone is, and how warm. A phone that does not say is measured all the same.
func (m *meter) describe(ctx context.Context) {
	phone, tells := m.phone.(executor.Describer)
	if !tells {
		return
	}
	if info, err := phone.Describe(ctx); err == nil {
		m.Model, m.Android = info.Model, info.Android
	}
	if now, err := phone.Temperature(ctx); err == nil && now != 0 {
		m.Temperature = cmp.Or(m.Temperature, &Temperature{Before: now})
		m.Temperature.After = now
	}
}
