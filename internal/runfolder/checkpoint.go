package runfolder

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	// A checkpoint follows a change by pauseFactor times what the last one took, so that they cost 2% of a core.
	pauseFactor                 = 50
	shortestPause, longestPause = 500 * time.Millisecond, 30 * time.Second
	// crowd is how many folders of one process are updated at that rate. More of them share those 8% of a core.
	crowd = 4
	// reserved is room for the record and the report of an ordinary run.
	reserved = 512 << 10
	// unfinished ends the name of a file until it is whole.
	unfinished = ".part"
)

var (
	openFolders atomic.Int32
	// publishing keeps the phones of a long run, which all end together, from each holding its report in memory at once.
	publishing sync.Mutex
)

type writeFunc func(path string, data []byte, mode fs.FileMode) error

// A disk writes a folder's files, each whole or not at all.
type disk struct {
	dir   string
	write writeFunc
	// trouble is the first write that failed.
	trouble error
}

func (d *disk) save(name string, data []byte) error {
	path := filepath.Join(d.dir, name)
	err := d.write(path+unfinished, data, 0o644)
	if err == nil {
		err = os.Rename(path+unfinished, path)
	}
	if err != nil {
		_ = os.Remove(path + unfinished) // it may not even exist
		d.trouble = cmp.Or(d.trouble, err)
	}
	return err
}

// publish writes a record as run.json, and with the named template as the report.
func (d *disk) publish(record any, template string) error {
	publishing.Lock()
	defer publishing.Unlock()
	data, err := json.Marshal(record)
	if err == nil {
		err = d.save(recordFile, append(data, '\n'))
	}
	var page bytes.Buffer
	if err == nil {
		err = writePage(&page, template, record)
	}
	if err == nil {
		err = d.save(reportFile, page.Bytes())
	}
	return err
}

// pauseAfter is the time from a change to the next checkpoint, if the last one began then.
func pauseAfter(began time.Time) time.Duration {
	return min(max(pauseFactor*time.Since(began), shortestPause), longestPause) * time.Duration(max(1, openFolders.Load()/crowd))
}

// reserve takes what room it can, to give it up if the disk fills.
func (d *disk) reserve() { _ = d.write(filepath.Join(d.dir, lockFile), make([]byte, reserved), 0o644) }

func full(err error) bool { return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) }

// checkpoint brings run.json and the report up to date.
func (s *scribe) checkpoint() error {
	began := time.Now()
	s.record.MS = began.Sub(s.record.Started).Milliseconds()
	err := s.insist(func() error {
		if s.disk.trouble != nil {
			s.notice("Frames are missing from this record: " + s.disk.trouble.Error())
		}
		return s.disk.publish(&s.record, "report.html")
	})
	// Only now does nothing on the disk refer to them.
	s.album.removeReleased()
	s.pause = pauseAfter(began)
	return err
}

// insist makes room for a write on a full disk, giving up what matters least first.
func (s *scribe) insist(write func() error) error {
	err := write()
	if full(err) {
		_ = os.Truncate(filepath.Join(s.disk.dir, lockFile), 0) // the next write shows whether it helped
		s.album.removeReleased()
		err = write()
	}
	for full(err) && s.shed() {
		err = write()
	}
	return err
}

// shed drops the frames and maps of the older half of the steps that have any, and then the prompts.
func (s *scribe) shed() bool {
	var steps []*Step
	for _, flow := range s.record.Flows {
		for _, step := range flow.Steps {
			if step.Before != nil || step.After != nil || step.Map != nil {
				steps = append(steps, step)
			}
		}
	}
	for _, step := range steps[:(len(steps)+1)/2] {
		s.album.release(step.Before)
		s.album.release(step.After)
		step.Before, step.After, step.Map = nil, nil, nil
	}
	s.album.removeReleased()
	return len(steps) > 0 || s.shedPrompts()
}

func (s *scribe) shedPrompts() (some bool) {
	for _, flow := range s.record.Flows {
		for _, call := range flow.Calls {
			some = some || call.Prompt != ""
			call.System, call.Prompt, call.Reply = "", "", ""
		}
	}
	return some
}
