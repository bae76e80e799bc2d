package runfolder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	recordFile, reportFile, framesDir = "run.json", "report.html", "frames"
	// devicesDir has a run's folder for each of several phones.
	devicesDir = "devices"
	// lockFile is held while the run lasts. Its contents are room in reserve for a full disk.
	lockFile = ".running"
	// expiryFile marks a folder that a later run may remove.
	expiryFile = ".temporary"
	defaultDir = "runs"
)

var (
	frameName = regexp.MustCompile(`^\d{3,}\.(jpg|png)$`)
	ownNames  = []string{recordFile, reportFile, recordFile + unfinished, reportFile + unfinished, lockFile, expiryFile}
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
	// While it is held, no other run can have taken it. Windows removes only a closed file.
	held := os.Remove(lock.Path())
	if _ = lock.Close(); held != nil {
		_ = os.Remove(lock.Path()) // a lock left behind does no harm
	}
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
	earlier, ours := runIn(dir)
	for _, phone := range earlier.Devices {
		if err := clearPhone(dir, phone.Folder); err != nil {
			return err
		}
	}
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

// clearPhone removes the folder of one phone of an earlier run, but for what the user has put there.
func clearPhone(dir, folder string) error {
	if path.Dir(folder) != devicesDir || !filepath.IsLocal(folder) {
		return nil
	}
	own := filepath.Join(dir, folder)
	err := clearEarlierRun(own)
	for _, emptied := range []string{filepath.Join(own, framesDir), own, filepath.Dir(own)} {
		if info, missing := os.Lstat(emptied); missing == nil && info.IsDir() {
			_ = os.Remove(emptied) // fails where something is left
		}
	}
	return err
}

// An outline is what a Record and a Summary have in common, and a Summary's folders.
type outline struct {
	Format  int
	Flows   []struct{}
	Devices []struct{ Folder string }
}

func runIn(dir string) (outline, bool) {
	var run outline
	data, err := os.ReadFile(filepath.Join(dir, recordFile))
	if err != nil || json.Unmarshal(data, &run) != nil || run.Format < 1 || run.Flows == nil {
		return outline{}, false
	}
	return run, true
}

// prune removes all but the latest temporary folders under runs/. It spares one that is in use or holds anything else.
func prune(keep int) {
	marks, _ := filepath.Glob(filepath.Join(defaultDir, "[0-9]*-[0-9]*", expiryFile)) // the pattern is sound
	marks = slices.DeleteFunc(marks, func(mark string) bool { return !stamped.MatchString(filepath.Base(filepath.Dir(mark))) })
	slices.SortFunc(marks, func(a, b string) int { return strings.Compare(sortKey(a), sortKey(b)) })
	for _, mark := range marks[:max(0, len(marks)-keep)] {
		dir := filepath.Dir(mark)
		if !untouched(dir) {
			continue
		}
		if lock, busy := tryLock(dir); !busy {
			_ = lock.Close()
			_ = os.RemoveAll(dir) // the next run tries again
		}
	}
}

// untouched reports whether a run's folder holds only what the run wrote.
func untouched(dir string) bool {
	return onlyHolds(dir, func(name string) bool {
		inside := filepath.Join(dir, name)
		switch name {
		case framesDir:
			return onlyHolds(inside, frameName.MatchString)
		case devicesDir:
			return onlyHolds(inside, func(phone string) bool { return untouched(filepath.Join(inside, phone)) })
		}
		return slices.Contains(ownNames, name)
	})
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
