package parcel

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"io"
	"os"

	"mobagent/internal/farm"
)

// Send packs files into the farm's object store, by way of a temporary file in scratch.
func Send(ctx context.Context, client *farm.Client, scratch string, from *os.Root, names []string) (farm.Blob, error) {
	if len(names) == 0 {
		return farm.Blob{}, nil
	}
	file, err := os.CreateTemp(scratch, "mobagent-*.zip")
	if err != nil {
		return farm.Blob{}, err
	}
	defer discard(file)
	buffered := bufio.NewWriter(file)
	if err := cmp.Or(Pack(buffered, from, names), buffered.Flush()); err != nil {
		return farm.Blob{}, err
	}
	size, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return farm.Blob{}, err
	}
	return client.Upload(ctx, file, size)
}

// A Fetched is an archive from the object store, in a temporary file. Several may unpack it at once.
type Fetched struct {
	*zip.Reader
	file *os.File
}

// Fetch downloads an archive into scratch.
func Fetch(ctx context.Context, client *farm.Client, scratch string, blob farm.Blob) (_ *Fetched, err error) {
	if blob.Size > 2*MaxBytes {
		return nil, ErrTooLarge
	}
	fetched := &Fetched{}
	if fetched.file, err = os.CreateTemp(scratch, "mobagent-*.zip"); err != nil {
		return nil, err
	}
	if err = client.Download(ctx, blob, fetched.file); err == nil {
		fetched.Reader, err = zip.NewReader(fetched.file, blob.Size)
	}
	if err != nil {
		fetched.Close()
		return nil, err
	}
	return fetched, nil
}

// Close deletes the file.
func (f *Fetched) Close() { discard(f.file) }

func discard(file *os.File) {
	_ = file.Close()
	_ = os.Remove(file.Name()) // it is in a temporary folder
}
