package suite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mobagent/flow"
)

// Load reads flows from files, and from the top level of folders in the order of their names.
// With tags, it returns only the flows that have one of them.
func Load(paths, tags []string) (flows []*flow.Flow, err error) {
	for _, path := range paths {
		files, fault := filesAt(path)
		err = errors.Join(err, fault)
		for _, file := range files {
			loaded, fault := flow.Load(file)
			flows, err = append(flows, loaded), errors.Join(err, fault)
		}
	}
	if err != nil {
		return nil, err
	}
	if len(tags) == 0 {
		return flows, nil
	}
	return tagged(flows, tags)
}

func filesAt(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil // reading it says what is wrong
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		// A name with a dot in front is an editor's lock or macOS's metadata.
		if name := entry.Name(); !entry.IsDir() && name[0] != '.' && strings.EqualFold(filepath.Ext(name), ".flow") {
			files = append(files, filepath.Join(path, name))
		}
	}
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no .flow file; the folders inside it are not searched", path)
	}
	return files, err
}

// tagged refuses a tag that no flow has, so that a misspelt one cannot make a suite pass by leaving flows out.
func tagged(flows []*flow.Flow, lists []string) ([]*flow.Flow, error) {
	var known []string
	for _, f := range flows {
		known = append(known, f.Tags...)
	}
	slices.Sort(known)
	wanted := strings.Split(strings.ToLower(strings.Join(lists, ",")), ",")
	for i, tag := range wanted {
		if wanted[i] = strings.TrimSpace(tag); slices.Contains(known, wanted[i]) {
			continue
		}
		if len(known) == 0 {
			return nil, fmt.Errorf("no flow has the tag %q; give one a line such as: tags %s", wanted[i], wanted[i])
		}
		return nil, fmt.Errorf("no flow has the tag %q; their tags are %s", wanted[i], strings.Join(slices.Compact(known), ", "))
	}
	return slices.DeleteFunc(flows, func(f *flow.Flow) bool {
		return !slices.ContainsFunc(f.Tags, func(tag string) bool { return slices.Contains(wanted, tag) })
	}), nil
}
