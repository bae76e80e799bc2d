package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"mobagent/benchmarks"
)

// A Report compares phones.
type Report struct {
	Version int       `json:"version"`
	Created time.Time `json:"created"`
	Hosts   []Host    `json:"hosts"`
	// Devices are in the order of their groups, and those without figures come last.
	Devices []Device `json:"devices"`
	Groups  []Group  `json:"groups"`
}

// A Group is the phones of one model and Android version. Each figure is the median of theirs.
type Group struct {
	Model   string           `json:"model"`
	Android string           `json:"android"`
	Count   int              `json:"count"`
	Stages  map[Stage]Timing `json:"stages"`
	Celsius float64          `json:"temperature_c,omitempty"`
}

// NewReport groups phones, from any number of hosts, and marks the outliers. To merge reports, give it all their Devices.
func NewReport(devices ...Device) (*Report, error) {
	r := &Report{Version: version, Created: time.Now().Truncate(time.Second), Devices: append([]Device{}, devices...), Groups: []Group{}}
	for _, d := range devices {
		if d.Version != version {
			return nil, fmt.Errorf("the figures of %s on %s are from another version of mobagent; measure it again with this one", d.Serial, d.Host.Name)
		}
		if !slices.Contains(r.Hosts, d.Host) {
			r.Hosts = append(r.Hosts, d.Host)
		}
	}
	slices.SortStableFunc(r.Devices, func(a, b Device) int {
		return cmp.Or(cmp.Compare(min(len(b.Stages), 1), min(len(a.Stages), 1)),
			cmp.Compare(a.Model, b.Model), cmp.Compare(a.Android, b.Android), cmp.Compare(a.Host.Name, b.Host.Name), cmp.Compare(a.Serial, b.Serial))
	})
	slices.SortStableFunc(r.Hosts, func(a, b Host) int { return cmp.Compare(a.Name, b.Name) })
	groups := grouped(r.Devices)
	for _, members := range groups {
		r.Groups = append(r.Groups, groupOf(members))
	}
	markOutliers(r.Devices, groups, len(r.Hosts))
	return r, nil
}

// Merge makes one report of those in JSON files. Of a phone that is in several, the last file counts.
func Merge(paths ...string) (*Report, error) {
	latest := map[[2]string]Device{}
	for _, path := range paths {
		var part Report
		if err := benchmarks.Load(path, &part); err != nil {
			return nil, err
		}
		if len(part.Devices) == 0 {
			return nil, fmt.Errorf("%s compares no phones; it is not from `mobagent bench --devices`", path)
		}
		for _, d := range part.Devices {
			latest[[2]string{d.Host.Name, d.Serial}] = d
		}
	}
	return NewReport(slices.Collect(maps.Values(latest))...)
}

// Failed returns the phones whose figures are missing or cut short.
func (r *Report) Failed() []Device {
	return slices.DeleteFunc(slices.Clone(r.Devices), func(d Device) bool { return d.Error == "" })
}

// grouped cuts sorted devices into those of one model and version, leaving out those without figures.
func grouped(devices []Device) (groups [][]Device) {
	for len(devices) > 0 && len(devices[0].Stages) > 0 {
		size := slices.IndexFunc(devices, func(d Device) bool {
			return d.Model != devices[0].Model || d.Android != devices[0].Android || len(d.Stages) == 0
		})
		if size < 0 {
			size = len(devices)
		}
		groups, devices = append(groups, devices[:size]), devices[size:]
	}
	return groups
}

func groupOf(members []Device) Group {
	g := Group{Model: members[0].Model, Android: members[0].Android, Count: len(members), Stages: map[Stage]Timing{}}
	for _, stage := range stages {
		if middles := figuresOf(members, stage.median); len(middles) > 0 {
			g.Stages[stage] = Timing{P50: median(middles), P95: median(figuresOf(members, stage.tail))}
		}
	}
	g.Celsius = median(figuresOf(members, celsius))
	return g
}

// A figure reads one number of a device, which may lack it.
type figure func(Device) (float64, bool)

func (s Stage) median(d Device) (float64, bool) {
	timing, has := d.Stages[s]
	return timing.P50, has
}

func (s Stage) tail(d Device) (float64, bool) {
	timing, has := d.Stages[s]
	return timing.P95, has
}

func celsius(d Device) (float64, bool) {
	if d.Temperature == nil {
		return 0, false
	}
	return d.Temperature.After, true
}

func figuresOf(devices []Device, read figure) (values []float64) {
	for _, d := range devices {
		if value, has := read(d); has {
			values = append(values, value)
		}
	}
	return values
}

func median(values []float64) float64 { return benchmarks.Percentile(values, 50) }
