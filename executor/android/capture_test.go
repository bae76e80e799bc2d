package android

import (
	"context"
	"strings"
	"testing"
	"time"

	"mobagent/executor/android/adb"
	"mobagent/internal/testphone"
	"mobagent/screen"
)

// wantPicture captures a frame and holds each channel to within tolerance of the phone's own picture.
func wantPicture(t *testing.T, phone *testphone.Phone, device *Device, tolerance int) *screen.Frame {
	t.Helper()
	began := time.Now()
	frame, err := device.Capture(t.Context())
	must(t, err)
	want := phone.Picture()
	if frame.Bounds() != want.Rect || frame.Taken.Before(began) {
		t.Fatalf("a frame of %v taken at %v, want %v after %v", frame.Bounds(), frame.Taken, want.Rect, began)
	}
	for i, got := range frame.Pixels.Pix {
		if difference := int(got) - int(want.Pix[i]); max(difference, -difference) > tolerance {
			t.Fatalf("byte %d is %d, want %d", i, got, want.Pix[i])
		}
	}
	return frame
}

func TestEveryFormatAndHeader(t *testing.T) {
	const tenBit = 43
	for _, api := range []int{23, 26, 34} {
		phone, device := open(t, testphone.Profile{API: api})
		for _, format := range []int{formatRGBA, formatRGBX, formatRGB, formatRGB565, formatBGRA, tenBit} {
			phone.Update(func(s *testphone.State) { s.Format = format })
			wantPicture(t, phone, device, map[int]int{formatRGB565: 7}[format])
		}
	}
}

func TestAFoldableShowsAndTouchesItsLitPanel(t *testing.T) {
	phone, device := open(t, testphone.Profile{Foldable: true})
	for _, folded := range []bool{false, true, false} {
		phone.Update(func(s *testphone.State) { s.Folded, s.Saved = folded, nil })
		wantPicture(t, phone, device, 0)
		must(t, device.Tap(t.Context(), screen.Center(phone.Bounds("Save")), 0))
		if len(phone.State().Saved) != 1 {
			t.Errorf("folded %t: the tap missed", folded)
		}
	}
}

func TestAFoldableThatDoesNotSayWhichPanelIsLit(t *testing.T) {
	for _, api := range []int{23, 29} {
		phone, device := open(t, testphone.Profile{API: api, Foldable: true})
		wantPicture(t, phone, device, 0)
		if sent := commandsOf(phone, func() { wantPicture(t, phone, device, 0) }); len(sent) != 1 {
			t.Errorf("API %d: the second capture sent %q", api, sent)
		}
	}
}

func TestABrokenCaptureIsRetriedAndThenReported(t *testing.T) {
	for _, api := range []int{23, 34} {
		phone, device := open(t, testphone.Profile{API: api})
		phone.Update(func(s *testphone.State) { s.CutCaptures = 1 })
		wantPicture(t, phone, device, 0)

		phone.Update(func(s *testphone.State) { s.CutCaptures = 100 })
		_, err := device.Capture(t.Context())
		wantError(t, err, true, "cannot capture the screen")
	}
}

// impatient shortens the waits of the commands with a prefix: for a transfer that has stalled, or else for any answer.
type impatient struct {
	Shell
	prefix string
}

func (s impatient) Run(ctx context.Context, command adb.Command) (adb.Result, error) {
	if strings.HasPrefix(command.Line, s.prefix) {
		if command.Stall /= 20; command.Stall == 0 {
			command.Timeout /= 50
		}
	}
	return s.Shell.Run(ctx, command)
}

func TestAStalledCaptureIsRetriedAndThenReported(t *testing.T) {
	t.Parallel()
	phone, device := open(t, testphone.Profile{})
	device.shell = impatient{device.shell, "screencap"}
	phone.Update(func(s *testphone.State) { s.StallCaptures = 2 })
	sent := commandsOf(phone, func() {
		_, err := device.Capture(t.Context())
		wantError(t, err, true, "cannot capture the screen", "no answer")
	})
	if tries := starting(sent, "screencap"); len(tries) != 2 {
		t.Errorf("tried %q", tries)
	}
}

func TestACallerWhoGivesUpDoesNotBlameTheDevice(t *testing.T) {
	phone, device := open(t, testphone.Profile{})
	phone.Update(func(s *testphone.State) { s.StallCaptures = 2 })
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := device.Capture(ctx)
	wantError(t, err, false, context.DeadlineExceeded.Error())
}

func TestAStillScreenSharesItsPixelsAndAChangeLeavesOldFramesAlone(t *testing.T) {
	for how := range encodingCount {
		phone, device := open(t, testphone.Profile{})
		prefer(device, how)
		first := wantPicture(t, phone, device, 0)
		if second := wantPicture(t, phone, device, 0); second.Pixels != first.Pixels || !second.Taken.After(first.Taken) {
			t.Errorf("%v: a still screen gave new pixels or an old time", how)
		}
		was := phone.Picture()
		phone.Update(func(s *testphone.State) { s.Saved = []string{"a change low on the screen"} })
		if wantPicture(t, phone, device, 0); string(first.Pixels.Pix) != string(was.Pix) {
			t.Errorf("%v: an earlier frame was written to", how)
		}
		if cost := device.LastCapture(); cost.Encoding != how.String() || cost.Bytes == 0 || cost.Device == 0 {
			t.Errorf("%v cost %+v", how, cost)
		}
	}
}
