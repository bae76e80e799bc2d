package farm

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// ticketTime is how long a worker has to claim a job before its ticket goes to another.
	ticketTime = 5 * time.Second
	// pullTime is how long an idle worker's request waits at the server, and so how long one that was lost goes unnoticed.
	pullTime = 4 * time.Second
	// consumerLife frees the consumer of a queue that nobody reads. Its tickets stay.
	consumerLife = time.Minute
	// maxPulls allows each of 10,000 devices a worker of its own; the server's default is 512.
	maxPulls = 16 << 10
)

// A ticket is a job's entry in the queue.
type ticket struct {
	Job
	// After is the revision that the job's record must have left behind before the ticket counts.
	After uint64 `json:"after"`
}

// issueTickets queues jobs in their order, all in one round trip, and notes each one's place.
func (c *Client) issueTickets(ctx context.Context, after uint64, jobs ...*Job) error {
	return ask(ctx, func(ctx context.Context) error {
		var sent []jetstream.PubAckFuture
		for _, job := range jobs {
			data, err := json.Marshal(ticket{*job, after})
			if err != nil {
				return final{err}
			}
			answer, err := c.js.PublishAsync(queuePrefix+job.Selector.token(), data, jetstream.WithMsgID(fmt.Sprint(job.ID, "@", after)))
			if err != nil {
				return err
			}
			sent = append(sent, answer)
		}
		for _, answer := range sent {
			select {
			case ack := <-answer.Ok():
				jobs[0].Ticket, jobs = ack.Sequence, jobs[1:]
			case err := <-answer.Err():
				return err
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
}

func (c *Client) announce(selector Selector) {
	_ = c.conn.Publish(newsSubject, []byte(selector.token())) // workers also look for themselves
}

// OnNews calls back with the selector of each submission, until ctx ends. Some may be missed.
func (c *Client) OnNews(ctx context.Context, heard func(Selector)) error {
	subscription, err := c.conn.Subscribe(newsSubject, func(message *nats.Msg) {
		if selector, valid := parseToken(string(message.Data)); valid {
			heard(selector)
		}
	})
	if err == nil {
		context.AfterFunc(ctx, func() { _ = subscription.Unsubscribe() })
	}
	return err
}

// A Backlog is the jobs that wait for one kind of device.
type Backlog struct {
	Selector Selector `json:"selector"`
	Jobs     int      `json:"jobs"`
}

// Backlogs lists the queues that are not empty. It costs one request, however many jobs they hold.
func (c *Client) Backlogs(ctx context.Context) (backlogs []Backlog, err error) {
	info, err := streamInfo(ctx, c.queue, jetstream.WithSubjectFilter(queuePrefix+"*"))
	if err != nil {
		return nil, err
	}
	for _, subject := range slices.Sorted(maps.Keys(info.State.Subjects)) {
		if selector, valid := parseToken(strings.TrimPrefix(subject, queuePrefix)); valid {
			backlogs = append(backlogs, Backlog{selector, int(info.State.Subjects[subject])})
		}
	}
	return backlogs, nil
}

func streamInfo(ctx context.Context, stream jetstream.Stream, options ...jetstream.StreamInfoOpt) (info *jetstream.StreamInfo, err error) {
	err = ask(ctx, func(ctx context.Context) (err error) {
		info, err = stream.Info(ctx, options...)
		return err
	})
	return info, err
}

// A Queue hands out the tickets of one selector, each to one of the workers that ask.
type Queue struct{ consumer jetstream.Consumer }

// Queue joins the readers of a selector's tickets.
func (c *Client) Queue(ctx context.Context, selector Selector) (*Queue, error) {
	ctx, cancel := context.WithTimeout(ctx, setupTimeout)
	defer cancel()
	name := fmt.Sprintf("%.12x", sha256.Sum256([]byte(selector.token())))
	consumer, err := c.queue.Consumer(ctx, name)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		consumer, err = c.queue.CreateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: name, Description: selector.String(), FilterSubject: queuePrefix + selector.token(),
			AckPolicy: jetstream.AckExplicitPolicy, AckWait: ticketTime, MaxAckPending: -1, MaxWaiting: maxPulls, InactiveThreshold: consumerLife,
		})
	}
	if err != nil {
		return nil, err
	}
	return &Queue{consumer}, nil
}

// A Ticket is an offer of a job. It must be claimed or handed back.
type Ticket struct{ message jetstream.Msg }

// HandBack leaves the job to another device. It keeps its place.
func (t *Ticket) HandBack() { _ = t.message.Nak() } // or else it comes again after ticketTime

// Take returns the first ticket, or nil if there is none now.
func (q *Queue) Take() (*Ticket, error) { return first(q.consumer.FetchNoWait(1)) }

// Await is Take, but waits some seconds for one. It cannot be cancelled, as a ticket on its way would be delayed.
func (q *Queue) Await() (*Ticket, error) {
	return first(q.consumer.Fetch(1, jetstream.FetchMaxWait(pullTime)))
}

func first(batch jetstream.MessageBatch, err error) (*Ticket, error) {
	if err != nil {
		return nil, err
	}
	for message := range batch.Messages() {
		return &Ticket{message}, nil
	}
	return nil, batch.Error()
}
