package android

import (
	"image"
	"strings"
	"sync"
	"testing"
	"time"

	"mobagent/executor"
	"mobagent/internal/testphone"
)

// news is a progress writer that calls back when the device is lost.
type news struct {
	mu     sync.Mutex
	text   string
	onLoss func()
}

func (n *news) Write(line []byte) (int, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.text += string(line); strings.Contains(string(line), "out of reach") {
		n.onLoss()
	}
	return len(line), nil
}

func replugWhenMissed(phone *testphone.Phone, device *Device) *news {
	told := &news{onLoss: phone.Replug}
	device.link.progress, device.link.patience = told, time.Minute
	return told
}

func TestALookOutlastsADroppedCableAndSaysSo(t *testing.T) {
	t.Parallel()
	phone, device := open(t, testphone.Profile{})
	told := replugWhenMissed(phone, device)
	phone.Unplug()
	var dumping sync.WaitGroup
	var err error
	dumping.Go(func() { _, err = device.Tree(t.Context()) })
	wantPicture(t, phone, device, 0)
	dumping.Wait()
	must(t, err)
	if lines := strings.Split(told.text, "\n"); len(lines) != 3 || !strings.HasSuffix(lines[1], "is back") {
		t.Errorf("said %q", told.text)
	}
}

func TestAnActionOfUnknownFateIsNotRepeated(t *testing.T) {
	t.Parallel()
	for _, api := range []int{23, 34} {
		phone, device := open(t, testphone.Profile{API: api})
		for prefix, action := range map[string]func() error{
			"input tap":  func() error { return device.Tap(t.Context(), image.Pt(1, 1), 0) },
			"input text": func() error { return device.Type(t.Context(), "tea") },
			"am start":   func() error { return device.Open(t.Context(), "notes:pay") },
		} {
			wantPicture(t, phone, device, 0)
			phone.Update(func(s *testphone.State) { s.DropCableAt = prefix })
			err := action()
			// Without the shell protocol, a link that is back at once hides that it broke; the action is not repeated then either.
			if api > 23 || err != nil {
				wantIs(t, err, executor.ErrUncertain)
				wantError(t, err, false, "not repeated", "connected again")
			}
			if sent := starting(phone.State().Commands, prefix); len(sent) != 1 {
				t.Errorf("API %d: sent %q", api, sent)
			}
		}
	}
}

func TestAfterAnOutageAKeyIsSentOnceAndATouchMustBeAimedAgain(t *testing.T) {
	t.Parallel()
	for _, terse := range []bool{false, true} {
		phone, device := open(t, testphone.Profile{Terse: terse})
		replugWhenMissed(phone, device)
		must(t, device.Tap(t.Context(), image.Pt(1, 1), 0))
		phone.Unplug()
		wantIs(t, device.Tap(t.Context(), image.Pt(2, 2), 0), executor.ErrStaleFrame)
		phone.Unplug()
		must(t, device.Press(t.Context(), "space"))
		wantPicture(t, phone, device, 0)
		must(t, device.Tap(t.Context(), image.Pt(3, 3), 0))
		if state := phone.State(); len(state.Keys) != 1 || len(state.Touches) != 2 {
			t.Errorf("the phone got %q and %v", state.Keys, state.Touches)
		}
	}
}

func TestARestartedServerIsToldOfThePhoneAgain(t *testing.T) {
	phone, device := open(t, testphone.Profile{})
	phone.Restart(t)
	wantPicture(t, phone, device, 0)
}

func TestAServerThatStaysDownIsStarted(t *testing.T) {
	phone, device := open(t, testphone.Profile{})
	phone.Setenv(t)
	phone.StopAtEnd(t)
	device.link.patience = time.Minute
	phone.Kill()
	wantPicture(t, phone, device, 0)
}

func TestADeadPhoneIsWaitedForOnceAndCanStillComeBack(t *testing.T) {
	t.Parallel()
	phone, device := open(t, testphone.Profile{})
	told := &news{onLoss: func() {}}
	device.link.progress, device.link.patience = told, 100*time.Millisecond
	phone.Unplug()
	for range 3 {
		_, err := device.Capture(t.Context())
		wantError(t, err, true, "offline")
	}
	if strings.Count(told.text, "waiting") != 1 {
		t.Errorf("said %q", told.text)
	}
	phone.Replug()
	eventually(t, func() bool { _, err := device.Capture(t.Context()); return err == nil })
}
