//go:build opencv

package benchmarks

import (
	"image"
	"runtime"

	"gocv.io/x/gocv"
)

// openCVDiff returns the usual way to count changed pixels with OpenCV. To be fair to it, the frames are not copied,
// its buffers are reused, and it may use all of its threads.
func openCVDiff() (count func(a, b *image.RGBA) int, release func()) {
	difference, grey := gocv.NewMat(), gocv.NewMat()
	count = func(a, b *image.RGBA) int {
		var pinner runtime.Pinner
		defer pinner.Unpin()
		var mats [2]gocv.Mat
		for i, img := range []*image.RGBA{a, b} {
			pinner.Pin(&img.Pix[0])
			mats[i], _ = gocv.NewMatFromBytes(img.Rect.Dy(), img.Rect.Dx(), gocv.MatTypeCV8UC4, img.Pix) // It fails only for no pixels.
		}
		gocv.AbsDiff(mats[0], mats[1], &difference)
		_, _ = mats[0].Close(), mats[1].Close()
		gocv.CvtColor(difference, &grey, gocv.ColorRGBAToGray)
		gocv.Threshold(grey, &grey, kernelThreshold, 255, gocv.ThresholdBinary)
		return gocv.CountNonZero(grey)
	}
	return count, func() { _, _ = difference.Close(), grey.Close() }
}
