package compare

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mobagent/benchmarks"
)

func phone(host, serial, model string, transferMS, celsius float64) Device {
	d := Device{Version: version, Host: Host{Name: host}, Serial: serial, Model: model, Android: "14", Temperature: &Temperature{30, celsius}}
	d.Stages = map[Stage]Timing{Capture: timingOf([]float64{0}), Transfer: timingOf([]float64{transferMS}), Queue: timingOf([]float64{1})}
	return d
}

func marks(t testing.TB, devices ...Device) (marked string) {
	report, err := NewReport(devices...)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range report.Devices {
		for _, o := range d.Outliers {
			marked += fmt.Sprintf("%s %s among %s; ", d.Serial, o.Figure, o.Among)
		}
	}
	return marked
}

func TestOutliers(t *testing.T) {
	three := func(model string, transferMS float64) []Device {
		return []Device{phone("h", model+"1", model, transferMS, 30), phone("h", model+"2", model, transferMS+2, 31), phone("h", model+"3", model, transferMS+5, 33)}
	}
	crowded := func(host string) Device {
		d := phone(host, "x", "A", 100, 30)
		d.Stages[Queue] = timingOf([]float64{900})
		return d
	}
	compressing := func(captureMS float64) Device {
		d := phone("h", "x", "A", 1, 30)
		d.Stages[Capture] = timingOf([]float64{captureMS})
		return d
	}
	for name, test := range map[string]struct {
		devices []Device
		want    string
	}{
		"a bad cable":           {append(three("A", 100), phone("h", "x", "A", 400, 30)), "x transfer among its model; "},
		"a hot phone":           {append(three("A", 100), phone("h", "x", "A", 100, 45)), "x temperature among its model; "},
		"another encoding":      {append(three("A", 100), compressing(110)), ""},
		"a slow phone":          {append(three("A", 100), compressing(400)), "x capture among its model; "},
		"a quick one":           {append(three("A", 100), phone("h", "x", "A", 10, 20)), ""},
		"too little to matter":  {append(three("A", 2), phone("h", "x", "A", 25, 35)), ""},
		"a slower model":        {append(three("A", 100), three("B", 400)...), ""},
		"the only of its model": {append(three("A", 100), phone("h", "x", "B", 400, 30)), "x transfer among all phones; "},
		"too few to tell":       {[]Device{phone("h", "a", "A", 100, 30), phone("h", "x", "A", 900, 50), Unreachable("y", errors.New("offline"))}, ""},
		"bad luck in the queue": {append(three("A", 100), crowded("h")), ""},
		"a host with few cores": {append(three("A", 100), crowded("other")), "x queue among its model; "},
	} {
		if got := marks(t, test.devices...); got != test.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestMergingSavedPartsGivesTheWhole(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		var all []Device
		var paths []string
		for _, host := range []string{"b", "a"} {
			var own []Device
			for i := range rapid.IntRange(1, 5).Draw(t, "phones") {
				own = append(own, phone(host, fmt.Sprint(i), rapid.SampledFrom([]string{"A", "B"}).Draw(t, "model"), rapid.Float64Range(1, 999).Draw(t, "ms"), 30))
			}
			part, _ := NewReport(own...)
			if _, err := benchmarks.Save(filepath.Join(dir, host), part); err != nil {
				t.Fatal(err)
			}
			all, paths = append(all, own...), append(paths, filepath.Join(dir, host, "bench.json"))
		}
		want, _ := NewReport(all...)
		got, err := Merge(append(paths, paths[0])...)
		if err != nil || !reflect.DeepEqual([]any{got.Hosts, got.Devices, got.Groups}, []any{want.Hosts, want.Devices, want.Groups}) {
			t.Fatalf("%v: got %+v", err, got)
		}
	})
}

func TestFiguresOfAnotherVersionAreRefused(t *testing.T) {
	if _, err := NewReport(Device{Version: version + 1}); err == nil {
		t.Error("they were taken")
	}
}

func TestWhatAPhoneSaysStaysText(t *testing.T) {
	report, _ := NewReport(phone("h", "a", "<img src=x>\tPro", 0, 30), Unreachable("<script>", errors.New("<b>offline")))
	var page, table strings.Builder
	if err := errors.Join(report.WritePage(&page), report.WriteTable(&table)); err != nil {
		t.Fatal(err)
	}
	for _, markup := range []string{"<img", "<script", "<b>", "NaN"} {
		if strings.Contains(page.String(), markup) {
			t.Errorf("the page has %s", markup)
		}
	}
	if !strings.Contains(table.String(), "<img src=x> Pro") || !strings.Contains(page.String(), "failed: &lt;b&gt;offline") {
		t.Error(table.String())
	}
}
