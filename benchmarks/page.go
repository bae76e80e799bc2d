package benchmarks

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"
	"sync"
)

//go:embed page.html
var pageSource string

//go:embed page.css
var pageStyle string

// mostDots keeps the page small however many samples there are.
const mostDots = 150

// A chart is a set of bars on one scale.
type chart struct {
	Title, Note string
	Bars        []Series
}

var notes = map[string]string{
	Input:     "Getting a frame: decoding a file, or capturing a device's screen.",
	FirstLook: "A screen never seen before, with nothing cached. Stages overlap, so they need not add up to the total.",
	NextFrame: "The same screen after a number on it has changed.",
	Unchanged: "A new capture with the same pixels.",
	Verifying: "Two frames compared down to the changed regions, as by mobagent diff.",
	PixelDiff: "The kernel alone on two frames of 1080×2400, beside what it is held against.",
}

var page = sync.OnceValue(func() *template.Template {
	own := template.FuncMap{"figureIfAny": figureIfAny, "memoryLine": memoryLine, "memoryScale": memoryScale}
	return template.Must(NewPage().Funcs(own).Parse(pageSource))
})

// NewPage returns a template with the style and the functions that pages of charts share.
func NewPage() *template.Template {
	return template.New("page").Funcs(template.FuncMap{
		"style": func() template.CSS { return template.CSS(pageStyle) }, "figure": Figure, "dots": dots,
		"percent": func(value, scale float64) string { return fmt.Sprintf("%.2f%%", 100*value/scale) },
	})
}

// WritePage writes the report as one HTML page that needs no script and no network.
func (r *Report) WritePage(w io.Writer) error {
	var charts []chart
	for _, group := range r.groups() {
		if name := group[0].Group; name == Reference && len(charts) > 0 {
			charts[len(charts)-1].Bars = append(charts[len(charts)-1].Bars, group...)
		} else {
			charts = append(charts, chart{name, notes[name], group})
		}
	}
	for i, p := range r.Growth {
		if i == 0 || p.Axis != r.Growth[i-1].Axis {
			charts = append(charts, chart{Title: "first look, by " + p.Axis, Note: "Generated screens that differ in nothing else."})
		}
		last := &charts[len(charts)-1]
		last.Bars = append(last.Bars, Series{
			Stage: p.Label(), P50: p.P50, P95: Percentile(p.Samples, 95), P99: Percentile(p.Samples, 99), Samples: p.Samples,
		})
	}
	return page().Execute(w, struct {
		*Report
		Charts []chart
	}{r, charts})
}

// Scale is the time at the chart's right edge.
func (c chart) Scale() float64 {
	most := 0.0
	for _, bar := range c.Bars {
		most = max(most, bar.P99)
	}
	return RoundUp(most)
}

// RoundUp returns the next value that makes a tidy end for an axis.
func RoundUp(value float64) float64 {
	const least = 0.01
	power := math.Pow(10, math.Floor(math.Log10(max(value, least))))
	steps := []float64{1, 1.5, 2, 3, 4, 6, 8, 10}
	i, _ := slices.BinarySearch(steps, value/power)
	return steps[min(i, len(steps)-1)] * power
}

// dots returns evenly ranked samples, without those beyond the scale.
func dots(samples []float64, scale float64) (shown []float64) {
	sorted := slices.Sorted(slices.Values(samples))
	for i := 0; i < len(sorted) && sorted[i] <= scale; i += 1 + len(sorted)/mostDots {
		shown = append(shown, sorted[i])
	}
	return shown
}

func memoryScale(points []MemoryPoint) float64 { return RoundUp(peakMB(points)) }

// memoryLine is the points of a polyline in a square of 100.
func memoryLine(points []MemoryPoint) string {
	var line strings.Builder
	frames, scale := float64(points[len(points)-1].Frame), memoryScale(points)
	for _, p := range points {
		fmt.Fprintf(&line, "%.1f,%.1f ", 100*float64(p.Frame)/frames, 100-100*p.MB/scale)
	}
	return line.String()
}
