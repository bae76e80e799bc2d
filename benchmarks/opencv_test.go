//go:build opencv

package benchmarks

import (
	"testing"

	"mobagent/benchmarks/screens"
	"mobagent/verifier/pixeldiff"
)

func TestOpenCVDoesTheSameJobAsTheKernel(t *testing.T) {
	before, after := screens.Draw(screens.Spec{Dark: true}).Frame.Pixels, screens.Draw(screens.Spec{Dark: true, Counter: 1}).Frame.Pixels
	count, release := openCVDiff()
	defer release()
	var grid pixeldiff.Grid
	grid.Compare(before, after, kernelThreshold)
	// One thresholds the grey of the difference, the other its largest channel.
	if got := count(before, after); got == 0 || got > grid.Changed || got < grid.Changed*9/10 {
		t.Errorf("OpenCV counts %d pixels, the kernel %d", got, grid.Changed)
	}
}
