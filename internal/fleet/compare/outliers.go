package compare

import (
	"fmt"
	"math"

	"mobagent/benchmarks"
)

const (
	// leastPeers is the fewest phones among which one can be the odd one.
	leastPeers = 3
	// deviations is Iglewicz and Hoaglin's cut-off of 3.5 for a modified z-score, in median absolute deviations.
	deviations = 3.5 / 0.6745
	// Identical phones hardly deviate, so an outlier must also be worse by enough to matter.
	slowerShare, slowerMS, warmerCelsius = 0.5, 25, 5

	temperature = "temperature"
)

// An Outlier is a figure that is much worse than that of a phone's peers.
type Outlier struct {
	// Figure is a stage, or "temperature".
	Figure string `json:"figure"`
	// Value is the phone's median and Usual that of its peers, in milliseconds or degrees Celsius.
	Value float64 `json:"value"`
	Usual float64 `json:"usual"`
	// Among is "its model", or "all phones" where too few of its model and version were measured.
	Among string `json:"among"`
}

func (o Outlier) String() string {
	unit := "ms"
	if o.Figure == temperature {
		unit = "°C"
	}
	return fmt.Sprintf("%s is %s %s, against %s for %s", o.Figure, benchmarks.Figure(o.Value), unit, benchmarks.Figure(o.Usual), o.Among)
}

// markOutliers writes to the groups' members, which are parts of all.
func markOutliers(all []Device, groups [][]Device, hosts int) {
	ofAll := normsOf(all, "all phones")
	for i := range all {
		all[i].Outliers = nil
	}
	for _, members := range groups {
		peers := ofAll
		if len(members) >= leastPeers {
			peers = normsOf(members, "its model")
		}
		for i := range members {
			members[i].Outliers = peers.outliers(members[i], hosts)
		}
	}
}

// delivery is the whole time that a frame takes to reach the host.
const delivery = "delivery"

var figures = map[string]figure{
	string(Capture): Capture.median, string(Transfer): Transfer.median, string(Queue): Queue.median,
	string(Perception): Perception.median, string(Step): Step.median, temperature: celsius,
	delivery: func(d Device) (float64, bool) {
		return d.Stages[Capture].P50 + d.Stages[Transfer].P50, len(d.Stages) > 0
	},
}

// norms holds a norm for each of figures.
type norms struct {
	by    map[string]norm
	among string
}

func normsOf(devices []Device, among string) norms {
	n := norms{map[string]norm{}, among}
	for name, read := range figures {
		n.by[name] = normOf(figuresOf(devices, read))
	}
	return n
}

func (n norms) outliers(d Device, hosts int) (outliers []Outlier) {
	judged := []string{delivery, string(Step), temperature}
	if hosts > 1 { // on one, these differ only by luck and by what the screen shows
		judged = append(judged, string(Queue), string(Perception))
	}
	excess := func(name string) float64 {
		value, _ := figures[name](d)
		return value - n.by[name].usual
	}
	for _, name := range judged {
		peers := n.by[name]
		matters := max(slowerShare*peers.usual, slowerMS)
		if name == temperature {
			matters = warmerCelsius
		}
		if _, has := figures[name](d); !has || peers.count < leastPeers || excess(name) <= max(deviations*peers.spread, matters) {
			continue
		}
		// Compressing moves time from the transfer to the capture, so only their sum tells, and the part that is further off is blamed.
		if name == delivery {
			if name = string(Capture); excess(string(Transfer)) > excess(name) {
				name = string(Transfer)
			}
		}
		value, _ := figures[name](d)
		outliers = append(outliers, Outlier{name, value, n.by[name].usual, n.among})
	}
	return outliers
}

// A norm is the median of some phones' figures, and their median distance from it.
type norm struct {
	count         int
	usual, spread float64
}

func normOf(values []float64) norm {
	usual := median(values)
	distances := make([]float64, len(values))
	for i, value := range values {
		distances[i] = math.Abs(value - usual)
	}
	return norm{len(values), usual, median(distances)}
}
