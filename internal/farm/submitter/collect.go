package submitter

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"mobagent/agent"
	"mobagent/internal/farm"
	"mobagent/internal/farm/parcel"
	"mobagent/internal/fleet/compare"
	"mobagent/internal/suite"
)

// downloads is how many jobs' results are fetched at once.
const downloads = 8

// A Result is `run`'s for one job, with where it ran. Its status can also be "interrupted" or "cancelled".
type Result struct {
	*agent.Result
	Job    string `json:"job"`
	Device string `json:"device,omitempty"`
	Worker string `json:"worker,omitempty"`
	// Files is the folder with the files that the job wrote, if it wrote any.
	Files string `json:"files,omitempty"`
	// Interruptions counts the earlier attempts that were cut short after they had begun.
	Interruptions int `json:"interruptions,omitempty"`

	// Code is the job's exit code, and Failure its message in full.
	Code    int    `json:"-"`
	Failure string `json:"-"`
	// Case is for JUnit, and Figures are a benchmark's.
	Case    suite.Case      `json:"-"`
	Figures *compare.Device `json:"-"`
}

// A Collector waits for jobs and unpacks their results, each into a folder of Dir that is named by the job's ID.
type Collector struct {
	Client *farm.Client
	Dir    string
	// Changed hears of each state that a job is seen in before its last, and Ended of each result. They are called one at a time.
	Changed func(farm.Job)
	Ended   func(Result)
}

// Collect returns the results in the order of the jobs. After an error, those that it lacks are left out.
func (c Collector) Collect(ctx context.Context, jobs []farm.Job) (results []Result, err error) {
	if err := os.MkdirAll(c.Dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(c.Dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	var turn sync.Mutex
	var fetching errgroup.Group
	fetching.SetLimit(downloads)
	found := map[string]Result{}
	err = c.Client.Follow(ctx, jobs, func(job farm.Job) {
		if !job.State.Final() {
			turn.Lock()
			defer turn.Unlock()
			c.Changed(job)
			return
		}
		fetching.Go(func() error {
			result, err := c.fetch(ctx, root, job)
			if ctx.Err() != nil {
				return nil
			} else if err != nil {
				err = fmt.Errorf("%s %s, but its results cannot be had: %w", job.ID, job.State, err)
			}
			turn.Lock()
			defer turn.Unlock()
			found[job.ID] = result
			c.Ended(result)
			return err
		})
	})
	err = cmp.Or(errors.Join(err, fetching.Wait()), ctx.Err())
	for _, job := range jobs {
		if result, has := found[job.ID]; has {
			results = append(results, result)
		}
	}
	return results, err
}

// fetch returns a result even with an error, since the record alone says how the job ended.
func (c Collector) fetch(ctx context.Context, root *os.Root, job farm.Job) (Result, error) {
	last, dir := job.Latest(), filepath.Join(c.Dir, job.ID)
	r := Result{Job: job.ID, Device: last.Device, Worker: last.Worker, Code: job.Code()}
	for _, earlier := range job.Attempts[:max(0, len(job.Attempts)-1)] {
		if !earlier.Untouched {
			r.Interruptions++
		}
	}
	r.Failure = strings.Replace(last.Error, "Screen: frames", "Screen: "+filepath.Join(dir, "frames"), 1)
	if job.State == farm.Cancelled && last.State != farm.Cancelled {
		r.Failure = "the job was cancelled while it waited"
	}
	var attempts []*agent.Result
	var err error
	if last.Results.Size > 0 {
		if err = c.unpack(ctx, root, job); err == nil && job.Spec.Bench != nil {
			err = readJSON(root, filepath.Join(job.ID, farm.BenchFile), &r.Figures)
		} else if err == nil {
			err = readJSON(root, filepath.Join(job.ID, farm.ResultFile), &attempts)
		}
	} else if job.State == farm.Passed && last.Error != "" {
		err = errors.New(last.Error)
	}
	if _, err := root.Stat(filepath.Join(job.ID, farm.WrittenFolder)); err == nil {
		r.Files = filepath.Join(dir, farm.WrittenFolder)
	}
	r.Case = suite.Case{Name: job.Spec.Name, Device: last.Device, Broken: r.Code == farm.CodeUnavailable || job.State != farm.Passed && job.State != farm.Failed}
	for _, attempt := range attempts {
		if attempt != nil {
			attempt.Report = filepath.Join(dir, "report.html")
			r.Case.Attempts = append(r.Case.Attempts, attempt)
		}
	}
	if r.Case.Result() == nil {
		r.Case.Attempts = []*agent.Result{suite.NoResult(job.Spec.Name, r.Failure)}
	}
	// The record has the last word. JUnit knows only of passing and failing.
	final := r.Case.Result()
	if job.State == farm.Passed {
		final.Status = agent.Passed
	} else if final.Status = agent.Failed; final.Error == "" || strings.HasSuffix(final.Error, ": interrupted") {
		final.Error = r.Failure
	}
	r.Result = new(*final)
	r.Status = agent.Status(job.State)
	return r, err
}

func (c Collector) unpack(ctx context.Context, root *os.Root, job farm.Job) error {
	// The folder appears whole or not at all, so one that is there has been collected before.
	if _, err := root.Lstat(job.ID); err == nil {
		return nil
	}
	archive, err := parcel.Fetch(ctx, c.Client, "", job.Latest().Results)
	for errors.Is(err, farm.ErrUnreachable) && ctx.Err() == nil {
		archive, err = parcel.Fetch(ctx, c.Client, "", job.Latest().Results)
	}
	if err != nil {
		return err
	}
	defer archive.Close()
	partial := "." + job.ID
	if err := cmp.Or(root.RemoveAll(partial), root.Mkdir(partial, 0o777)); err != nil {
		return err
	}
	folder, err := root.OpenRoot(partial)
	if err != nil {
		return err
	}
	if err := errors.Join(parcel.Unpack(archive.Reader, folder, nil), folder.Close()); err != nil {
		return errors.Join(err, root.RemoveAll(partial))
	}
	return root.Rename(partial, job.ID)
}

// readJSON leaves into alone if the job did not get as far as the file.
func readJSON(root *os.Root, name string, into any) error {
	data, err := root.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
