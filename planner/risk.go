package planner

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mobagent/flow"
	"mobagent/screen"
)

// longestButton tells a button's words from a sentence that happens to hold one of them.
const longestButton = 7

// A hazard is something that cannot be undone: the words of a control that does it, and of a goal that asks for it.
type hazard struct {
	does             string
	control, request *regexp.Regexp
}

// newHazard takes English verbs, which a goal must use as verbs, and stems of other languages.
func newHazard(does, control, request, stems string) hazard {
	const clause = `(?:^|[,.;:!]\s|\b(?:and|then|please|also|just|now|you|(?:want|need|like|have) to)\s|\b(?:tap|click|press|hit|choose)(?: on)?(?: the)?\s)\W*`
	return hazard{
		does:    does,
		control: regexp.MustCompile(`(?i)` + control + `|(?:^|\P{L})(?:` + stems + `)`),
		request: regexp.MustCompile(`(?i)` + clause + `(?:` + request + `)\b|(?:^|\P{L}|\p{Han})(?:` + stems + `)`),
	}
}

// The patterns are compiled on first use, to keep them out of every command's start.
var hazards = sync.OnceValue(func() []hazard {
	return []hazard{
		newHazard("pays",
			`\b(?:pay|buy|purchase|subscribe|donate|transfer|rent|top.?up|(?:order|book) now|(?:place|submit|confirm|complete|make) (?:\w+ )?(?:order|payment|booking|bid))\b|^\W*(?:[$€£¥₽] ?\d[\d.,]*|\d[\d.,]* ?[$€£¥₽])$`,
			`pay|buy|purchase|order|check ?out|subscribe|donate|transfer|rent|book|top.?up|(?:place|submit|confirm|complete|make) (?:\w+ )?(?:order|payment|purchase|booking)`,
			`купи|оплати|закаж|заказать|kaufe|bezahle|compra[r ]|paga[r ]|achete|payer|(?:立即|确认)?(?:支付|购买|付款)|購入`),
		newHazard("deletes",
			`\b(?:delete|remove|erase|wipe|uninstall|discard|destroy|factory reset|reset (?:all|phone|progress|game)|clear (?:all|data|storage|history)|(?:empty|move to) (?:the )?(?:trash|bin)|(?:close|deactivate) (?:my )?account)\b`,
			`delete|remove|erase|wipe|uninstall|discard|destroy|reset|factory reset|clear|empty|trash|get rid of|deactivate`,
			`удали|стереть|сотри|lösche|entferne|elimina|borra|supprime|exclui|删除|削除`),
		newHazard("sends",
			`\b(?:send|resend|publish|tweet)\b|\bpost(?:\W*$| (?:now|it|to|comment|reply|review)\b)`,
			`send|resend|post|publish|tweet|reply|forward|share|text|message|e-?mail|tell|invite|submit|comment`,
			`отправ|опублику|опубликовать|sende[ n]|envia|envía|envoie|envoyer|发送|送信`),
	}
})

var (
	// agreement is a button whose meaning is in the question above it.
	agreement = regexp.MustCompile(`(?i)^\W*(ok(ay)?|yes\b.*|confirm|continue|proceed|accept|sure|да)\W*$`)
	sweeping  = regexp.MustCompile(`(?i)\b(account|all|everything|factory)\b`)
	refusal   = regexp.MustCompile(`(?i)(\b(don.?t|do not|never|without|nicht|no)\b|(^|\s)не\s|不要|别)[^,.;!]*|\w+ nothing\b`)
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
	goal := refusal.ReplaceAllString(s.task.Goal, "")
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
				return fmt.Sprintf("%s (%q), which the goal does not ask for", h.does, oneLine(words, longestCaption))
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
	switch {
	case step.Verb == flow.Clear:
		return []string{"delete " + string(step.Subject)}
	case step.Key == "delete" && !inField:
		return []string{"Delete"}
	case (step.Key == "enter" || step.Key == "space") && focus >= 0 && !inField && operable(front[focus]):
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
			if !operable(e) && (dialog || strings.Contains(e.Text, "?")) {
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
