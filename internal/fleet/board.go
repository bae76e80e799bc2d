package fleet

import (
	"context"
	"sync/atomic"

	"mobagent/internal/suite"
)

// A task is a job and what has come of it so far. It belongs to whoever has taken it.
type task struct {
	job suite.Job
	suite.Case
	// link leads from the overview to the last attempt.
	link string
}

// A board holds tasks for one phone, or for all when flows are sharded.
type board struct {
	tasks   []*task
	waiting chan *task
	open    atomic.Int64
	// wanted ends once every task has, or with the run.
	wanted context.Context
	drain  context.CancelFunc
}

func newBoard(ctx context.Context, jobs []suite.Job) *board {
	b := &board{waiting: make(chan *task, len(jobs))}
	b.wanted, b.drain = context.WithCancel(ctx)
	if b.open.Store(int64(len(jobs))); len(jobs) == 0 {
		b.drain()
	}
	for _, job := range jobs {
		t := &task{job: job}
		b.tasks = append(b.tasks, t)
		b.waiting <- t
	}
	return b
}

// take returns the next task, or nil when there will be none. It waits while another phone may yet hand one back.
func (b *board) take() *task {
	if b.wanted.Err() != nil {
		return nil
	}
	select {
	case t := <-b.waiting:
		return t
	case <-b.wanted.Done():
		return nil
	}
}

func (b *board) handBack(t *task) { b.waiting <- t }

func (b *board) finish() {
	if b.open.Add(-1) == 0 {
		b.drain()
	}
}

// leftovers returns the tasks that are still waiting, once nobody takes any more.
func (b *board) leftovers() (left []*task) {
	for len(b.waiting) > 0 {
		left = append(left, <-b.waiting)
	}
	return left
}
