package mcpserver

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mobagent/flow"
)

// address returns why a browser may not show a URL.
func (p policy) address(address string) error {
	if !strings.HasPrefix(strings.ToLower(address), "file:") {
		return nil
	}
	path, is := fileOf(address)
	if !is {
		return fmt.Errorf("%s is no address of a file on this machine; give the file's path", address)
	}
	_, err := p.file(p.root, path, pageTypes)
	return err
}

func fileOf(address string) (path string, is bool) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "file" || parsed.Host != "" || parsed.Path == "" {
		return "", false
	}
	if path = filepath.FromSlash(parsed.Path); filepath.VolumeName(path[1:]) != "" {
		path = path[1:]
	}
	return path, true
}

// flowFile adds the extension that a name lacks.
func (p policy) flowFile(name string, types []string) (string, error) {
	if name = strings.TrimSpace(name); typeOf(name) == "" {
		name += types[0]
	}
	return p.file(p.root, name, types)
}

// file returns where a name leads through any links, or why it may not be used.
func (p policy) file(dir, name string, types []string) (string, error) {
	path := resolved((&flow.Flow{Dir: dir}).Path(name))
	folders := []string{p.root}
	if filepath.IsAbs(name) || !inside(p.root, dir) {
		folders = append(folders, p.others...)
	}
	switch {
	case !slices.ContainsFunc(folders, func(folder string) bool { return inside(folder, path) }):
		return "", fmt.Errorf("%s lies outside the project's folder, %s; use a path in there, or have the user set another with --dir", name, p.root)
	case types != nil && !slices.Contains(types, typeOf(path)):
		return "", fmt.Errorf("%s must be a file that ends in %s", name, strings.Join(types, " or "))
	}
	return path, nil
}

func typeOf(name string) string { return strings.ToLower(filepath.Ext(name)) }

func inside(folder, path string) bool {
	rest, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rest)
}

// resolved follows the links in a path whose end may not exist yet. A link that leads nowhere gives "", which is in no folder.
func resolved(path string) string {
	if whole, err := filepath.EvalSymlinks(path); err == nil {
		return whole
	}
	if _, err := os.Lstat(path); err == nil || filepath.Dir(path) == path {
		return ""
	}
	if parent := resolved(filepath.Dir(path)); parent != "" {
		return filepath.Join(parent, filepath.Base(path))
	}
	return ""
}
