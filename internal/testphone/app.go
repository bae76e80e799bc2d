package testphone

import (
	"slices"
	"strings"
	"time"
)

// longPress is how long a finger must stay for Android to take it for no tap.
const longPress = 400 * time.Millisecond

func (s *State) touch(touch Touch) {
	s.Touches = logged(s.Touches, touch)
	window := s.layout()
	switch {
	case s.Asleep || touch.Duration < s.ShortestPress:
	case s.Locked:
		s.Locked = touch.From.Y-touch.To.Y < s.space().Y/5
	case touch.From.In(s.keyboardBounds()):
	case touch.From == touch.To && touch.Duration < longPress:
		if target := window.at(touch.From, func(v *view) bool { return v.tap != nil }); target != nil {
			target.tap(s)
		}
	case touch.Gesture == "swipe":
		if list := window.at(touch.From, func(v *view) bool { return v.class == listClass }); list != nil {
			scroll := &s.Scroll
			if s.App == Settings {
				scroll = &s.settingsScroll
			}
			*scroll = max(0, min(*scroll+touch.From.Y-touch.To.Y, list.overflow))
		}
	}
}

func (s *State) press(key string) {
	s.Keys = logged(s.Keys, key)
	switch name := strings.TrimPrefix(key, "KEYCODE_"); {
	case name == "POWER":
		s.Asleep = !s.Asleep
	case name == "WAKEUP" || name == "SLEEP":
		s.Asleep = name == "SLEEP"
	case s.Asleep:
	case s.Locked:
		s.Locked = name != "MENU"
	case name == "BACK" && s.KeyboardShown():
		s.keyboardAt = time.Time{}
	case name == "BACK" && s.App == Notes && s.InArchive:
		s.InArchive = false
	case name == "BACK" && s.App == Settings && s.SettingsPage != "":
		s.SettingsPage = ""
	case name == "BACK" || name == "HOME":
		s.show(Launcher)
	case !s.Focused:
	case name == "ENTER":
		s.save()
	case name == "TAB":
		s.blur()
	case name == "MOVE_END":
		s.Caret, s.selected = len([]rune(s.Title)), false
	case name == "DEL":
		s.replace(s.Caret-1, s.Caret, "")
	case name == "FORWARD_DEL":
		s.replace(s.Caret, s.Caret+1, "")
	case name == "SPACE":
		s.insert(" ")
	case len(name) == 1:
		s.insert(strings.ToLower(name))
	}
}

func (s *State) insert(text string) {
	if s.Focused && !s.Asleep && !s.Locked {
		s.replace(s.Caret, s.Caret, text)
	}
}

// replace puts text in place of the selection, or else of the characters between from and to.
func (s *State) replace(from, to int, text string) {
	title := []rune(s.Title)
	if s.selected {
		from, to, s.selected = 0, len(title), false
	}
	from, to = min(max(from, 0), len(title)), min(to, len(title))
	s.Title, s.Caret = string(slices.Replace(title, from, to, []rune(text)...)), from+len([]rune(text))
}

// focus leaves the caret in mid-text, as a tap on the middle of a field does.
func (s *State) focus() {
	s.Focused, s.Caret, s.selected = true, len([]rune(s.Title))/2, false
	if s.keyboardAt.IsZero() {
		s.keyboardAt = time.Now().Add(s.KeyboardDelay)
	}
}

func (s *State) blur() { s.Focused, s.selected, s.keyboardAt = false, false, time.Time{} }

func (s *State) save() { s.Saved = append(s.Saved, s.Title) }

func (s *State) show(app string) {
	if s.App != app {
		s.blur()
	}
	s.App = app
}

// stop ends an app, which forgets all that it has not saved.
func (s *State) stop(app string) {
	if s.App == app {
		s.show(Launcher)
	}
	if app == Settings {
		s.SettingsPage, s.settingsScroll = "", 0
	}
	if app == Notes {
		s.Title, s.Caret, s.Pinned, s.InArchive, s.Scroll, s.Opened = "", 0, false, false, 0, ""
	}
}

// activity is the one in front, in full.
func (s State) activity() string {
	if s.App == Notes && s.InArchive {
		return Notes + ".Archive"
	}
	return mainActivities[s.App]
}
