package benchmarks

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// WriteTable writes the report as text.
func (r *Report) WriteTable(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n%s\n\n", r.Settings, r.Machine)
	const row = "%-16s %-15s %8s %8s %8s %9s %7s"
	line := func(cells ...any) { text.WriteString(strings.TrimRight(fmt.Sprintf(row, cells...), " ") + "\n") }
	line("", "", "p50 ms", "p95 ms", "p99 ms", "frames/s", "GB/s")
	for _, group := range r.groups() {
		name := group[0].Group
		for _, s := range group {
			line(name, s.Stage, Figure(s.P50), Figure(s.P95), Figure(s.P99), figureIfAny(s.FPS), figureIfAny(s.GBPerSecond))
			name = ""
		}
	}
	for i, p := range r.Growth {
		if i == 0 || p.Axis != r.Growth[i-1].Axis {
			fmt.Fprintf(&text, "\nfirst look, by %s\n", p.Axis)
		}
		line("", p.Label(), Figure(p.P50), Figure(Percentile(p.Samples, 95)), Figure(Percentile(p.Samples, 99)), "", "")
	}
	fmt.Fprintf(&text, "\n%s\n", strings.Join(r.Findings(), "\n"))
	_, err := io.WriteString(w, text.String())
	return err
}

func (s Settings) String() string {
	return fmt.Sprintf("%s: %d × %d runs after %d to warm up; %s on %d threads", s.Source, s.Screens, s.Runs, s.Warmup, s.OCR, s.Threads)
}

// groups returns the series, those of one group together.
func (r *Report) groups() (groups [][]Series) {
	for _, s := range r.Series {
		i := slices.IndexFunc(groups, func(group []Series) bool { return group[0].Group == s.Group })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], s)
	}
	return groups
}

// Findings are the sentences that the figures add up to.
func (r *Report) Findings() (findings []string) {
	ratio := func(format string, scale float64, over, under *Series) {
		if over != nil && under != nil && under.P50 > 0 {
			findings = append(findings, fmt.Sprintf(format, scale*over.P50/under.P50))
		}
	}
	ratio("A next frame takes %.0f%% of a first look.", 100, r.Find(NextFrame, "total"), r.Find(FirstLook, "total"))
	ratio("The pixel diff of 1080×2400 is %.1f times as fast as OpenCV's absdiff, grey, threshold and count.", 1,
		r.Find(Reference, openCV), r.Find(PixelDiff, cached))
	ratio("From memory, it runs at %.0f%% of the speed of a plain read.", 100, r.Find(Reference, memoryRead), r.Find(PixelDiff, fromMemory))
	if n := len(r.Memory); n > 0 {
		findings = append(findings, fmt.Sprintf("Over %d frames, memory peaks at %.0f MB in the first half and %.0f MB in the second.",
			r.Memory[n-1].Frame, peakMB(r.Memory[:(n+1)/2]), peakMB(r.Memory[n/2:])))
	}
	if r.Verdicts != nil {
		findings = append(findings, r.Verdicts.Findings()...)
	}
	for _, regression := range r.Regressions {
		findings = append(findings, "Slower than the baseline: "+regression.String())
	}
	return findings
}

// Figure gives about three significant digits, and never an exponent.
func Figure(value float64) string {
	decimals := 2
	for limit := 10.0; value >= limit && decimals > 0; limit *= 10 {
		decimals--
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

func figureIfAny(value float64) string {
	if value == 0 {
		return ""
	}
	return Figure(value)
}
