package farm

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"
)

// A Status is the farm at a glance.
type Status struct {
	Workers []WorkerStatus `json:"workers"`
	Queues  []QueueStatus  `json:"queues"`
	// Jobs counts the records that are kept, in whatever state, and Bytes the room that their files take.
	Jobs     uint64        `json:"jobs"`
	Bytes    uint64        `json:"bytes"`
	Replicas int           `json:"replicas"`
	Keep     time.Duration `json:"keep_ns"`
}

// A WorkerStatus is a worker and how long ago it last spoke.
type WorkerStatus struct {
	Worker
	Silent time.Duration `json:"silent_ns"`
}

// A QueueStatus is a backlog and how many devices could take its jobs.
type QueueStatus struct {
	Backlog
	Devices int `json:"devices"`
}

// Status reads one record for each worker, and none for a device or a job.
func (c *Client) Status(ctx context.Context) (*Status, error) {
	workers, err := c.Workers(ctx)
	if err != nil {
		return nil, err
	}
	backlogs, err := c.Backlogs(ctx)
	if err != nil {
		return nil, err
	}
	jobs, err := streamInfo(ctx, c.jobs)
	if err != nil {
		return nil, err
	}
	files, err := streamInfo(ctx, c.chunks)
	if err != nil {
		return nil, err
	}
	status := &Status{Workers: workers, Queues: []QueueStatus{}, Jobs: jobs.State.Msgs, Bytes: files.State.Bytes, Replicas: jobs.Config.Replicas, Keep: jobs.Config.MaxAge}
	for _, backlog := range backlogs {
		status.Queues = append(status.Queues, QueueStatus{backlog, len(Matching(workers, backlog.Selector))})
	}
	return status, nil
}

// Workers lists the workers by name.
func (c *Client) Workers(ctx context.Context) ([]WorkerStatus, error) {
	info, err := streamInfo(ctx, c.fleet)
	if err != nil {
		return nil, err
	}
	found := map[string]WorkerStatus{}
	// Records move to the end as we read, so in a busy farm the end never comes: stop once they only repeat.
	for sequence, again := uint64(0), 0; again <= len(found); {
		message, err := readAfter(ctx, c.fleet, workerPrefix+"*", sequence)
		if err != nil {
			return nil, err
		} else if message == nil {
			break
		}
		var worker Worker
		if sequence = message.Sequence; decode(message.Data, &worker) != nil || worker.Gone {
			continue
		}
		if _, met := found[worker.Session]; met {
			again++
		}
		found[worker.Session] = WorkerStatus{worker, max(0, info.TimeStamp.Sub(message.Time))}
	}
	workers := slices.AppendSeq([]WorkerStatus{}, maps.Values(found))
	slices.SortFunc(workers, func(a, b WorkerStatus) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Session, b.Session))
	})
	return workers, nil
}

// Matching returns the devices in service that a selector matches.
func Matching(workers []WorkerStatus, selector Selector) (devices []Device) {
	for _, worker := range workers {
		for _, device := range worker.Devices {
			if device.Trouble == "" && worker.Silent < worker.Lease && selector.Matches(device.Labels) {
				devices = append(devices, device)
			}
		}
	}
	return devices
}
