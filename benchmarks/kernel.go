package benchmarks

import (
	"bytes"
	"context"
	"image"
	"runtime"
	"time"

	"mobagent/benchmarks/screens"
	"mobagent/verifier/pixeldiff"
)

const (
	// kernelPairs of 21 MB outgrow the cache that any one core has.
	kernelPairs = 10
	// kernelThreshold is the same for the kernel and for OpenCV; neither's speed depends on it.
	kernelThreshold = 16
)

// The stages of the PixelDiff and Reference groups.
const (
	cached     = "cached"
	fromMemory = "from memory"
	openCV     = "OpenCV, cached"
	memoryRead = "memory read"
)

// measureKernel times the pixel diff of two 1080×2400 frames on one thread, taking turns with what it is held against.
func (b *bench) measureKernel(ctx context.Context) error {
	b.say("measuring the pixel diff")
	// Only the last pixel differs, so that readAll does not stop early. The others take the same time on any pixels.
	before := screens.Draw(screens.Spec{}).Frame
	after := copyOf(before)
	after.Pixels.Pix[len(after.Pixels.Pix)-2]++
	var pairs [kernelPairs][2]*image.RGBA
	for i := range pairs {
		pairs[i] = [2]*image.RGBA{copyOf(before).Pixels, copyOf(after).Pixels}
	}
	var grid pixeldiff.Grid
	compare := func(p [2]*image.RGBA) { grid.Compare(p[0], p[1], kernelThreshold) }
	type job struct {
		group, stage string
		pairs        int
		do           func([2]*image.RGBA)
	}
	jobs := []job{{PixelDiff, cached, 1, compare}, {PixelDiff, fromMemory, kernelPairs, compare}, {Reference, memoryRead, kernelPairs, readAll}}
	if peer, release := openCVDiff(); peer != nil {
		defer release()
		jobs = append(jobs, job{Reference, openCV, 1, func(p [2]*image.RGBA) { peer(p[0], p[1]) }})
	}
	times := map[string][]time.Duration{}
	err := b.repeat(ctx, func(run int, _ *Report) error {
		for _, j := range jobs {
			// An untimed pass brings the one pair into the cache, or pushes the first of many out of it.
			for i := range j.pairs {
				j.do(pairs[i])
			}
			for i := 0; i < kernelPairs && run >= b.Warmup; i++ {
				began := time.Now()
				j.do(pairs[i%j.pairs])
				times[j.stage] = append(times[j.stage], time.Since(began))
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, j := range jobs {
		// A series lists all runs of one pair together.
		for pair := range kernelPairs {
			for run := range b.Runs {
				b.record(j.group, j.stage, times[j.stage][run*kernelPairs+pair], 2*len(before.Pixels.Pix))
			}
		}
	}
	return nil
}

// readAll reads a pair as fast as one thread can: the runtime compares with vector code, two streams at a time.
func readAll(pair [2]*image.RGBA) { runtime.KeepAlive(bytes.Equal(pair[0].Pix, pair[1].Pix)) }
