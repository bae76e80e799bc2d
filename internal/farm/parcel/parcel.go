// Package parcel carries a job's files to its worker and its results back, as ZIP archives of plain files.
package parcel

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	// MaxBytes is the size of the largest parcel, unpacked: room for a large game's APK.
	MaxBytes = 4 << 30
	// MaxFiles allows a flow for each job of the largest submission, and as much again.
	MaxFiles = 200_000
)

// ErrTooLarge is the error for a parcel past those limits.
var ErrTooLarge = fmt.Errorf("a job's files are limited to %d GB and %d in number", MaxBytes>>30, MaxFiles)

// compressed holds the endings of files that would not shrink.
var compressed = []string{".apk", ".png", ".jpg", ".jpeg", ".webp"}

// Pack writes an archive of the files with these names, which have forward slashes.
func Pack(to io.Writer, from *os.Root, names []string) error {
	var total int64
	for _, name := range names {
		info, err := from.Stat(name)
		switch {
		case err != nil:
			return err
		case !info.Mode().IsRegular():
			return fmt.Errorf("%s is no plain file", name)
		}
		if total += info.Size(); total > MaxBytes || len(names) > MaxFiles {
			return ErrTooLarge
		}
	}
	archive := zip.NewWriter(to)
	for _, name := range names {
		if err := add(archive, from, name); err != nil {
			return err
		}
	}
	return archive.Close()
}

func add(archive *zip.Writer, from *os.Root, name string) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate}
	if slices.Contains(compressed, strings.ToLower(path.Ext(name))) {
		header.Method = zip.Store
	}
	entry, err := archive.CreateHeader(header)
	if err != nil {
		return err
	}
	file, err := from.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(entry, file)
	return err
}

// Unpack writes an archive's files into a folder: those with these names, or all if names is nil.
// It makes no link and replaces no file, and writes nothing if a name leads outside.
func Unpack(archive *zip.Reader, to *os.Root, names []string) error {
	entries := archive.File
	if names != nil {
		wanted := map[string]bool{}
		for _, name := range names {
			wanted[name] = true
		}
		entries = slices.DeleteFunc(slices.Clone(entries), func(entry *zip.File) bool { return !wanted[entry.Name] })
		if len(entries) < len(wanted) {
			return errors.New("the archive lacks some of the job's files")
		}
	}
	var total uint64
	for _, entry := range entries {
		if _, err := filepath.Localize(entry.Name); err != nil || strings.Contains(entry.Name, `\`) || !entry.Mode().IsRegular() {
			return fmt.Errorf("the archive holds %.200q, which is no plain file inside its folder", entry.Name)
		}
		// The reader refuses an entry that is longer than it says.
		if total += min(entry.UncompressedSize64, MaxBytes+1); total > MaxBytes || len(entries) > MaxFiles {
			return ErrTooLarge
		}
	}
	for _, entry := range entries {
		if err := extract(entry, to); err != nil {
			return err
		}
	}
	return nil
}

func extract(entry *zip.File, to *os.Root) error {
	if err := to.MkdirAll(path.Dir(entry.Name), 0o777); err != nil {
		return err
	}
	contents, err := entry.Open()
	if err != nil {
		return err
	}
	defer contents.Close()
	file, err := to.OpenFile(entry.Name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, contents)
	return errors.Join(err, file.Close())
}

// Written lists the plain files below a folder, but for the untouched ones.
func Written(root *os.Root) (names []string, err error) {
	err = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err == nil && !info.ModTime().Equal(untouched) {
			names = append(names, name)
		}
		return err
	})
	return names, err
}

// untouched is the date that MarkUntouched gives. The clock of a file system is too coarse to tell a write by.
var untouched = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// MarkUntouched keeps files out of Written until they change.
func MarkUntouched(root *os.Root, names []string) (err error) {
	for _, name := range names {
		err = errors.Join(err, root.Chtimes(name, untouched, untouched))
	}
	return err
}
