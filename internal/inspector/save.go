package inspector

import (
	"context"
	"fmt"
	"path/filepath"
)

type saveRequest struct{ Name string }

// save writes the draft as it is, faults and all: unfinished work is worth keeping too.
func (d *draft) save(_ context.Context, request saveRequest) (nothing, error) {
	return nothing{}, d.update(func() error { return d.file.save(request.Name, d.text) })
}

// load gives up the draft for what the file holds now.
func (d *draft) load(context.Context, nothing) (nothing, error) {
	return nothing{}, d.update(d.loadFile)
}

// refresh follows a file that was changed elsewhere, unless that would lose an edit.
func (d *draft) refresh(context.Context, nothing) (nothing, error) {
	return nothing{}, d.update(func() error {
		if d.text != d.file.text || d.running {
			return nil
		}
		return d.loadFile()
	})
}

func (d *draft) loadFile() error {
	// Where the file has gone, the draft is the only copy.
	if err := d.file.read(); err != nil || d.file.stored == nil || d.file.text == d.text {
		d.faults = d.faultsOf(d.text)
		return err
	}
	return d.setText(d.file.text)
}

// rescue keeps unsaved edits in a new file. Its name does not end in .flow, or a run of the folder would take it up.
func (d *draft) rescue() (path string, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.text == d.file.text || d.text == "" {
		return "", nil
	}
	name := d.file.freeName(d.file.name, ".unsaved")
	if err := d.file.create(name, []byte(d.text)); err != nil {
		return "", fmt.Errorf("the flow was not saved, and cannot be kept: %w\n%s", err, d.redact(d.text))
	}
	return filepath.Join(d.file.folder, name), nil
}
