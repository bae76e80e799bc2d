// Package farm keeps a queue of jobs for phones on NATS JetStream.
//
// A job's record is the only truth about it, and changes by compare-and-set alone. The tickets of the work queue merely
// say where to look, so one that comes twice does no harm. docs/farm.md has the whole protocol.
package farm

import (
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
)

const (
	// Format is the version of all that the farm stores.
	Format = 1
	// MaxAttempts keeps a job that kills its workers from killing them all.
	MaxAttempts = 3
)

// A State is where a job is in its life.
type State string

// The states. All but the first two are final.
const (
	Queued      State = "queued"
	Running     State = "running"
	Passed      State = "passed"
	Failed      State = "failed"
	Interrupted State = "interrupted"
	Cancelled   State = "cancelled"
)

// Final reports whether a job in this state will never change again.
func (s State) Final() bool { return s != Queued && s != Running }

// A Job is the stored record of one flow, goal or benchmark, for one device.
type Job struct {
	Format int `json:"format"`
	// ID is that of its submission, a dash, and its number there.
	ID       string   `json:"id"`
	State    State    `json:"state"`
	Spec     Spec     `json:"spec"`
	Selector Selector `json:"selector"`
	// Repeatable allows another attempt after one that was interrupted.
	Repeatable bool      `json:"repeatable,omitempty"`
	Submitted  time.Time `json:"submitted"`
	Attempts   []Attempt `json:"attempts,omitempty"`
	// Cancelling asks the worker of a running job to stop it.
	Cancelling bool `json:"cancelling,omitempty"`
	// Ticket is the job's place in the queue, if known.
	Ticket uint64 `json:"ticket,omitempty"`
}

// A Spec says what a job does. It has no room for a secret's value, nor for a model's address or key: those are the worker's.
type Spec struct {
	Name string `json:"name"`
	// One of the first three is set, or Bench with a flow or none. Flow is a path in the job's folder.
	Flow  string `json:"flow,omitempty"`
	Steps string `json:"steps,omitempty"`
	Goal  string `json:"goal,omitempty"`
	Bench *Bench `json:"bench,omitempty"`

	// Dir is where in the job's folder the flow's paths start.
	Dir string `json:"dir,omitempty"`
	// Files are what the job's folder starts with, taken from the archive Parcel.
	Files  []string `json:"files,omitempty"`
	Parcel Blob     `json:"parcel,omitzero"`

	Variables map[string]string `json:"variables,omitempty"`
	// Secrets names the worker's secrets that the job uses.
	Secrets    []string      `json:"secrets,omitempty"`
	VisionOnly bool          `json:"vision_only,omitempty"`
	Timeout    time.Duration `json:"timeout_ns,omitempty"`
	Press      time.Duration `json:"press_ns,omitempty"`
	Retries    int           `json:"retries,omitempty"`
	// Limit is how long the job may hold its device; zero for no limit.
	Limit time.Duration `json:"limit_ns,omitempty"`

	Hints      []string `json:"hints,omitempty"`
	MaxSteps   int      `json:"max_steps,omitempty"`
	AllowRisky bool     `json:"allow_risky,omitempty"`
}

// A Bench is a benchmark of the device.
type Bench struct {
	Runs   int `json:"runs"`
	Warmup int `json:"warmup"`
}

// An Attempt is one time that a device took the job.
type Attempt struct {
	Worker  string    `json:"worker"`
	Session string    `json:"session"`
	Device  string    `json:"device"`
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended,omitzero"`
	Outcome
}

// An Outcome is how an attempt ended.
type Outcome struct {
	State State `json:"state"`
	// Code is the exit code that `run` would have had.
	Code    int    `json:"code"`
	Error   string `json:"error,omitempty"`
	Results Blob   `json:"results,omitzero"`
	// Untouched says that the attempt ended before its first step, so that another is safe for any job.
	Untouched bool `json:"untouched,omitempty"`
}

// The exit codes of the command line, as an Outcome holds them.
const (
	CodeFailed      = 1
	CodeBadInput    = 2
	CodeUnavailable = 3
)

// Latest returns the job's last attempt, or an empty one.
func (j Job) Latest() Attempt {
	if len(j.Attempts) == 0 {
		return Attempt{}
	}
	return j.Attempts[len(j.Attempts)-1]
}

// Code is the exit code for a job that has ended. It is 0 only for one that passed.
func (j Job) Code() int {
	switch code := j.Latest().Code; {
	case j.State == Passed:
		return 0
	case j.State != Cancelled && (code == CodeBadInput || code == CodeUnavailable):
		return code
	}
	return CodeFailed
}

func (j Job) runsIn(session string) bool { return j.State == Running && j.Latest().Session == session }

// end closes the running attempt, and decides what becomes of the job.
func (j *Job) end(outcome Outcome, now time.Time) {
	attempt := &j.Attempts[len(j.Attempts)-1]
	attempt.Outcome, attempt.Ended, j.State = outcome, now, outcome.State
	if outcome.State == Interrupted && (j.Repeatable || outcome.Untouched) && !j.Cancelling && len(j.Attempts) < MaxAttempts {
		j.State = Queued
	}
}

// ErrNoJob says that an ID names nothing.
var ErrNoJob = errors.New("no such job")

var idPattern = regexp.MustCompile(`^([a-z2-7]{10})(?:-([1-9]\d{0,8}))?$`)

// newID has 50 random bits.
func newID() string { return strings.ToLower(rand.Text()[:10]) }

// Submission returns the part of a job's ID that it shares with the jobs submitted with it.
func Submission(id string) string {
	submission, _, _ := strings.Cut(id, "-")
	return submission
}

// jobSubject returns the subject of a job's record, or a filter for those of a whole submission.
func jobSubject(id string) (string, error) {
	parts := idPattern.FindStringSubmatch(id)
	switch {
	case parts == nil:
		return "", fmt.Errorf("%w: %.40q is no ID, which looks like k3vq7abzmx or k3vq7abzmx-2", ErrNoJob, id)
	case parts[2] == "":
		return jobPrefix + parts[1] + ".*", nil
	}
	return jobPrefix + parts[1] + "." + parts[2], nil
}
