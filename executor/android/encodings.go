package android

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"mobagent/executor"
)

// An encoding is a way for a picture to travel.
type encoding int

const (
	asRaw encoding = iota
	asGzip
	asPNG
	encodingCount
)

func (e encoding) String() string { return [...]string{"raw", "gzip", "png"}[e] }

// firstTrial is the time that captures must have wasted before an encoding is tried: about what the trial may lose.
// So a single look never pays for one, and a short flow hardly does.
var firstTrial = [encodingCount]time.Duration{asGzip: 400 * time.Millisecond, asPNG: 2 * time.Second}

const (
	// An encoding that lost is tried again after retrialFactor times its loss, and retrialRest at least, since
	// links and screens change: a game compresses far worse than a form.
	retrialFactor = 20
	retrialRest   = 5 * time.Second
	// untriedCost and failedCost rank such encodings behind any that works.
	untriedCost, failedCost = time.Minute, 2 * time.Minute
)

// A record is what is known of one encoding.
type record struct {
	cost   time.Duration // of recent captures; zero before the first
	works  bool          // the latest capture did
	wasted time.Duration // by the others since it was last used
}

// A chooser finds the quickest encoding by timing the captures that are needed anyway.
type chooser struct {
	mu      sync.Mutex
	records [encodingCount]record
}

// order returns the encodings to try for the next capture, each if the one before fails.
func (c *chooser) order() []encoding {
	c.mu.Lock()
	defer c.mu.Unlock()
	order := []encoding{asRaw, asGzip, asPNG}
	cost := func(e encoding) time.Duration { return cmp.Or(c.records[e].cost, untriedCost) }
	slices.SortStableFunc(order, func(a, b encoding) int { return cmp.Compare(cost(a), cost(b)) })
	for i, rival := range order[1:] {
		due := firstTrial[rival]
		if c.records[rival].cost > 0 {
			due = max(retrialRest, retrialFactor*(cost(rival)-cost(order[0])))
		}
		if c.records[rival].wasted >= due {
			return append([]encoding{rival}, slices.Delete(order, i+1, i+2)...)
		}
	}
	return order
}

func (c *chooser) timed(used encoding, cost executor.CaptureCost) {
	c.mu.Lock()
	defer c.mu.Unlock()
	own := record{cost: max(cost.Total(), 1), works: true}
	if earlier := c.records[used]; earlier.works && earlier.wasted == 0 {
		// One slow capture must not unseat the best.
		own.cost = (3*earlier.cost + min(own.cost, 3*earlier.cost)) / 4
	}
	for i := range c.records {
		// Most of the device's time is the grab, which no encoding saves.
		c.records[i].wasted += cost.Transfer + cost.Decode + cost.Device/4
	}
	c.records[used] = own
}

// failed forgives one failure of an encoding that worked.
func (c *chooser) failed(used encoding) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if earlier := c.records[used]; earlier.works {
		c.records[used] = record{cost: earlier.cost}
	} else {
		c.records[used] = record{cost: failedCost}
	}
}

func (c *chooser) tried(e encoding) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.records[e].cost > 0
}
