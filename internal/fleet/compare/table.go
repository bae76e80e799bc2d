package compare

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"mobagent/benchmarks"
)

// WriteTable writes the report as text. Names and errors are as the phones gave them.
func (r *Report) WriteTable(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(cells ...string) { _, _ = fmt.Fprintln(table, strings.Join(cells, "\t")) } // Flush reports it
	heading := []string{"CAPTURE", "TRANSFER", "QUEUE", "PERCEPTION", "STEP", "STEP P95", "°C"}
	row(r.method() + " Times are medians in ms; ! marks an outlier.\n")
	row(append([]string{"DEVICE", "MODEL", "ANDROID", "SENT AS"}, heading...)...)
	for _, d := range r.Devices {
		heat, _ := celsius(d)
		row(append([]string{r.name(d), orDash(d.Model), orDash(d.Android), orDash(d.Encoding)}, cells(d.Stages, heat, d.marked)...)...)
	}
	if len(r.Groups) > 0 {
		row("")
		row(append([]string{"PHONES", "MODEL", "ANDROID"}, heading...)...)
	}
	for _, g := range r.Groups {
		row(append([]string{fmt.Sprint(g.Count), orDash(g.Model), orDash(g.Android)}, cells(g.Stages, g.Celsius, func(string) bool { return false })...)...)
	}
	row("")
	for _, finding := range r.findings() {
		row(finding)
	}
	return table.Flush()
}

func cells(timings map[Stage]Timing, heat float64, marked func(string) bool) (cells []string) {
	add := func(value float64, has, outlier bool) {
		switch {
		case !has:
			cells = append(cells, "-")
		case outlier:
			cells = append(cells, benchmarks.Figure(value)+" !")
		default:
			cells = append(cells, benchmarks.Figure(value))
		}
	}
	for _, stage := range stages {
		timing, has := timings[stage]
		add(timing.P50, has, marked(string(stage)))
	}
	step, has := timings[Step]
	add(step.P95, has, false)
	add(heat, heat != 0, marked(temperature))
	return cells
}

func orDash(text string) string { return cmp.Or(strings.Join(strings.Fields(text), " "), "-") }

// marked reports whether the figure of that name is an outlier.
func (d Device) marked(figure string) bool {
	return slices.ContainsFunc(d.Outliers, func(o Outlier) bool { return o.Figure == figure })
}

// name has the host only where there are several, as emulators have the same serials on each.
func (r *Report) name(d Device) string {
	if len(r.Hosts) < 2 {
		return d.Serial
	}
	return d.Host.Name + "/" + d.Serial
}

// method says what a step was.
func (r *Report) method() string {
	if i := slices.IndexFunc(r.Devices, func(d Device) bool { return d.Flow != "" }); i >= 0 {
		return fmt.Sprintf("The steps are those of %s that acted.", r.Devices[i].Flow)
	}
	return "Nothing was touched: a step is a tap without its touch."
}

// findings are the outliers and the failures, in sentences.
func (r *Report) findings() (findings []string) {
	for _, d := range r.Devices {
		for _, outlier := range d.Outliers {
			findings = append(findings, fmt.Sprintf("%s: %s.", r.name(d), outlier))
		}
	}
	measured := 0
	for _, g := range r.Groups {
		measured += g.Count
	}
	if measured < leastPeers {
		findings = append(findings, fmt.Sprintf("It takes %d phones to tell an outlier.", leastPeers))
	} else if len(findings) == 0 {
		findings = append(findings, "No phone is an outlier.")
	}
	for _, d := range r.Failed() {
		findings = append(findings, fmt.Sprintf("%s failed: %s", r.name(d), d.Error))
	}
	return findings
}
