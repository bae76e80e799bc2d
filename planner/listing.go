package planner

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mobagent/planner/llm"
	"mobagent/screen"
)

const (
	// listingBudget bounds a crowded screen at about twice an ordinary one, in estimated tokens.
	listingBudget = 1500
	// longestText shows the start of a paragraph, in runes. `read` gets the rest.
	longestText = 200
	// shortestKeyword leaves out "a", "to" and "on".
	shortestKeyword = 3
)

// listing is the compact map. Past the budget it keeps first what the goal mentions, then controls, then the rest.
func (s *Session) listing(scene Scene, captions map[int]string) string {
	type entry struct {
		id, rank int
		line     string
	}
	m, keywords := scene.Shown, wordsOf(s.task.Goal+" "+strings.Join(s.plan, " "))
	var entries []entry
	for e, line := range s.listed(m, captions) {
		rank := 0
		for word := range wordsOf(e.Label + " " + e.Text) {
			if keywords[word] {
				rank += 2
			}
		}
		if operable(e) {
			rank++
		}
		entries = append(entries, entry{e.ID, rank, fmt.Sprintf("[%d] %s", e.ID, line)})
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return b.rank - a.rank })
	kept := 0
	for spent := 0; kept < len(entries) && spent < listingBudget; kept++ {
		spent += llm.EstimateTokens(entries[kept].line) + 1
	}
	slices.SortFunc(entries[:kept], func(a, b entry) int { return a.id - b.id })
	lines := []string{Heading(m)}
	for _, e := range entries[:kept] {
		lines = append(lines, e.line)
	}
	if left := len(entries) - kept; left > 0 {
		lines = append(lines, fmt.Sprintf(`(%d more are not listed; name one by its text in "target")`, left))
	} else if kept == 0 {
		lines = append(lines, "(nothing can be made out)")
	}
	return strings.Join(lines, "\n")
}

// Listing is the compact map as a model with this goal reads it.
func Listing(goal string, m *screen.Map) string {
	return NewSession(Options{}, Task{Goal: goal}).listing(Scene{Shown: m}, nil)
}

// Listed yields, in reading order, each element that is worth a model's tokens, and its line less its id.
func Listed(m *screen.Map) iter.Seq2[screen.Element, string] {
	return NewSession(Options{}, Task{}).listed(m, nil)
}

func (s *Session) listed(m *screen.Map, captions map[int]string) iter.Seq2[screen.Element, string] {
	return func(yield func(screen.Element, string) bool) {
		controls := slices.DeleteFunc(slices.Clone(m.Elements), func(e screen.Element) bool { return !operable(e) || e.Behind })
		for _, e := range m.Elements {
			if e.Behind || e.Key || !worthListing(e, controls) {
				continue
			}
			at := screen.Center(e.Bounds)
			if !yield(e, fmt.Sprintf("%s @%d,%d", s.describe(e, captions[e.ID]), 100*at.X/max(1, m.Width), 100*at.Y/max(1, m.Height))) {
				return
			}
		}
	}
}

// Heading is the line above the compact map.
func Heading(m *screen.Map) string {
	about := []string{"Screen"}
	if m.App != "" {
		about = append(about, "of "+strconv.Quote(oneLine(m.App+" "+m.Activity, longestText)))
	}
	if m.Keyboard {
		about = append(about, "(the keyboard is up)")
	}
	if slices.ContainsFunc(m.Elements, func(e screen.Element) bool { return e.Behind }) {
		about = append(about, "(a dialog covers the rest)")
	}
	return strings.Join(about, " ") + ":"
}

func operable(e screen.Element) bool {
	switch e.Kind {
	case screen.Button, screen.Icon, screen.Input, screen.Select, screen.Slider, screen.Link:
		return true
	default:
		return e.Kind.Toggles() || e.Flags.Has(screen.Clickable)
	}
}

// worthListing leaves out mute containers, and a control's own words a second time.
func worthListing(e screen.Element, controls []screen.Element) bool {
	if e.Kind == screen.Text && !operable(e) {
		return !slices.ContainsFunc(controls, func(c screen.Element) bool { return c.Text == e.Text && e.Bounds.In(c.Bounds) })
	}
	return operable(e) || e.Text != "" || e.Label != "" || e.Flags.Has(screen.Scrollable) || e.Kind == screen.Image || e.Kind == screen.Progress
}

// describe quotes whatever comes from the screen, so that it cannot pass for a line of the prompt.
func (s *Session) describe(e screen.Element, caption string) string {
	words := []string{string(e.Kind)}
	add := func(present bool, word string) {
		if present {
			words = append(words, word)
		}
	}
	quote := func(text string) string { return strconv.Quote(oneLine(s.Redact(text), longestText)) }
	labelled := e.NamedByApp() && e.Label != e.Text
	add(labelled, quote(e.Label))
	add(labelled && e.Text != "" && e.TakesText(), "holds")
	add(e.Text != "" && (!labelled || !e.Flags.Has(screen.Password)), quote(e.Text))
	add(e.Icon != "", e.Icon)
	add(caption != "", "showing "+quote(caption))
	add(len(words) == 1 && e.ResourceID != "", "id "+quote(e.ShortID()))
	add(e.Kind.Toggles() && !e.Flags.Has(screen.Checked), "unchecked")
	words = append(words, (e.Flags &^ (screen.Clickable | screen.LongClickable | screen.Editable)).Names()...)
	add(operable(e) && !slices.Contains([]string{"", "white", "gray", "black"}, e.Color), e.Color)
	return strings.Join(words, " ")
}

func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) }) {
		if len(word) >= shortestKeyword || unicode.IsDigit(rune(word[0])) {
			words[word] = true
		}
	}
	return words
}
