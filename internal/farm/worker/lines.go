package worker

import (
	"context"
	"slices"
	"sync"
	"time"

	"mobagent/internal/farm"
)

const (
	// discoverInterval is how late a queue is found when the news of it was lost.
	discoverInterval = 5 * time.Second
	// lineLife is how long a worker goes on asking at a queue that is empty.
	lineLife = 30 * time.Second
	// The pause after a queue has failed to answer doubles from this, up to discoverInterval.
	firstRetry = 100 * time.Millisecond
)

// lines brings a worker's devices the tickets that they can take. However many are idle, it waits once at each queue.
type lines struct {
	ctx    context.Context
	client *farm.Client

	mu   sync.Mutex
	all  []*line
	idle []*seat // the one idle longest first
}

// A line is a queue that has had jobs lately.
type line struct {
	selector farm.Selector
	queue    *farm.Queue // nil until a device here wants it, and after it has failed
	heard    time.Time
	waiting  bool // a goroutine is in wait
}

// A seat is a device's place among the lines.
type seat struct {
	labels farm.Labels
	offer  chan *farm.Ticket
	turn   int
}

func newLines(ctx context.Context, client *farm.Client) *lines {
	return &lines{ctx: ctx, client: client}
}

// discover learns of queues until the context ends.
func (l *lines) discover() {
	_ = l.client.OnNews(l.ctx, l.hear) // the listing finds them too
	for l.ctx.Err() == nil {
		backlogs, _ := l.client.Backlogs(l.ctx) // the connection reports an outage
		for _, backlog := range backlogs {
			l.hear(backlog.Selector)
		}
		l.mu.Lock()
		l.all = slices.DeleteFunc(l.all, func(line *line) bool { return !line.waiting && time.Since(line.heard) > lineLife })
		l.mu.Unlock()
		farm.Pause(l.ctx, discoverInterval)
	}
}

func (l *lines) hear(selector farm.Selector) {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := slices.IndexFunc(l.all, func(line *line) bool { return slices.Equal(line.selector, selector) })
	if i < 0 {
		i, l.all = len(l.all), append(l.all, &line{selector: selector})
	}
	l.all[i].heard = time.Now()
	l.staff(l.all[i])
}

// next returns a ticket that the device can take, or nil after a while without one.
// It tries the queues in turn, so that a long one does not hold up the others.
func (l *lines) next(ctx context.Context, s *seat, patience time.Duration) *farm.Ticket {
	queues, complete := l.queuesFor(s)
	for i := 0; complete && i < len(queues) && ctx.Err() == nil; i++ {
		s.turn++
		if ticket, _ := queues[s.turn%len(queues)].Take(); ticket != nil { // wait deals with a queue that fails
			return ticket
		}
	}
	s.offer = make(chan *farm.Ticket, 1)
	l.mu.Lock()
	l.idle = append(l.idle, s)
	for _, line := range l.all {
		l.staff(line)
	}
	l.mu.Unlock()
	select {
	case ticket := <-s.offer:
		return ticket
	case <-ctx.Done():
	case <-time.After(patience):
	}
	l.mu.Lock()
	l.idle = slices.DeleteFunc(l.idle, func(other *seat) bool { return other == s })
	l.mu.Unlock()
	close(s.offer)
	return <-s.offer // one may have come just now
}

// queuesFor reports too whether all the device's queues are open. Those that are not open only for an idle device.
func (l *lines) queuesFor(s *seat) (queues []*farm.Queue, complete bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, line := range l.all {
		if !line.selector.Matches(s.labels) {
			continue
		} else if line.queue == nil {
			return nil, false
		}
		queues = append(queues, line.queue)
	}
	return queues, true
}

// staff starts waiting at a line if an idle device could use it. The caller holds the lock, as for taker.
func (l *lines) staff(line *line) {
	if !line.waiting && l.taker(line) >= 0 {
		line.waiting = true
		go l.wait(line, line.queue)
	}
}

func (l *lines) taker(line *line) int {
	if l.ctx.Err() != nil || time.Since(line.heard) > lineLife {
		return -1
	}
	return slices.IndexFunc(l.idle, func(s *seat) bool { return line.selector.Matches(s.labels) })
}

func (l *lines) wait(line *line, queue *farm.Queue) {
	for again, pause := true, firstRetry; again; {
		var ticket *farm.Ticket
		var err error
		if queue == nil {
			queue, err = l.client.Queue(l.ctx, line.selector)
		} else if ticket, err = queue.Await(); err != nil {
			queue = nil
		}
		if err == nil {
			pause = firstRetry
		} else if farm.Pause(l.ctx, pause) {
			pause = min(2*pause, discoverInterval)
		}
		l.mu.Lock()
		if line.queue = queue; ticket != nil {
			l.deliver(line, ticket)
		}
		again = l.taker(line) >= 0
		line.waiting = again
		l.mu.Unlock()
	}
}

func (l *lines) deliver(line *line, ticket *farm.Ticket) {
	line.heard = time.Now()
	i := l.taker(line)
	if i < 0 {
		ticket.HandBack()
		return
	}
	l.idle[i].offer <- ticket
	l.idle = slices.Delete(l.idle, i, i+1)
}
