package runfolder

import (
	"bytes"
	_ "embed"
	"html/template"
	"os"

	"mobagent/screen"
)

// A flow of very many steps shows its first and its last; run.json has them all.
const shownFirst, shownLast = 200, 800

//go:embed report.html
var reportSource string

type numberedStep struct {
	Step
	Number int
	// Omitted is how many steps before it are not shown.
	Omitted int
	// Share is its time as a percentage of the slowest step's.
	Share int64
}

func shownSteps(steps []Step) (shown []numberedStep) {
	slowest := int64(1)
	for _, step := range steps {
		slowest = max(slowest, step.MS)
	}
	omitted := 0
	for i, step := range steps {
		if i >= shownFirst && i < len(steps)-shownLast {
			omitted++
			continue
		}
		shown, omitted = append(shown, numberedStep{step, i + 1, omitted, 100 * step.MS / slowest}), 0
	}
	return shown
}

func writeReport(path string, record Record) error {
	page, err := template.New("report").Funcs(template.FuncMap{
		"shown": shownSteps,
		"rect":  screen.Box.Rectangle,
	}).Parse(reportSource)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := page.Execute(&out, record); err != nil {
		return err
	}
	return os.WriteFile(path, out.Bytes(), 0o644)
}
