package flow

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"mobagent/screen"
)

const (
	namePattern = `[\pL_][\pL\pN_.-]*`
	// dollar stands for a plain $ before a brace, which a flow writes as \${.
	dollar = "${$}"
)

var (
	variable  = regexp.MustCompile(`\$\{(` + namePattern + `|\$)\}`)
	wholeName = regexp.MustCompile(`^` + namePattern + `$`)
)

func isName(text string) bool { return wholeName.MatchString(text) }

// CheckName returns why a variable cannot have this name.
func CheckName(name string) error {
	if !isName(name) {
		return fmt.Errorf("%q is no name for a variable: use letters, digits and _, starting with a letter", name)
	}
	return nil
}

// Fill returns the step with its variables replaced. A value is only ever text, in a pattern too.
func (s Step) Fill(values map[string]string) (Step, error) {
	f := filler{values: values}
	s.Text = f.text(s.Text, false)
	s.Target, s.To, s.Until = f.target(s.Target), f.target(s.To), f.target(s.Until)
	return s, f.err
}

type filler struct {
	values map[string]string
	err    error
}

func (f *filler) text(template string, inPattern bool) string {
	if !strings.Contains(template, "${") {
		return template
	}
	return variable.ReplaceAllStringFunc(template, func(found string) string {
		name := found[2 : len(found)-1]
		value, defined := f.values[name]
		if found == dollar {
			value = "$"
		} else if !defined && f.err == nil {
			f.err = fmt.Errorf("%s has no value%s", found, didYouMean(name, slices.Sorted(maps.Keys(f.values))))
			f.err = fmt.Errorf("%w\n  Give it with --var %s=VALUE or --secret %[2]s, or `read … as %[2]s` first.", f.err, name) //nolint:staticcheck,revive // a remedy on its own line
		}
		if inPattern {
			return "(?:" + regexp.QuoteMeta(value) + ")"
		}
		return value
	})
}

func (f *filler) target(template *screen.Target) *screen.Target {
	if template == nil {
		return nil
	}
	filled := *template
	filled.Value = f.text(template.Value, template.By == screen.ByPattern)
	if filled.Value != template.Value && f.err == nil {
		// Such a target would match nothing, and `expect not` would pass for the wrong reason.
		if _, known := screen.IconName(filled.Value); strings.TrimSpace(filled.Value) == "" || (filled.By == screen.ByIcon && !known) {
			f.err = fmt.Errorf("%s names nothing when it is %q", template.Value, filled.Value)
		}
	}
	filled.Relations = slices.Clone(template.Relations)
	for i := range filled.Relations {
		filled.Relations[i].Anchor = *f.target(&filled.Relations[i].Anchor)
	}
	filled.Or = f.target(template.Or)
	return &filled
}

// unread stands for a value that only the run will give. It is an icon's name so that it fits any target.
const unread = "flag"

// Check finds what would stop the flow halfway: a variable without a value, a missing sprite, and whatever
// also objects to. That is called with each filled step whose values are known beforehand, and may be nil.
func (f *Flow) Check(values map[string]string, also func(Step) error) error {
	assumed, given := map[string]string{}, map[string]string{}
	maps.Copy(assumed, values)
	maps.Copy(given, values)
	var faults []error
	for _, step := range f.Steps {
		_, err := step.Fill(assumed)
		if filled, unknown := step.Fill(given); err == nil && unknown == nil {
			if err = f.checkSprites(filled); err == nil && also != nil {
				err = also(filled)
			}
		}
		if err != nil {
			if faults = append(faults, &Error{step.Pos, err}); len(faults) == maxErrors {
				break
			}
		}
		if step.Variable != "" {
			assumed[step.Variable] = unread
			delete(given, step.Variable)
		}
	}
	return errors.Join(faults...)
}

func (f *Flow) checkSprites(step Step) error {
	for _, target := range step.Targets() {
		for part := range target.Parts {
			if part.By != screen.ByImage {
				continue
			}
			if _, err := os.Stat(f.Path(part.Value)); err != nil {
				return fmt.Errorf("image:%s cannot be read (a path starts at the flow's folder): %w", part.Value, err)
			}
		}
	}
	return nil
}
