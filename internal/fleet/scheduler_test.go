package fleet

import (
	"context"
	"image"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"
	"weak"

	"mobagent/benchmarks/screens"
	"mobagent/executor"
	"mobagent/internal/suite"
	"mobagent/perception"
	"mobagent/screen"
)

func TestSeatsSeeWhatALoneLookSees(t *testing.T) {
	shared := scheduler(t)
	var phones sync.WaitGroup
	for seed := range uint64(4) {
		phones.Go(func() {
			seat, page := shared.Seat(), screens.Draw(screens.Spec{Width: 480, Height: 800, Lines: 8, Seed: seed}).Frame
			for _, frame := range []*screen.Frame{page, screens.Stamp(page, 1), page, page} {
				got, err := seat.Look(t.Context(), frame, perception.Request{})
				want, _ := shared.engine.Look(t.Context(), frame, perception.Request{})
				if err != nil || len(got.Elements) == 0 || !reflect.DeepEqual(got.Elements, want.Elements) {
					t.Errorf("screen %d: %v", seed, err)
				}
			}
			if turns := seat.Usage().Looks; turns != 3 {
				t.Errorf("%d turns, of which the last frame needed none", turns)
			}
		})
	}
	phones.Wait()
}

// A restless phone shows a counter that ticks in every frame, and counts how many of its frames are alive at each capture.
type restless struct {
	executor.Device
	pages     [2]*screen.Frame
	taps      int
	frames    []weak.Pointer[image.RGBA]
	mostAlive int
}

func (r *restless) Capture(context.Context) (*screen.Frame, error) {
	time.Sleep(200 * time.Millisecond) // as over adb
	frame := screens.Stamp(r.pages[r.taps%2], len(r.frames))
	frame.Taken, r.frames = time.Now(), append(r.frames, weak.Make(frame.Pixels))
	runtime.GC()
	r.mostAlive = max(r.mostAlive, len(slices.DeleteFunc(slices.Clone(r.frames), func(p weak.Pointer[image.RGBA]) bool { return p.Value() == nil })))
	return frame, nil
}

func (r *restless) Tap(context.Context, image.Point, time.Duration) error {
	r.taps++
	return nil
}

// At 1080×2400 five frames are 52 of the 64 MB that a phone may cost.
func TestAPhoneWhoseScreenNeverRestsHoldsFiveFramesAtMost(t *testing.T) {
	phone := new(restless)
	for i := range phone.pages {
		phone.pages[i] = screens.Draw(screens.Spec{Width: 360, Height: 640, Lines: 6, Seed: uint64(i), Dark: i == 1}).Frame
	}
	var options suite.Options
	options.Folder.Dir, options.Agent.VisionOnly, options.Agent.Looker = t.TempDir(), true, scheduler(t).Seat()
	if _, err := suite.Run(t.Context(), phone, options, jobsOf(t, "tap at:50%,50%", "tap at:50%,50%\ntap at:50%,50%")...); err != nil || phone.mostAlive > 5 {
		t.Errorf("%d frames were alive at once; %v", phone.mostAlive, err)
	}
}
