package flow

import (
	"slices"

	"mobagent/screen"
)

// NeedsBrowser reports whether the step, or one of its targets, works only on a web page.
func (s *Step) NeedsBrowser() bool {
	return s.NewTab || s.Full || s.Verb == Press && s.scalar("for") != "" || s.hasTarget(screen.ByCSS, screen.ByXPath) ||
		slices.Contains([]Verb{RightClick, Hover, Forward, Reload, Clear, Focus, Fire, SwitchTab, CloseTab, OnDialog}, s.Verb) ||
		slices.Contains([]Subject{URL, Title, Dialog, WholeText, HTML, Attribute}, s.Subject)
}

// Commits reports whether the step is meant to change something, unlike a scroll at the end of a list or a launch of the app in front.
func (s *Step) Commits() bool {
	return slices.Contains([]Verb{Tap, DoubleTap, LongPress, RightClick, Drag, Type, Press}, s.Verb)
}

// Privileged reports whether the step wipes an app, widens its rights or installs one. No model may choose such a step.
func (s *Step) Privileged() bool { return s.Verb == ClearData || s.Verb == Grant || s.Verb == Install }

func (s *Step) hasTarget(ways ...screen.By) bool {
	for _, target := range s.Targets() {
		for part := range target.Parts {
			if slices.Contains(ways, part.By) {
				return true
			}
		}
	}
	return false
}
