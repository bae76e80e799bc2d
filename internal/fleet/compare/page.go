package compare

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"sync"

	"mobagent/benchmarks"
)

//go:embed page.html
var pageSource string

var page = sync.OnceValue(func() *template.Template { return template.Must(benchmarks.NewPage().Parse(pageSource)) })

// mostBars keeps a chart of a large farm readable: a larger group shows only its outliers.
const mostBars = 40

var notes = map[Stage]string{
	Step:       "A whole step, with its captures, its wait for the models and its look.",
	Capture:    "The phone takes a screenshot, and compresses it where that pays.",
	Transfer:   "The screenshot reaches the host and is decoded. A slow one points to the cable, the hub or the Wi-Fi.",
	Queue:      "A look waits for its turn. A long wait means that the host has too few cores for its phones.",
	Perception: "The host reads the phone's screen, with nothing cached.",
}

// A chart has a bar for each group, followed by those of its phones.
type chart struct {
	Title, Note, Unit string
	Columns           [2]string
	Bars              []bar
}

type bar struct {
	Name           string
	Solid, Pale    float64
	Samples        []float64
	Group, Outlier bool
}

// Scale is the value at the chart's right edge.
func (c chart) Scale() float64 {
	most := 0.0
	for _, b := range c.Bars {
		most = max(most, b.Solid, b.Pale)
	}
	return benchmarks.RoundUp(most)
}

// WritePage writes the report as one HTML page that needs no script and no network.
func (r *Report) WritePage(w io.Writer) error {
	var charts []chart
	for _, stage := range []Stage{Step, Capture, Transfer, Queue, Perception} {
		charts = append(charts, chart{string(stage), notes[stage], "ms", [2]string{"p50 ms", "p95 ms"}, r.bars(string(stage), stage.median, stage.tail)})
	}
	const heat = "The battery's. A hot phone slows itself down."
	charts = append(charts, chart{temperature, heat, "°C", [2]string{"after", "before"}, r.bars(temperature, celsius, celsiusBefore)})
	return page().Execute(w, struct {
		*Report
		Method   string
		Findings []string
		Charts   []chart
	}{r, r.method(), r.findings(), slices.DeleteFunc(charts, func(c chart) bool { return len(c.Bars) == 0 })})
}

func (r *Report) bars(name string, solid, pale figure) (bars []bar) {
	for _, members := range grouped(r.Devices) {
		values := figuresOf(members, solid)
		if len(values) == 0 {
			continue
		}
		title := fmt.Sprintf("%s, Android %s (%d)", orDash(members[0].Model), orDash(members[0].Android), len(values))
		bars = append(bars, bar{Name: title, Solid: median(values), Pale: median(figuresOf(members, pale)), Samples: values, Group: true})
		for _, d := range members {
			if value, has := solid(d); has && (len(members) <= mostBars || d.marked(name)) {
				other, _ := pale(d)
				bars = append(bars, bar{Name: r.name(d), Solid: value, Pale: other, Samples: d.Stages[Stage(name)].Samples, Outlier: d.marked(name)})
			}
		}
	}
	return bars
}

func celsiusBefore(d Device) (float64, bool) {
	if d.Temperature == nil {
		return 0, false
	}
	return d.Temperature.Before, true
}
