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
	for i := range all {
		all[i].Outliers = nil
	}
	mark := func(name string, read figure, matters func(usual float64) float64) {
		ofAll := normOf(figuresOf(all, read), "all phones")
		for _, members := range groups {
			peers := normOf(figuresOf(members, read), "its model")
			if peers.count < leastPeers {
				peers = ofAll
			}
			limit := peers.usual + max(deviations*peers.spread, matters(peers.usual))
			for i := range members {
				if value, has := read(members[i]); has && peers.count >= leastPeers && value > limit {
					members[i].Outliers = append(members[i].Outliers, Outlier{name, value, peers.usual, peers.among})
				}
			}
		}
	}
	for _, stage := range stages {
		if hosts == 1 && (stage == Queue || stage == Perception) {
			continue // these tell hosts apart; on one they differ only by luck and by what the screen shows
		}
		mark(string(stage), stage.median, func(usual float64) float64 { return max(slowerShare*usual, slowerMS) })
	}
	mark(temperature, celsius, func(float64) float64 { return warmerCelsius })
}

// A norm is the median of some phones' figures, and their median distance from it.
type norm struct {
	count         int
	usual, spread float64
	among         string
}

func normOf(values []float64, among string) norm {
	usual := median(values)
	distances := make([]float64, len(values))
	for i, value := range values {
		distances[i] = math.Abs(value - usual)
	}
	return norm{len(values), usual, median(distances), among}
}
