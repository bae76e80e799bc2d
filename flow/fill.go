package flow

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"mobagent/screen"
)

// Fill returns the step with its variables replaced, and its paths starting at the flow's folder.
// A value is only ever text, in a pattern too. The steps inside a block are left for their own turn.
func (s Step) Fill(values map[string]string) (Step, error) {
	f := filler{values: values}
	s = f.step(s)
	return s, f.err
}

type filler struct {
	values map[string]string
	// pending holds the variables that only the run will give a value. They stay as they are written.
	pending map[string]bool
	dir     string
	err     error
}

func (f *filler) step(s Step) Step {
	f.dir = s.Dir
	late := s.Late
	s.Late = nil
	for _, name := range slices.Sorted(maps.Keys(late)) {
		word, known := f.text(late[name], false)
		if known && s.Verb == Repeat && name == "times" && strings.TrimSpace(word) == "0" {
			s.Times = NoRounds
		} else if known {
			f.blame(late[name], s.setScalar(name, word))
		}
	}
	text, _ := f.text(s.Text, false)
	if s.Text != "" && strings.TrimSpace(text) == "" && !slices.Contains([]Verb{Type, OnDialog, Select}, s.Verb) {
		f.fail(fmt.Errorf("%s names nothing when it is %q", s.Text, text))
	}
	s.Text = text
	if s.File != "" {
		s.File, _ = f.path(s.File)
	}
	s.Permissions = slices.Clone(s.Permissions)
	for i, name := range s.Permissions {
		s.Permissions[i], _ = f.text(name, false)
	}
	s.Target, s.To, s.Until = f.target(s.Target), f.target(s.To), f.target(s.Until)
	s.Value, s.Cells = f.expr(s.Value), slices.Clone(s.Cells)
	for i, cell := range s.Cells {
		s.Cells[i].Column, _ = f.text(cell.Column, false)
		s.Cells[i].Value = f.expr(cell.Value)
	}
	return s
}

// NoRounds is the Times of a filled `repeat` whose variable is 0.
const NoRounds = -1

func (f *filler) fail(err error) { f.err = cmp.Or(f.err, err) }

func (f *filler) blame(template string, err error) {
	if err != nil {
		f.fail(fmt.Errorf("%s: %w", template, err))
	}
}

// text also reports whether every variable had a value.
func (f *filler) text(template string, inPattern bool) (filled string, known bool) {
	if !strings.Contains(template, "${") {
		return template, true
	}
	known, size := true, 0
	filled = variable().ReplaceAllStringFunc(template, func(found string) string {
		name := found[2 : len(found)-1]
		value, defined := f.values[name]
		if !defined {
			value, defined = f.values[asColumn(name)]
		}
		switch size += len(value); {
		case found == dollar:
			value = "$"
		case size > MaxValueBytes:
			f.fail(fmt.Errorf("the text grows beyond %d MB", MaxValueBytes>>20))
			return ""
		case !defined:
			if known, value = false, found; !f.pending[name] && !f.pending[asColumn(name)] {
				f.missing(name)
			}
		}
		if inPattern {
			return "(?:" + regexp.QuoteMeta(value) + ")"
		}
		return value
	})
	return filled, known
}

func (f *filler) missing(name string) {
	if f.err == nil {
		names := slices.AppendSeq(slices.Collect(maps.Keys(f.values)), maps.Keys(f.pending))
		slices.Sort(names)
		f.err = fmt.Errorf("${%s} has no value%s\n  Give it with --var %[1]s=VALUE or --secret %[1]s, or `set` or `read` it first", name, didYouMean(name, names))
	}
}

func (f *filler) path(template string) (string, bool) {
	path, known := f.text(template, false)
	if f.dir != "" {
		path = within(f.dir, path)
	}
	return path, known
}

func (f *filler) expr(template *Expr) *Expr {
	if template == nil {
		return nil
	}
	filled := *template
	filled.Text, _ = f.text(template.Text, false)
	filled.Left, filled.Right = f.expr(template.Left), f.expr(template.Right)
	return &filled
}

func (f *filler) target(template *screen.Target) *screen.Target {
	if template == nil {
		return nil
	}
	value, known := f.text(template.Value, template.By == screen.ByPattern)
	filled := *template
	filled.Value = value
	_, isIcon := screen.IconName(filled.Value)
	switch {
	case !known && filled.By == screen.ByImage:
		filled.By = screen.ByLabel // there is no file to check yet
	case !known:
	case filled.By == screen.ByPoint && template.Value != "":
		f.blame(template.Value, setPoint(&filled, filled.Value))
	case filled.Value != template.Value && (strings.TrimSpace(filled.Value) == "" || filled.By == screen.ByIcon && !isIcon):
		// Such a target would match nothing, and `expect not` would pass for the wrong reason.
		f.fail(fmt.Errorf("%s names nothing when it is %q", template.Value, filled.Value))
	case filled.By == screen.ByImage:
		filled.Value, _ = f.path(template.Value)
	}
	if word, known := f.text(template.LateNth, false); known && template.LateNth != "" {
		f.blame(template.LateNth, setNth(&filled, word))
	}
	filled.Relations = slices.Clone(template.Relations)
	for i := range filled.Relations {
		filled.Relations[i].Anchor = *f.target(&filled.Relations[i].Anchor)
	}
	filled.Or = f.target(template.Or)
	return &filled
}
