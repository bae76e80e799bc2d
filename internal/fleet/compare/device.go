// Package compare measures phones, on one host or many, and sets them side by side.
//
//	figures := compare.Measure(ctx, serial, phone, scheduler.Seat(), compare.Options{}) // on each host; travels as JSON
//	report, err := compare.NewReport(everyPhonesFigures...)
package compare

import (
	"os"

	"mobagent/benchmarks"
)

// version changes when figures stop being comparable with older ones.
const version = 1

// A Stage is one part of what a step costs.
type Stage string

// The stages.
const (
	// Capture is the phone taking a screenshot, and Transfer getting it to the host.
	Capture  Stage = "capture"
	Transfer Stage = "transfer"
	// Queue is the wait for a turn at the host's models, and Perception a look with nothing cached.
	Queue      Stage = "queue"
	Perception Stage = "perception"
	// Step is a whole step: of Options.Flow, or else all that a tap needs but the touch.
	Step Stage = "step"
)

var stages = []Stage{Capture, Transfer, Queue, Perception, Step}

// A Device is one phone's figures.
type Device struct {
	Version int    `json:"version"`
	Host    Host   `json:"host"`
	Serial  string `json:"serial"`
	Model   string `json:"model,omitempty"`
	Android string `json:"android,omitempty"`
	Width   int    `json:"width,omitempty"`
	Height  int    `json:"height,omitempty"`
	// Encoding is how its screenshots travelled: "raw", "gzip" or "png".
	Encoding string `json:"encoding,omitempty"`
	// Flow names the flow whose steps were timed; without one, nothing was touched.
	Flow   string           `json:"flow,omitempty"`
	Stages map[Stage]Timing `json:"stages,omitempty"`
	// Temperature is nil where the phone does not tell.
	Temperature *Temperature `json:"temperature_c,omitempty"`
	// Error is why the figures are missing or cut short.
	Error string `json:"error,omitempty"`
	// Err is Error as a value, in the process that measured.
	Err error `json:"-"`
	// Outliers are set by NewReport.
	Outliers []Outlier `json:"outliers,omitempty"`
}

// A Host is the computer that a phone is attached to.
type Host struct {
	Name string `json:"name"`
	benchmarks.Machine
}

// Temperature is the battery's in degrees Celsius, before and after the measuring.
type Temperature struct {
	Before float64 `json:"before"`
	After  float64 `json:"after"`
}

// A Timing is the times of one stage.
type Timing struct {
	P50     float64   `json:"p50_ms"`
	P95     float64   `json:"p95_ms"`
	Samples []float64 `json:"samples_ms,omitempty"`
}

func timingOf(samples []float64) Timing {
	return Timing{benchmarks.Percentile(samples, 50), benchmarks.Percentile(samples, 95), samples}
}

// Unreachable stands for a phone of this host that could not be measured.
func Unreachable(serial string, why error) Device {
	d := newDevice(serial)
	d.Error, d.Err = why.Error(), why
	return d
}

func newDevice(serial string) Device {
	name, _ := os.Hostname() // a host without a name is shown without one
	return Device{Version: version, Host: Host{name, benchmarks.ThisMachine()}, Serial: serial}
}
