// Package benchmarks measures how long mobagent takes to see and to verify. It is the library behind `mobagent bench`.
package benchmarks

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// reportVersion changes when a report's figures stop being comparable with older ones.
const reportVersion = 1

// A Report holds everything that one benchmark measured.
type Report struct {
	Version  int       `json:"version"`
	Created  time.Time `json:"created"`
	Machine  Machine   `json:"machine"`
	Settings Settings  `json:"settings"`
	Series   []Series  `json:"series"`
	// These are present when they were asked for.
	Growth      []GrowthPoint `json:"growth,omitempty"`
	Memory      []MemoryPoint `json:"memory,omitempty"`
	Verdicts    *Verdicts     `json:"verdicts,omitempty"`
	Regressions []Regression  `json:"regressions,omitempty"`
}

// Settings are what a baseline must share with a report for the two to be compared, but for Runs and Warmup.
type Settings struct {
	Source  string `json:"source"`
	Screens int    `json:"screens"`
	// Digest identifies the pictures; it is empty for a device, whose screen is never the same twice.
	Digest  string `json:"digest,omitempty"`
	OCR     string `json:"ocr"`
	Threads int    `json:"threads"`
	Runs    int    `json:"runs"`
	Warmup  int    `json:"warmup"`
}

// The groups of series. They are kept apart so that a cache never flatters a figure.
const (
	Input     = "input"
	FirstLook = "first look"
	NextFrame = "next frame"
	Unchanged = "unchanged frame"
	Verifying = "verifier"
	PixelDiff = "pixel diff"
	// Reference is not mobagent's code: it is what the pixel diff is held against.
	Reference = "reference"
)

// A Series is the times of one stage.
type Series struct {
	Group string  `json:"group"`
	Stage string  `json:"stage"`
	P50   float64 `json:"p50_ms"`
	P95   float64 `json:"p95_ms"`
	P99   float64 `json:"p99_ms"`
	// FPS is frames a second at the median time, for a stage that is a whole job.
	FPS float64 `json:"fps,omitempty"`
	// GBPerSecond is the bytes of pixels that the job takes in, at the median time.
	GBPerSecond float64 `json:"gb_per_s,omitempty"`
	// Samples holds all runs on the first screen, then all on the second, and so on.
	Samples []float64 `json:"samples_ms"`

	bytes int // over all samples
}

// record adds a sample to its series. Bytes is zero for a stage that is only part of a job.
func (r *Report) record(group, stage string, took time.Duration, bytes int) {
	s := r.Find(group, stage)
	if s == nil {
		r.Series = append(r.Series, Series{Group: group, Stage: stage})
		s = &r.Series[len(r.Series)-1]
	}
	s.Samples, s.bytes = append(s.Samples, Milliseconds(took)), s.bytes+bytes
}

// Find returns a series, or nil.
func (r *Report) Find(group, stage string) *Series {
	i := slices.IndexFunc(r.Series, func(s Series) bool { return s.Group == group && s.Stage == stage })
	if i < 0 {
		return nil
	}
	return &r.Series[i]
}

func (r *Report) summarise() {
	for i := range r.Series {
		s := &r.Series[i]
		s.P50, s.P95, s.P99 = Percentile(s.Samples, 50), Percentile(s.Samples, 95), Percentile(s.Samples, 99)
		if s.bytes > 0 && s.P50 > 0 {
			s.FPS = 1000 / s.P50
			s.GBPerSecond = float64(s.bytes) / float64(len(s.Samples)) * s.FPS / 1e9
		}
	}
}

// Percentile is the nearest rank, so that it is always a time that was measured.
func Percentile(samples []float64, percent float64) float64 {
	if len(samples) == 0 {
		return 0
	}
	rank := int(math.Ceil(percent * float64(len(samples)) / 100))
	return slices.Sorted(slices.Values(samples))[max(rank, 1)-1]
}

// Milliseconds keeps the fraction.
func Milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// LoadReport reads a report that `mobagent bench` wrote as JSON.
func LoadReport(path string) (*Report, error) {
	var r Report
	if err := Load(path, &r); err != nil {
		return nil, err
	}
	if r.Version != reportVersion || r.Settings.Runs < 1 || len(r.Series) == 0 {
		return nil, fmt.Errorf("%s is not a report of this version of `mobagent bench`; record it again with --json", path)
	}
	return &r, nil
}
