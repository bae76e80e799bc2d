package parcel_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mobagent/internal/farm/parcel"
)

// newRoot returns a root, and the otherwise empty folder that it is in.
func newRoot(t *testing.T) (*os.Root, string) {
	outer := t.TempDir()
	_ = os.Mkdir(filepath.Join(outer, "job"), 0o700)
	root, err := os.OpenRoot(filepath.Join(outer, "job"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = root.Close() })
	return root, outer
}

func unpack(data []byte, to *os.Root, names []string) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	return parcel.Unpack(archive, to, names)
}

func archiveOf(header zip.FileHeader) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	_, _ = archive.CreateRaw(&header)
	_ = archive.Close()
	return data.Bytes()
}

func TestAJobGetsItsOwnFilesAndReturnsWhatItWrote(t *testing.T) {
	from, _ := newRoot(t)
	to, _ := newRoot(t)
	all, own := []string{"a.flow", "other.flow", "é/t.csv"}, []string{"a.flow", "é/t.csv"}
	err := from.Mkdir("é", 0o700)
	for _, name := range all {
		err = errors.Join(err, from.WriteFile(name, []byte(name), 0o600))
	}
	var data bytes.Buffer
	if err = errors.Join(err, parcel.Pack(&data, from, all), unpack(data.Bytes(), to, own), parcel.MarkUntouched(to, own)); err != nil {
		t.Fatal(err)
	}
	if text, _ := to.ReadFile("é/t.csv"); string(text) != "é/t.csv" {
		t.Errorf("it holds %q", text)
	}
	err = errors.Join(to.WriteFile("é/t.csv", []byte("é/T.csv"), 0o600), to.WriteFile("new.png", nil, 0o600))
	if written, fault := parcel.Written(to); err != nil || fault != nil || !slices.Equal(written, []string{"new.png", "é/t.csv"}) {
		t.Error(written, err, fault)
	}
	if unpack(data.Bytes(), to, own) == nil || unpack(data.Bytes(), to, []string{"absent"}) == nil {
		t.Error("a file was replaced, or one that is missing went unnoticed")
	}
}

func TestNothingIsWrittenOutside(t *testing.T) {
	link := zip.FileHeader{Name: "link"}
	link.SetMode(fs.ModeSymlink)
	root, outer := newRoot(t)
	if err := root.Symlink(outer, "way"); err != nil {
		t.Fatal(err)
	}
	for _, header := range []zip.FileHeader{
		{Name: "../x"}, {Name: "a/../../x"}, {Name: outer + "/x"}, {Name: `..\x`}, {Name: "way/x"}, link, {Name: "huge", UncompressedSize64: 1 << 63},
	} {
		if err := unpack(archiveOf(header), root, nil); err == nil {
			t.Errorf("%s was unpacked", header.Name)
		}
	}
	if beside, _ := os.ReadDir(outer); len(beside) != 1 {
		t.Error(beside)
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add(archiveOf(zip.FileHeader{Name: "a/b.flow"}))
	f.Add(archiveOf(zip.FileHeader{Name: "../b.flow"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		root, outer := newRoot(t)
		_ = unpack(data, root, nil)
		if beside, _ := os.ReadDir(outer); len(beside) != 1 {
			t.Error(beside)
		}
	})
}
