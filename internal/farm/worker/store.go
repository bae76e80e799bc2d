package worker

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
	lru "github.com/hashicorp/golang-lru/v2"

	"mobagent/internal/farm"
	"mobagent/internal/farm/parcel"
)

const (
	// keptParcels spares a host the download of one APK for each of its phones and jobs.
	keptParcels  = 4
	storePattern = "mobagent-worker-*"
)

// A store is a worker's temporary folder.
type store struct {
	client  *farm.Client
	dir     string
	lock    *flock.Flock
	parcels *lru.Cache[farm.Blob, *download]
}

type download struct {
	sync.Mutex
	archive *parcel.Fetched
	evicted bool
}

func newStore(client *farm.Client) (s *store, err error) {
	removeOrphans()
	s = &store{client: client}
	if s.dir, err = os.MkdirTemp("", storePattern); err != nil {
		return nil, err
	}
	// The lock gets its name only once it is held, or another worker could take the folder for an orphan.
	s.lock = flock.New(filepath.Join(s.dir, "new"))
	if s.lock.Lock() == nil {
		_ = os.Rename(s.lock.Path(), filepath.Join(s.dir, "lock")) // without it, a killed worker's folder merely stays
	}
	s.parcels, err = lru.NewWithEvict(keptParcels, func(_ farm.Blob, d *download) { go d.evict() })
	return s, err
}

// removeOrphans clears up after workers that were killed.
func removeOrphans() {
	locks, _ := filepath.Glob(filepath.Join(os.TempDir(), storePattern, "lock")) // the pattern is sound
	for _, path := range locks {
		lock := flock.New(path)
		if free, _ := lock.TryLock(); free {
			_ = lock.Close()
			_ = os.RemoveAll(filepath.Dir(path)) // the next worker tries again
		}
	}
}

func (s *store) close() {
	s.parcels.Purge()
	_ = s.lock.Close()
	_ = os.RemoveAll(s.dir) // or else the next worker does
}

func (d *download) evict() {
	d.Lock()
	defer d.Unlock()
	if d.evicted = true; d.archive != nil {
		d.archive.Close()
		d.archive = nil
	}
}

func (s *store) unpack(ctx context.Context, spec farm.Spec, to *os.Root) (err error) {
	d := &download{}
	if known, found, _ := s.parcels.PeekOrAdd(spec.Parcel, d); found {
		d = known
		s.parcels.Get(spec.Parcel) // as recently used
	}
	d.Lock()
	defer d.Unlock()
	archive := d.archive
	if archive == nil {
		if archive, err = parcel.Fetch(ctx, s.client, s.dir, spec.Parcel); err != nil {
			return err
		} else if d.evicted {
			defer archive.Close()
		} else {
			d.archive = archive
		}
	}
	if err := parcel.Unpack(archive.Reader, to, spec.Files); err != nil {
		return err
	}
	return parcel.MarkUntouched(to, spec.Files)
}

// A folder holds one job's files and its results, side by side.
type folder struct {
	store                 *store
	whole, files, results *os.Root
}

func (s *store) prepare(ctx context.Context, spec farm.Spec) (*folder, error) {
	dir, err := os.MkdirTemp(s.dir, "job-")
	if err != nil {
		return nil, err
	}
	f := &folder{store: s}
	if f.whole, err = os.OpenRoot(dir); err != nil {
		return nil, err
	}
	if f.files, err = f.newRoot(farm.WrittenFolder); err == nil {
		f.results, err = f.newRoot("results")
	}
	if err == nil && len(spec.Files) > 0 {
		err = s.unpack(ctx, spec, f.files)
	}
	if err != nil {
		f.remove()
		return nil, err
	}
	return f, nil
}

func (f *folder) newRoot(name string) (*os.Root, error) {
	if err := f.whole.Mkdir(name, 0o700); err != nil {
		return nil, err
	}
	return os.OpenRoot(filepath.Join(f.whole.Name(), name))
}

// send stores the results, with the files that the job wrote among them.
func (f *folder) send(ctx context.Context) (farm.Blob, error) {
	written, err := parcel.Written(f.files)
	for _, name := range written {
		name = path.Join(farm.WrittenFolder, name)
		err = errors.Join(err, f.results.MkdirAll(path.Dir(name), 0o700), f.whole.Rename(name, path.Join("results", name)))
	}
	if err != nil {
		return farm.Blob{}, err
	}
	names, err := parcel.Written(f.results)
	if err != nil {
		return farm.Blob{}, err
	}
	return parcel.Send(ctx, f.store.client, f.store.dir, f.results, names)
}

func (f *folder) remove() {
	for _, root := range []*os.Root{f.files, f.results, f.whole} {
		if root != nil {
			_ = root.Close()
		}
	}
	_ = os.RemoveAll(f.whole.Name()) // or else with the store
}
