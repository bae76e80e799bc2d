package agent_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/internal/testphone"
)

// A lossy device types all but the second character, as a busy app may.
type lossy struct{ executor.Device }

func (d lossy) Type(ctx context.Context, text string) error {
	return d.Device.Type(ctx, text[:1]+text[2:])
}

// A feeble device clears only a hundred characters, from the end.
type feeble struct {
	executor.Device
	phone *testphone.Phone
}

func (d feeble) Clear(context.Context) error {
	d.phone.Update(func(s *testphone.State) {
		s.Title = s.Title[:max(0, len(s.Title)-100)]
		s.Caret = len(s.Title)
	})
	return nil
}

// A deaf device neither clears nor types.
type deaf struct{ executor.Device }

func (deaf) Clear(context.Context) error        { return nil }
func (deaf) Type(context.Context, string) error { return nil }

func TestTypingOnAPhone(t *testing.T) {
	const text = "20%sale & it's $5"
	long := strings.Repeat("An old and rather long note. ", 24)
	server := testphone.StartServer(t)
	for _, test := range []struct {
		name, old string
		faulty    func(executor.Device, *testphone.Phone) executor.Device
		failure   string
	}{
		{name: "over a long text", old: long},
		{name: "over one that a Clear does not take", old: long, faulty: func(d executor.Device, p *testphone.Phone) executor.Device { return feeble{d, p} }},
		{name: "a lost key", faulty: func(d executor.Device, _ *testphone.Phone) executor.Device { return lossy{d} }, failure: `the field holds "2%sale`},
		{name: "no key arrives", old: "north", faulty: func(d executor.Device, _ *testphone.Phone) executor.Device { return deaf{d} }, failure: `the field holds "north"`},
	} {
		for _, visionOnly := range []bool{true, false} {
			t.Run(fmt.Sprint(test.name, ", vision only ", visionOnly), func(t *testing.T) {
				t.Parallel()
				phone := server.Attach(t, testphone.Profile{API: 30})
				phone.Update(func(s *testphone.State) { s.App, s.Title = testphone.Notes, test.old })
				device := open(t, phone)
				if test.faulty != nil {
					device = test.faulty(device, phone)
				}
				_, err := run(t, device, agent.Options{VisionOnly: visionOnly}, `type "`+text+`" into at:50%,13.5% enter`)
				saved := phone.State().Saved
				if test.failure == "" && (err != nil || !slices.Equal(saved, []string{text})) || test.failure != "" && (len(saved) > 0 || !strings.Contains(fmt.Sprint(err), test.failure)) {
					t.Errorf("%v, and it saved %q", err, saved)
				}
			})
		}
	}
}

func TestACleanStartOnAPhone(t *testing.T) {
	phone := testphone.Start(t, testphone.Profile{})
	_, err := run(t, open(t, phone), agent.Options{}, "launch Notes\nclear-data org.example.notes\ngrant camera to org.example.notes\nlaunch Notes\nstop Notes\nexpect \"Home\"")
	if s := phone.State(); err != nil || !slices.Equal(s.Cleared, []string{testphone.Notes}) || !slices.Equal(s.Granted, []string{"android.permission.CAMERA"}) {
		t.Errorf("%v, having cleared %q and granted %q", err, s.Cleared, s.Granted)
	}
}
