package inspector

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/google/renameio/v2/maybe"
)

// maxFlowBytes is some 10,000 steps. Every keystroke sends and checks the whole flow.
const maxFlowBytes = 256 << 10

var (
	errTooLarge = fmt.Errorf("the inspector edits flows of up to %d KB; split this one with `include`", maxFlowBytes>>10)
	// simpleName names no other folder and no hidden file, on any system, and holds no variable.
	simpleName = regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_ .+-]*$`)
)

// A File is the flow's file, which need not exist yet. Nothing is written outside its folder.
type File struct {
	folder, name string
	// stored is what the file held when it was last read or written, or nil if there was none.
	stored []byte
	// text is that as the editor has it.
	text string
}

// Open reads a flow. An empty path stands for a new one in the working directory.
func Open(path string) (*File, error) {
	if linked, err := filepath.EvalSymlinks(path); path != "" && err == nil {
		path = linked
	}
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	f := &File{folder: folder, name: filepath.Base(path)}
	if path == "" {
		f.name = f.freeName("untitled", ".flow")
	}
	if !strings.EqualFold(filepath.Ext(f.name), ".flow") {
		return nil, fmt.Errorf("%s: the inspector edits a .flow file; `mobagent convert` makes one of JSON, and --url opens a page", path)
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s: there is no folder %s", path, folder)
	}
	if err := f.read(); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *File) read() error {
	stored, err := f.onDisk()
	if err != nil {
		return err
	}
	text, err := decode(stored)
	if err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	f.stored, f.text = stored, text
	return nil
}

// onDisk returns nil if there is no file.
func (f *File) onDisk() ([]byte, error) {
	path := filepath.Join(f.folder, f.name)
	switch info, err := os.Lstat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is no plain file", f.name)
	case info.Size() > maxFlowBytes:
		return nil, fmt.Errorf("%s: %w", f.name, errTooLarge)
	}
	return os.ReadFile(path)
}

// save replaces only what was read. Under another name it makes a new file, which is the flow's from then on.
func (f *File) save(name, text string) (err error) {
	data := encodeLike(f.stored, text)
	if name != f.name {
		if name, err = plainName(name, ".flow"); err != nil {
			return err
		}
	}
	if name == f.name {
		err = f.replace(data)
	} else {
		err = f.create(name, data)
	}
	if err == nil {
		f.name, f.stored, f.text = name, data, text
	}
	return err
}

func (f *File) replace(data []byte) error {
	now, err := f.onDisk()
	switch {
	case err != nil:
		return conflict{err}
	case now == nil:
		return f.create(f.name, data)
	case !bytes.Equal(now, f.stored) && !bytes.Equal(now, data):
		return conflict{fmt.Errorf("%s was changed elsewhere since it was read, and is left as it is", f.name)}
	}
	return maybe.WriteFile(filepath.Join(f.folder, f.name), data, 0o666)
}

// create never replaces a file, and never follows a link.
func (f *File) create(name string, data []byte) error {
	path := filepath.Join(f.folder, name)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return conflict{fmt.Errorf("%s exists, and is left as it is; choose another name", name)}
	} else if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// freeName returns a name that no file in the folder has.
func (f *File) freeName(stem, extension string) string {
	for n, name := 2, stem+extension; ; n, name = n+1, fmt.Sprintf("%s-%d%s", stem, n, extension) {
		if _, err := os.Lstat(filepath.Join(f.folder, name)); err != nil {
			return name
		}
	}
}

// plainName checks a name from the page, and adds the extension if it lacks it.
func plainName(name, extension string) (string, error) {
	if name = strings.TrimSpace(name); !simpleName.MatchString(name) || !filepath.IsLocal(name) {
		return "", fmt.Errorf("%.80q is no plain name; the file goes in the flow's folder, so use letters, digits, - and _", name)
	}
	if !strings.EqualFold(filepath.Ext(name), extension) {
		name += extension
	}
	return name, nil
}
