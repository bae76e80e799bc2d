package runfolder

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"mobagent/agent"
)

// An Overview is the folder of a run on several phones: a page and a run.json about all, above a Folder for each.
// It is safe for concurrent use.
type Overview struct {
	lock *flock.Flock

	mu      sync.Mutex
	disk    disk
	summary Summary
	pause   time.Duration
	// due is set while a change waits to be saved.
	due *time.Timer
}

// CreateOverview makes the folder as Create does. Options.Device is not used.
func CreateOverview(options Options, serials []string, sharded bool) (*Overview, error) {
	started := time.Now()
	dir, lock, err := claim(options.Dir, started)
	if err != nil {
		return nil, unclaimed(err)
	}
	o := &Overview{lock: lock, disk: disk{dir: dir, write: os.WriteFile}}
	o.summary = Summary{Format: Format, Status: Running, Started: started, Sharded: sharded, Flows: []Entry{}}
	for i, name := range FileNames(serials) {
		o.summary.Devices = append(o.summary.Devices, Phone{Serial: serials[i], Folder: path.Join(devicesDir, name)})
	}
	if err := o.save(); err != nil {
		unlock(lock)
		return nil, unclaimed(err)
	}
	if options.Dir == "" && options.Keep > 0 {
		prune(options.Keep)
	}
	return o, nil
}

// unfitForAName is what some file system refuses in a name, or gives a meaning to.
var unfitForAName = regexp.MustCompile(`[^A-Za-z0-9._-]|^\.|\.$|^$`)

// FileNames returns a name for each serial that any file system takes, and tells from the others.
func FileNames(serials []string) (names []string) {
	const longest = 100
	taken := map[string]bool{}
	for _, serial := range serials {
		base := unfitForAName.ReplaceAllString(fmt.Sprintf("%.*s", longest, serial), "_")
		name := base
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s-%d", base, n)
		}
		taken[strings.ToLower(name)], names = true, append(names, name)
	}
	return names
}

// Report is the path of report.html.
func (o *Overview) Report() string { return filepath.Join(o.disk.dir, reportFile) }

// Folder says where the phone with that index is recorded.
func (o *Overview) Folder(phone int) Options {
	o.mu.Lock()
	defer o.mu.Unlock()
	own := o.summary.Devices[phone]
	return Options{Dir: filepath.Join(o.disk.dir, own.Folder), Device: own.Serial}
}

// Update changes the summary, which is saved a moment later.
func (o *Overview) Update(change func(*Summary)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if change(&o.summary); o.due != nil {
		return
	}
	o.due = time.AfterFunc(o.pause, func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		if o.due = nil; o.summary.Status == Running {
			_ = o.save() // Close reports it if the last one fails too
		}
	})
}

// Close writes the finished overview.
func (o *Overview) Close(status agent.Status) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	defer unlock(o.lock)
	if o.summary.Status = status; o.due != nil {
		o.due.Stop()
	}
	return o.save()
}

func (o *Overview) save() error {
	began := time.Now()
	o.summary.MS = began.Sub(o.summary.Started).Milliseconds()
	err := o.disk.publish(&o.summary, "overview.html")
	o.pause = pauseAfter(began)
	return err
}
