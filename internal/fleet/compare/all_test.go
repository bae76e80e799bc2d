package compare

import (
	"testing"
	"time"

	"mobagent/executor/android"
	"mobagent/internal/fleet"
	"mobagent/internal/suite"
	"mobagent/internal/testphone"
	"mobagent/perception"
)

func TestMeasuringReadsEachPhoneAndTouchesNone(t *testing.T) {
	const delay = 150 * time.Millisecond
	server := testphone.StartServer(t)
	slow := server.Attach(t, testphone.Profile{Model: "Slow", API: 30, Delays: testphone.Delays{Capture: delay}})
	slow.Update(func(s *testphone.State) { s.Temperature = 41.5 })
	phones, err := fleet.Attached(t.Context(), slow.Serial+",absent", func(serial string) android.Options {
		return android.Options{Server: server.Address, Serial: serial}
	})
	if err != nil {
		t.Fatal(err)
	}
	scheduler, err := fleet.NewScheduler(t.Context(), perception.Options{}, len(phones))
	if err != nil {
		t.Fatal(err, "; `make test` sets up the models")
	}
	defer scheduler.Close()
	devices := MeasureAll(t.Context(), scheduler, phones, Options{Runs: 2, Warmup: 1}, func(Device) {})

	d := devices[0]
	if d.Error != "" || d.Model != "Slow" || d.Android != "11" || d.Width != 720 || *d.Temperature != (Temperature{41.5, 41.5}) || len(d.Stages) != len(stages) {
		t.Fatalf("got %+v", d)
	}
	if len(d.Stages[Step].Samples) != 2 || d.Stages[Capture].P50 < float64(delay.Milliseconds()) || d.Stages[Step].P50 < 3*float64(delay.Milliseconds()) {
		t.Errorf("the phone's delay does not show in %+v", d.Stages)
	}
	for _, call := range slow.State().Calls {
		if reads := map[string]bool{"screencap": true, "getprop": true, "dumpsys": true, "gzip": true, "wm": len(call) == 2, "cmd": len(call) == 3}; !reads[call[0]] {
			t.Errorf("the phone was sent %q", call)
		}
	}
	if !suite.Unavailable(devices[1].Err) {
		t.Errorf("the absent phone gave %+v", devices[1])
	}
}
