package android

import (
	"context"
	"regexp"
	"strings"

	"mobagent/executor/android/adb"
)

// focusSources name the foreground: the first from Android 10, the second before, the third where both are silent.
var focusSources = []string{"dumpsys window displays", "dumpsys window windows", "dumpsys activity activities"}

// focusFields are tried in turn. Each can be null, repeated, or name a window that is no activity.
var focusFields = []*regexp.Regexp{
	regexp.MustCompile(`\bmCurrentFocus=` + focusValue),
	regexp.MustCompile(`\bmFocusedApp=` + focusValue),
	regexp.MustCompile(`\b(?:topResumedActivity|mResumedActivity|mFocusedActivity)[=:]` + focusValue),
}

const focusValue = `.*?\s([A-Za-z][\w.]*)/([\w.$]+)`

// Foreground returns the package in front and its activity, as ".Main" when that is in the package's namespace.
func (d *Device) Foreground(ctx context.Context) (app, activity string, err error) {
	d.mu.Lock()
	first := d.focusSource
	d.mu.Unlock()
	for i := range focusSources {
		source := (first + i) % len(focusSources)
		out, err := d.run(ctx, adb.Command{Line: focusSources[source]})
		if err != nil {
			return "", "", err
		}
		if app, activity = parseFocus(out.text()); app != "" {
			d.mu.Lock()
			d.focusSource = source
			d.mu.Unlock()
			break
		}
	}
	return app, activity, nil
}

func parseFocus(dump string) (app, activity string) {
	for _, field := range focusFields {
		if match := field.FindStringSubmatch(dump); match != nil {
			app, activity = match[1], match[2]
			if strings.HasPrefix(activity, app+".") {
				activity = activity[len(app):]
			}
			break
		}
	}
	return app, activity
}
