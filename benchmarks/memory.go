package benchmarks

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"time"

	"mobagent/benchmarks/screens"
	"mobagent/perception"
	"mobagent/screen"
	"mobagent/verifier"
)

const (
	memoryPoints = 50
	// A session is mostly still frames: every fourth has a small change, and every hundredth is another screen.
	framesPerChange, framesPerScreen = 4, 100
)

// A MemoryPoint is the most memory that the process held over a stretch of frames.
type MemoryPoint struct {
	Frame int     `json:"frame"`
	MB    float64 `json:"mb"`
}

// measureMemory feeds generated frames to a verifier and a watcher, as one device would.
func (b *bench) measureMemory(ctx context.Context) error {
	if b.Frames == 0 {
		return nil
	}
	b.say("measuring memory over %d frames", b.Frames)
	var page *screen.Frame
	shown, most := 0, 0.0
	frames := verifier.New(func(context.Context) (*screen.Frame, error) {
		if shown%framesPerScreen == 0 {
			page = screens.Draw(screens.Spec{Seed: uint64(shown), Dark: shown/framesPerScreen%2 == 1}).Frame
		}
		return screens.Stamp(page, shown/framesPerChange), nil
	}, verifier.Options{Clock: &hurriedClock{}})
	watcher := b.engine.Watch()
	for ; shown < b.Frames; shown++ {
		frame, err := frames.Capture(ctx)
		if err != nil {
			return err
		}
		if _, err := watcher.Look(ctx, frame, perception.Request{}); err != nil {
			return err
		}
		most = max(most, ResidentMB())
		if done := shown + 1; done == b.Frames || done%max(1, b.Frames/memoryPoints) == 0 {
			b.Memory, most = append(b.Memory, MemoryPoint{done, most}), 0
		}
	}
	return nil
}

func peakMB(points []MemoryPoint) (mb float64) {
	for _, p := range points {
		mb = max(mb, p.MB)
	}
	return mb
}

// ResidentMB includes the native libraries' memory on Linux. Elsewhere it is only what Go holds.
func ResidentMB() float64 {
	var size, pages int
	statm, _ := os.ReadFile("/proc/self/statm")
	if _, err := fmt.Sscan(string(statm), &size, &pages); err == nil {
		return float64(pages*os.Getpagesize()) / 1e6
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.Sys-stats.HeapReleased) / 1e6
}

// A hurriedClock skips every wait.
type hurriedClock struct{ now time.Time }

func (c *hurriedClock) Now() time.Time { return c.now }

func (c *hurriedClock) SleepUntil(ctx context.Context, t time.Time) error {
	c.now = t
	return ctx.Err()
}
