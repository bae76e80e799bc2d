package benchmarks

import (
	"fmt"
)

const (
	// tolerance is how much slower a stage may get: the same build differs by a tenth from one process to the next.
	tolerance = 1.2
	// slackMS spares the stages that take next to no time.
	slackMS = 0.2
)

// A Regression is a stage that is slower than in the baseline, beyond noise.
type Regression struct {
	Group    string  `json:"group"`
	Stage    string  `json:"stage"`
	Baseline float64 `json:"baseline_p50_ms"`
	P50      float64 `json:"p50_ms"`
}

func (r Regression) String() string {
	return fmt.Sprintf("%s, %s: %s ms, up from %s ms", r.Group, r.Stage, Figure(r.P50), Figure(r.Baseline))
}

// CheckMachine returns an error unless the report was measured on hardware like this.
func (r *Report) CheckMachine(here Machine) error {
	if r.Machine != here {
		return fmt.Errorf("the baseline is from other hardware, so its times say nothing here\n  baseline: %v\n  here:     %v\n  Record one on this machine", r.Machine, here)
	}
	return nil
}

// CompareWith fills in r.Regressions. It refuses a baseline from other hardware, or one that measured another job.
func (r *Report) CompareWith(baseline *Report) error {
	if err := baseline.CheckMachine(r.Machine); err != nil {
		return err
	}
	if was, is := baseline.Settings.job(), r.Settings.job(); was != is {
		return fmt.Errorf("the baseline measured another job\n  baseline: %s\n  now:      %s\n  Use its screens and options, or record a new one", was, is)
	}
	r.Regressions = nil
	for _, s := range r.Series {
		old := baseline.Find(s.Group, s.Stage)
		if old == nil || s.Group == Reference {
			continue
		}
		// The faster runs of now against the slower runs of then: noise on either side only makes this harder to meet.
		if Percentile(s.runMeans(r.Settings.Runs), 25) > Percentile(old.runMeans(baseline.Settings.Runs), 75)*tolerance+slackMS {
			r.Regressions = append(r.Regressions, Regression{s.Group, s.Stage, old.P50, s.P50})
		}
	}
	return nil
}

func (s Settings) job() string {
	screens := fmt.Sprintf("%d screens with digest %s", s.Screens, s.Digest)
	if s.Digest == "" {
		screens = s.Source
	}
	return fmt.Sprintf("%s, read by %s on %d threads", screens, s.OCR, s.Threads)
}

// runMeans averages each run over the screens, so that easy and hard screens do not pass for noise.
func (s *Series) runMeans(runs int) []float64 {
	means := make([]float64, min(runs, len(s.Samples)))
	for i, sample := range s.Samples {
		means[i%len(means)] += sample * float64(len(means)) / float64(len(s.Samples))
	}
	return means
}
