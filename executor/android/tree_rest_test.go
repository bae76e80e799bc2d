package android

import (
	"testing"

	"mobagent/internal/testphone"
)

func failTrees(t *testing.T, device *Device, count int, words string) {
	t.Helper()
	for range count {
		_, err := device.Tree(t.Context())
		wantError(t, err, false, words)
	}
}

func TestAMovingScreenCostsOneSlowDump(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(*testphone.Phone, *Device){
		"for another activity": func(phone *testphone.Phone, _ *Device) {
			phone.Update(func(s *testphone.State) { s.InArchive = true })
		},
		"by coming to rest": func(phone *testphone.Phone, device *Device) {
			phone.Update(func(s *testphone.State) { s.Pinned = true })
			first := wantPicture(t, phone, device, 0)
			eventually(t, func() bool { return wantPicture(t, phone, device, 0).Taken.Sub(first.Taken) >= idleSpan })
		},
	} {
		phone, device := open(t, testphone.Profile{})
		device.dumps.slow = 0
		phone.Update(func(s *testphone.State) { s.DumpFault = testphone.NeverIdle })
		if failTrees(t, device, 3, "never stops moving"); dumps(phone) != 1 {
			t.Errorf("%d dumps", dumps(phone))
		}
		phone.Update(func(s *testphone.State) { s.DumpFault = "" })
		leave(phone, device)
		if _, err := device.Tree(t.Context()); err != nil {
			t.Errorf("left %s: %v", name, err)
		}
	}
}

func TestQuickFailuresAreNotAskedForWithoutEnd(t *testing.T) {
	phone, device := open(t, testphone.Profile{})
	phone.Update(func(s *testphone.State) { s.DumpFault = testphone.Taken })
	if failTrees(t, device, 50, "another automation tool"); dumps(phone) > quickFailures+2 {
		t.Errorf("%d dumps", dumps(phone))
	}
	if killed := starting(phone.State().Commands, "am "); len(killed) > 0 {
		t.Errorf("the other tool was sent %q", killed)
	}
}
