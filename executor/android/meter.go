package android

import (
	"errors"
	"io"
	"time"

	"mobagent/executor"
)

const (
	// slowestPNG is the longest time reported for a PNG. A raw transfer that has longer to go is better given up.
	slowestPNG = 2 * time.Second
	// speedSample is how much of a transfer tells its speed.
	speedSample = 300 * time.Millisecond
)

var errSlowLink = errors.New("the link is too slow for raw pixels")

// A meter times a capture as it is read.
type meter struct {
	source io.Reader
	began  time.Time
	// expected, if set, is the size of a transfer that may be given up. Its cost is then what it would have been.
	expected int
	gaveUp   bool
	cost     executor.CaptureCost
}

func (m *meter) Read(p []byte) (int, error) {
	if m.gaveUp {
		return 0, errSlowLink
	}
	asked := time.Now()
	n, err := m.source.Read(p)
	if m.cost.Bytes == 0 {
		m.cost.Device = time.Since(m.began)
	} else {
		m.cost.Transfer += time.Since(asked)
	}
	m.cost.Bytes += n
	if err == nil && m.cost.Transfer > speedSample && m.cost.Bytes < m.expected {
		left := time.Duration(float64(m.cost.Transfer) * float64(m.expected-m.cost.Bytes) / float64(m.cost.Bytes))
		if m.gaveUp = left > slowestPNG; m.gaveUp {
			m.cost.Transfer += left
		}
	}
	return n, err
}

// finish counts the time that was not spent waiting as decoding.
func (m *meter) finish() executor.CaptureCost {
	m.cost.Decode = max(0, time.Since(m.began)-m.cost.Device-m.cost.Transfer)
	return m.cost
}
