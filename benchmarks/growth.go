package benchmarks

import (
	"context"
	"fmt"
	"image"

	"mobagent/benchmarks/screens"
)

// A GrowthPoint is the time of a first look at one generated screen.
type GrowthPoint struct {
	// Axis is "size" or "lines": what varies among the points that share it.
	Axis    string    `json:"axis"`
	Width   int       `json:"width"`
	Height  int       `json:"height"`
	Lines   int       `json:"lines"`
	P50     float64   `json:"p50_ms"`
	Samples []float64 `json:"samples_ms"`
}

// Label names the point along its axis.
func (p GrowthPoint) Label() string {
	if p.Axis == "size" {
		return fmt.Sprintf("%d×%d", p.Width, p.Height)
	}
	return fmt.Sprintf("%d lines", p.Lines)
}

func (b *bench) measureGrowth(ctx context.Context) error {
	if !b.Options.Growth {
		return nil
	}
	var points []GrowthPoint
	for _, size := range []image.Point{{720, 1280}, {1080, 1920}, {1440, 2560}, {2160, 3840}} {
		points = append(points, GrowthPoint{Axis: "size", Width: size.X, Height: size.Y, Lines: 30})
	}
	for _, lines := range []int{10, 30, 100, 300} {
		points = append(points, GrowthPoint{Axis: "lines", Width: 1080, Height: 2400, Lines: lines})
	}
	for _, p := range points {
		b.say("measuring growth: %s", p.Label())
		frame := screens.Draw(screens.Spec{Width: p.Width, Height: p.Height, Lines: p.Lines}).Frame
		apart := bench{Options: b.Options, Report: &Report{}}
		if err := apart.repeat(ctx, func(_ int, into *Report) error { return into.look(ctx, FirstLook, b.engine, frame) }); err != nil {
			return err
		}
		p.Samples = apart.Find(FirstLook, "total").Samples
		p.P50 = Percentile(p.Samples, 50)
		b.Report.Growth = append(b.Report.Growth, p)
	}
	return nil
}
