package planner

import (
	"regexp"
	"slices"
	"strings"

	"mobagent/screen"
)

// Evidence is a model's words, found on a screen.
type Evidence struct {
	// Target is what `expect` would look for.
	Target screen.Target
	// Exact says that the words are a whole label or line, and not "Saved" in "Not saved".
	Exact bool
}

// FindEvidence looks for a model's words on a screen. Of a toggle's caption, it takes the toggle's state too.
func FindEvidence(words string, m *screen.Map) (Evidence, bool) {
	if words = strings.TrimSpace(words); words == "" || strings.Contains(words, "${") {
		return Evidence{}, false
	}
	candidates := []screen.Target{
		{By: screen.ByLabel, Value: words, States: []screen.State{screen.IsChecked}},
		{By: screen.ByLabel, Value: words, States: []screen.State{screen.IsUnchecked}},
		{By: screen.ByLabel, Value: words},
		{By: screen.ByWords, Value: words},
	}
	if icon, known := screen.IconName(strings.TrimPrefix(words, "icon:")); known {
		candidates = append(candidates, screen.Target{By: screen.ByIcon, Value: icon})
	}
	for _, target := range candidates {
		if Shows(m, target) {
			return Evidence{target, target.By == screen.ByLabel}, true
		}
	}
	return Evidence{}, false
}

// Shows reports whether a target is in front on a screen.
func Shows(m *screen.Map, target screen.Target) bool {
	matches, _ := screen.Finder{Map: m, Purpose: screen.ToSee}.All(target) // a target that cannot be looked for is not shown
	return len(matches) > 0
}

// Proves reports whether an action that began on the earlier screen brought the evidence about, so that no second
// opinion is needed. A toggle must have been there in its other state: coming upon it proves nothing.
func (e Evidence) Proves(earlier *screen.Map) bool {
	caption := screen.Target{By: e.Target.By, Value: e.Target.Value}
	return e.Exact && !Shows(earlier, e.Target) && (len(e.Target.States) == 0 || Shows(earlier, caption))
}

var busyWords = regexp.MustCompile(`(?i)^\W*(loading|please wait|connecting|working|processing|saving|загрузка|加载中)[\s.…\d%]*$`)

// Busy reports whether a screen shows a sign of loading.
func Busy(m *screen.Map) bool {
	return slices.ContainsFunc(m.Elements, func(e screen.Element) bool {
		return !e.Behind && (e.Kind == screen.Progress || busyWords.MatchString(e.Text))
	})
}
