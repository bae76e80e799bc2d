package runfolder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	recordFile, reportFile, framesDir = "run.json", "report.html", "frames"
	// lockFile is held while the run lasts. Its contents are room in reserve for a full disk.
	lockFile = ".running"
	// expiryFile marks a folder that a later run may remove.
	expiryFile = ".temporary"
	defaultDir = "runs"
)

var (
	frameName = regexp.MustCompile(`^\d{3,}\.(jpg|png)$`)
	ownNames  = []string{recordFile, reportFile, recordFile + unfinished, reportFile + unfinished, framesDir, lockFile, expiryFile}
)

// claim returns a folder that no other run writes to: dir, or a new one under runs/ if dir is empty, or under dir if that is busy.
func claim(dir string, started time.Time) (string, *flock.Flock, error) {
	stamp := started.Format("20060102-150405")
	if dir == "" {
		dir, lock, err := claimNew(filepath.Join(defaultDir, stamp))
		if err == nil {
			// Without its mark the folder merely stays.
			_ = os.WriteFile(filepath.Join(dir, expiryFile), []byte("Later runs remove this folder. To keep it, delete this file.\n"), 0o644)
		}
		return dir, lock, err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", nil, err
	}
	lock, busy := tryLock(dir)
	if busy {
		return claimNew(filepath.Join(dir, stamp))
	}
	if err := clearEarlierRun(dir); err != nil {
		unlock(lock)
		return "", nil, err
	}
	return dir, lock, nil
}

// claimNew leaves it to the file system to say who was first.
func claimNew(base string) (string, *flock.Flock, error) {
	if err := os.MkdirAll(filepath.Dir(base), 0o755); err != nil {
		return "", nil, err
	}
	for n, dir := 2, base; ; n, dir = n+1, fmt.Sprintf("%s-%d", base, n) {
		err := os.Mkdir(dir, 0o755)
		if err == nil {
			lock, _ := tryLock(dir)
			return dir, lock, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", nil, err
		}
	}
}

// tryLock takes a folder as free where the file system has no locks.
func tryLock(dir string) (lock *flock.Flock, busy bool) {
	lock = flock.New(filepath.Join(dir, lockFile))
	locked, err := lock.TryLock()
	return lock, err == nil && !locked
}

func unlock(lock *flock.Flock) {
	_ = os.Remove(lock.Path()) // an empty lock left behind does no harm
	_ = lock.Close()
}

// clearEarlierRun removes the files of a run from dir, and refuses if files with their names are someone else's.
func clearEarlierRun(dir string) error {
	files := []string{reportFile, expiryFile}
	frames, _ := os.ReadDir(filepath.Join(dir, framesDir)) // there may be none
	for _, frame := range frames {
		if frameName.MatchString(frame.Name()) {
			files = append(files, filepath.Join(framesDir, frame.Name()))
		}
	}
	ours := holdsRun(dir)
	for _, name := range append(files, recordFile) {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err != nil {
			continue
		}
		if !ours {
			return fmt.Errorf("%s is no earlier run's, and would be overwritten", path)
		}
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return nil
}

func holdsRun(dir string) bool {
	var record struct {
		Format int
		Flows  []struct{}
	}
	data, err := os.ReadFile(filepath.Join(dir, recordFile))
	return err == nil && json.Unmarshal(data, &record) == nil && record.Format > 0 && record.Flows != nil
}

// prune removes all but the latest temporary folders under runs/. It spares one that is in use or holds anything else.
func prune(keep int) {
	marks, _ := filepath.Glob(filepath.Join(defaultDir, "[0-9]*-[0-9]*", expiryFile)) // the pattern is sound
	marks = slices.DeleteFunc(marks, func(mark string) bool { return !stamped.MatchString(filepath.Base(filepath.Dir(mark))) })
	slices.SortFunc(marks, func(a, b string) int { return strings.Compare(sortKey(a), sortKey(b)) })
	for _, mark := range marks[:max(0, len(marks)-keep)] {
		dir := filepath.Dir(mark)
		if !onlyHolds(dir, func(name string) bool { return slices.Contains(ownNames, name) }) ||
			!onlyHolds(filepath.Join(dir, framesDir), frameName.MatchString) {
			continue
		}
		if lock, busy := tryLock(dir); !busy {
			_ = lock.Close()
			_ = os.RemoveAll(dir) // the next run tries again
		}
	}
}

var stamped = regexp.MustCompile(`^(\d{8}-\d{6})(?:-(\d+))?$`)

// sortKey puts the tenth run of a second after the ninth.
func sortKey(mark string) string {
	parts := stamped.FindStringSubmatch(filepath.Base(filepath.Dir(mark)))
	return fmt.Sprintf("%s %9s", parts[1], parts[2])
}

func onlyHolds(dir string, wanted func(name string) bool) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !wanted(entry.Name()) })
}
