package planner

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mobagent/flow"
	"mobagent/screen"
)

// longestButton tells a button's words from a sentence that happens to hold one of them.
const longestButton = 7

var (
	// agreement is a button whose meaning is in the question above it.
	agreement = regexp.MustCompile(`(?i)^\W*(ok(ay)?|yes\b.*|confirm|continue|proceed|accept|sure|да|ja|s[ií]m?|oui|[确確]定|确认|是|はい)\W*$`)
	sweeping  = regexp.MustCompile(`(?i)\b(account|all|everything|factory)\b`)
	approval  = regexp.MustCompile(`(?i)\b(accept|confirm|ok|agree)\b`)
)

// Risk says what a filled step would do that the goal did not ask for and that cannot be undone, or returns "".
// The matches are those of its targets on the screen as it is now.
func (s *Session) Risk(step flow.Step, matches []screen.Match, m *screen.Map) string {
	if s.options.AllowRisky {
		return ""
	}
	// Pixels do not show the focus, but Enter right after typing goes to the field that was typed into.
	searching := s.searching
	s.searching = step.Verb == flow.Type && len(matches) == 1 && isSearch(matches[0].Element)
	if searching && step.Key == "enter" {
		return ""
	}
	goal := requestIn(s.task.Goal)
	asks := func(h hazard) bool { return h.request.MatchString(goal) }
	switch {
	case step.Verb == flow.Open && !s.knowsSite(step.Text, m.App):
		return "opens a site that the goal does not name"
	case step.Verb == flow.OnDialog && !step.Not && !approval.MatchString(goal) && !slices.ContainsFunc(hazards(), asks):
		return "agrees to whatever the page asks next, which the goal does not ask for"
	}
	for _, words := range consequences(step, matches, m) {
		for _, h := range hazards() {
			if !h.control.MatchString(words) {
				continue
			}
			// "Delete the note" is no leave to delete the account.
			beyond := slices.ContainsFunc(sweeping.FindAllString(words, -1), func(word string) bool { return !wordsOf(goal)[strings.ToLower(word)] })
			if !asks(h) || beyond && h.does == "deletes" {
				return fmt.Sprintf("%s (%q), which the goal does not ask for", h.does, oneLine(s.Redact(words), longestCaption))
			}
		}
	}
	return ""
}

// consequences lists the words that say what a step sets off.
func consequences(step flow.Step, matches []screen.Match, m *screen.Map) (words []string) {
	front := slices.DeleteFunc(slices.Clone(m.Elements), func(e screen.Element) bool { return e.Behind })
	focus := slices.IndexFunc(front, func(e screen.Element) bool { return e.Flags.Has(screen.Focused) })
	inField := focus >= 0 && front[focus].TakesText()
	typesSpace := step.Verb == flow.Type && step.Target == nil && strings.Contains(step.Text, " ")
	switch {
	case step.Verb == flow.Select:
		words = []string{step.Text}
	case step.Verb == flow.Clear:
		return []string{"delete " + string(step.Subject)}
	case step.Key == "delete" && !inField:
		return []string{"Delete"}
	case (step.Key == "enter" || step.Key == "space" || typesSpace) && focus >= 0 && !inField && operable(front[focus]):
		words = buttonWords(front[focus])
	case step.Key == "enter" && inField && isSearch(front[focus]):
		return nil
	case step.Key == "enter", step.Verb == flow.Type && strings.ContainsAny(step.Text, "\r\n"), step.Verb == flow.Fire && step.Text == "submit":
		// Enter sets off the form's own button, whichever that is.
		for _, e := range front {
			if e.Kind != screen.Link && (e.Icon != "delete" || !inField) {
				words = append(words, buttonWords(e)...)
			}
		}
	}
	if slices.Contains([]flow.Verb{flow.Tap, flow.DoubleTap, flow.LongPress, flow.Swipe, flow.Drag, flow.Fire, flow.Type, flow.Select}, step.Verb) {
		for _, match := range matches {
			words = append(words, buttonWords(match.Element)...)
			for _, e := range front {
				if match.Point().In(e.Bounds) && !match.Element.Kind.Toggles() {
					words = append(words, buttonWords(e)...)
				}
			}
		}
	}
	if slices.ContainsFunc(words, agreement.MatchString) {
		dialog := len(front) < len(m.Elements)
		for _, e := range front {
			if !operable(e) && (dialog || strings.ContainsAny(e.Text, "?？")) {
				words = append(words, e.Text)
			}
		}
	}
	return words
}

func isSearch(field screen.Element) bool { return wordsOf(field.Label)["search"] }

func buttonWords(e screen.Element) []string {
	if e.TakesText() || e.Kind.Toggles() {
		return nil
	}
	return slices.DeleteFunc([]string{e.Text, e.Label, e.Icon}, func(words string) bool {
		return words == "" || !operable(e) && len(strings.Fields(words)) > longestButton
	})
}
