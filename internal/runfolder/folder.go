// Package runfolder keeps the record of a run: run.json, frames as image files, and report.html.
// All three are written in the background as the run goes, and are whole at every moment.
package runfolder

import (
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"mobagent/agent"
)

const (
	// DefaultKeep is how many folders stay under runs/: some 100 MB of ordinary runs.
	DefaultKeep = 100
	// backlog is how many steps' frames may wait for the disk. Past it a step's are left out, and the run is not slowed.
	backlog = 8
	// queued is how many events may wait: more than a second's, which the slowest checkpoint takes.
	queued = 4096
)

// Options say where a run is recorded.
type Options struct {
	// Dir is the folder; if empty, a new one under runs/, of which only the latest Keep stay (all if Keep is 0).
	Dir    string
	Keep   int
	Device string
}

// A Folder records one run. Its methods are called from one goroutine.
type Folder struct {
	dir        string
	lock       *flock.Flock
	thumbnails thumbnailer
	// scribe belongs to the background, which does the tasks in order.
	scribe  *scribe
	tasks   chan func()
	done    chan struct{}
	waiting atomic.Int32 // steps with frames among the tasks
}

// Create makes the run's folder, replacing an earlier run's files and no others.
func Create(options Options) (*Folder, error) { return create(options, os.WriteFile) }

func create(options Options, write writeFunc) (*Folder, error) {
	started := time.Now()
	dir, lock, err := claim(options.Dir, started)
	if err == nil {
		if err = os.MkdirAll(filepath.Join(dir, framesDir), 0o755); err != nil {
			unlock(lock)
		}
	}
	if err != nil {
		return nil, unclaimed(err)
	}
	record := Record{Format: Format, Status: Running, Device: options.Device, Started: started, Flows: []*Flow{}}
	f := &Folder{dir: dir, lock: lock, scribe: newScribe(dir, record, write), tasks: make(chan func(), queued), done: make(chan struct{})}
	f.tasks <- f.scribe.begin
	if options.Dir == "" && options.Keep > 0 {
		f.tasks <- func() { prune(options.Keep) }
	}
	go f.work()
	return f, nil
}

func unclaimed(why error) error {
	return fmt.Errorf("cannot make the run's folder; name another with --out: %w", why)
}

func (f *Folder) work() {
	defer close(f.done)
	openFolders.Add(1)
	defer openFolders.Add(-1)
	var due <-chan time.Time
	for {
		select {
		case task, open := <-f.tasks:
			if !open {
				return
			}
			if task(); due == nil {
				due = time.After(f.scribe.pause)
			}
		case <-due:
			due = nil
			_ = f.scribe.checkpoint() // Close reports it if the last one fails too
		}
	}
}

// Report is the path of report.html.
func (f *Folder) Report() string { return filepath.Join(f.dir, reportFile) }

// BeginFlow starts the record of a flow or a goal.
func (f *Folder) BeginFlow(name string) { f.tasks <- func() { f.scribe.beginFlow(name) } }

// Observe records an event of the flow in progress. It does not wait for the disk.
func (f *Folder) Observe(event agent.Event) {
	ended, isStep := event.(agent.StepEnded)
	if !isStep {
		f.tasks <- func() { f.scribe.note(event) }
		return
	}
	// A failure's frames are worth twice the memory.
	if waiting := f.waiting.Load(); waiting >= 2*backlog || waiting >= backlog && ended.Status != agent.Failed {
		ended.Before, ended.After = nil, nil
		f.tasks <- func() { f.scribe.addStep(ended, nil, nil) }
		return
	}
	before, after := f.thumbnails.of(ended.Before), f.thumbnails.of(ended.After)
	if ended.Before = nil; ended.Status != agent.Failed {
		ended.After = nil
	}
	f.waiting.Add(1)
	f.tasks <- func() {
		f.scribe.addStep(ended, before, after)
		f.waiting.Add(-1)
	}
}

// EndFlow closes the record of the flow in progress. It returns the file that shows the screen at a failure, if any.
func (f *Folder) EndFlow(result agent.Result) (failureScreen string) {
	saved := make(chan *Picture, 1)
	f.tasks <- func() { saved <- f.scribe.endFlow(result) }
	if result.Status != agent.Failed {
		return ""
	}
	if picture := <-saved; picture != nil {
		return filepath.Join(f.dir, picture.File)
	}
	return ""
}

// Close writes the finished record. Warning is why frames are missing from it, and err why it could not be written.
func (f *Folder) Close(status agent.Status) (warning, err error) {
	close(f.tasks)
	<-f.done
	defer unlock(f.lock)
	f.scribe.record.Status = status
	err = f.scribe.checkpoint()
	return f.scribe.disk.trouble, err
}
