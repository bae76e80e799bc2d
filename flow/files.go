package flow

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mobagent/screen"
)

// Files lists the files that a run with these values may read, apart from the flow's own: included flows, sprites,
// tables, pictures, pages and APKs. The names are sorted, and are for Path. One that does not exist is left out, as
// Check reports those. A name with a variable that only the run will know stands for every file that it could become.
func (f *Flow) Files(values map[string]string) ([]string, error) {
	if err := f.loadIncludes(); err != nil {
		return nil, err
	}
	fixed := maps.Clone(values)
	for step := range Walk(f.Steps) {
		if !step.Optional { // `set?` leaves a given value alone
			delete(fixed, step.Variable)
		}
	}
	seen, found := map[string]bool{}, map[string]bool{}
	for step := range Walk(f.Steps) {
		for _, template := range step.filesRead() {
			if template = within(step.Dir, template); seen[template] {
				continue
			}
			seen[template] = true
			for _, name := range f.candidates(template, fixed) {
				if info, err := os.Stat(f.Path(name)); err == nil && info.Mode().IsRegular() {
					found[name] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(found)), nil
}

func (s *Step) filesRead() (templates []string) {
	if s.File != "" && s.Verb != Screenshot {
		templates = append(templates, s.File)
	}
	// An address that is all variables could be any file, but is far more likely a URL.
	if s.Verb == Open && variable().ReplaceAllString(s.Text, "") != "" {
		templates = append(templates, s.Text)
	}
	return append(templates, s.Sprites()...)
}

// Sprites lists the files of the step's image: targets.
func (s *Step) Sprites() (names []string) {
	for _, target := range s.Targets() {
		for part := range target.Parts {
			if part.By == screen.ByImage {
				names = append(names, part.Value)
			}
		}
	}
	return names
}

// literalInGlob makes the characters that a pattern would give a meaning stand for themselves.
var literalInGlob = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]")

// candidates returns the names that a template can have. An unknown value is taken to name no folder.
func (f *Flow) candidates(template string, values map[string]string) (names []string) {
	filled, known := (&filler{values: values}).text(template, false)
	if filled = within("", filled); known {
		return []string{filled}
	}
	start := filepath.Dir(filled[:strings.Index(filled, "${")] + "_")
	rest, _ := filepath.Rel(start, filled) // it starts there
	pattern := variable().ReplaceAllString(literalInGlob.Replace(filepath.ToSlash(rest)), "*")
	matches, _ := fs.Glob(os.DirFS(f.Path(start)), pattern) // every bracket is closed
	for _, match := range matches {
		if !strings.HasPrefix(filepath.Base(match), ".") {
			names = append(names, filepath.Join(start, match))
		}
	}
	return names
}
