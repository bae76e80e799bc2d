package recorder

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"mobagent/agent/internal/spelling"
	"mobagent/flow"
	"mobagent/planner"
	"mobagent/screen"
	"mobagent/verifier"
)

// The words by which steps are told apart. A letter beyond English may be any deed.
var (
	wayBack    = regexp.MustCompile(`(?i)^\W*(back|go back|navigate up|close|cancel|no|×|x)\W*$`)
	refusing   = regexp.MustCompile(`(?i)^\W*(cancel|no)\W*$`)
	dismissive = regexp.MustCompile(`(?i)^\W*(not now|no,? thanks|(maybe|remind me) later|later|dismiss|got it)\W*$`)
	deed       = regexp.MustCompile(`(?i)[^\PL[:ascii:]]|\b(add|apply|accept|archive|book|bookmark|buy|claim|collect|confirm|copy|create|delete|done|download|equip|favou?rite|follow|get|install|` +
		`invite|join|like|mark|ok|open|order|pay|post|redeem|register|remove|reset|save|sell|send|set|share|spin|star|start|submit|subscribe|turn|update|upgrade|use|vote|yes)\b`)
	homeScreen = regexp.MustCompile(`(?i)launcher|\.home$|systemui`)
)

// A keptMove is a move that a flow will have.
type keptMove struct {
	Move
	number int // among all the moves, from 1
	// after is the screen that came of it.
	after *screen.Map
	// scrolledTo is the direction in which its target was scrolled into view, and scrolledOn where.
	scrolledTo flow.Direction
	scrolledOn *screen.Target
	// late is how long its target took to come after the move before it.
	late time.Duration
}

// thatMattered leaves out what failed, did nothing, led nowhere or only served to look.
func (w *Recorder) thatMattered(moves []Move, end *screen.Map) (kept []keptMove) {
	moves = slices.Clone(moves)
	MarkDeadEnds(moves)
	var live []keptMove
	for i, move := range moves {
		next := Move{Map: end}
		if i+1 < len(moves) {
			next = moves[i+1]
		}
		if move.Passed && !move.Undone && !idle(move, next) {
			live = append(live, keptMove{Move: move, number: i + 1, after: next.Map})
		}
	}
	for _, move := range live {
		kept = append(absorb(kept, &move), move)
		// Enter belongs to the typing before it.
		if n := len(kept); n > 1 && move.Step.Key == "enter" && kept[n-2].Step.Verb == flow.Type && !kept[n-2].Step.Enter {
			kept[n-2].Step.Enter, kept[n-2].after, kept = true, move.after, kept[:n-1]
		}
	}
	return kept
}

// idle reports whether a move was a mere look, or a touch that did nothing. A field's focus need not show.
func idle(move, next Move) bool {
	switch move.Step.Verb {
	case flow.Screenshot:
		return move.Step.File == ""
	case flow.Tap, flow.DoubleTap, flow.LongPress, flow.RightClick, flow.Swipe, flow.Scroll, flow.Drag, flow.Press:
		return move.Verdict == "unchanged" && sameScreen(move.Map, next.Map) && (next.Step.Verb != flow.Type || next.Step.Target != nil)
	default:
		return false
	}
}

// absorb returns the earlier moves without the latest ones whose work a move does by itself.
func absorb(earlier []keptMove, move *keptMove) []keptMove {
	if move.Step.Target == nil || move.Element.Bounds.Empty() || move.Step.Verb == flow.Scroll || move.Step.Target.By == screen.ByPoint {
		return earlier
	}
	for len(earlier) > 0 {
		last := earlier[len(earlier)-1]
		refills := move.Step.Verb == flow.Type && last.Element.Bounds == move.Element.Bounds && !last.Step.Enter &&
			(last.Step.Verb == flow.Tap || last.Step.Verb == flow.Type) && last.scrolledTo == ""
		switch {
		case refills && planner.Shows(last.Map, *move.Step.Target):
			move.Map, move.Frame = last.Map, last.Frame
		case refills && last.Step.Verb == flow.Type: // the field has since been named by what was typed into it
			move.Map, move.Frame, move.Step.Target, move.Element = last.Map, last.Frame, last.Step.Target, last.Element
		case last.Step.Verb == flow.Wait:
			move.late += last.Step.Duration
		case last.Step.Verb == flow.Scroll && broughtIntoView(last.Map, move):
			if !planner.Shows(last.Map, *move.Step.Target) || move.scrolledTo == "" {
				move.scrolledTo, move.scrolledOn = last.Step.Direction, last.Step.Target
			}
			if planner.Shows(last.Map, *move.Step.Target) && last.Step.Direction != move.scrolledTo {
				move.scrolledTo = "" // there and back
			}
		default:
			return earlier
		}
		earlier = earlier[:len(earlier)-1]
	}
	return earlier
}

// broughtIntoView reports whether a scroll on a screen was for the sake of a move's target.
// One that stays in place, or changes its state, may have turned a wheel or reached the end of some terms.
func broughtIntoView(on *screen.Map, move *keptMove) bool {
	matches, _ := screen.Finder{Map: on, Purpose: screen.ToSee}.All(*move.Step.Target) // what cannot be looked for was not there
	if move.Step.Target.Nth > 0 || len(matches) > 1 || move.Step.Target.By == screen.ByImage {
		return false
	}
	return len(matches) == 0 || sameScreen(on, move.Map) ||
		!matches[0].Bounds.Overlaps(move.Element.Bounds) && matches[0].Element.Flags == move.Element.Flags
}

// MarkDeadEnds marks each way into a screen and straight out again, after which the work went on as before.
func MarkDeadEnds(moves []Move) {
	var path []int // the moves that had an effect, and still stand
	for i, move := range moves {
		if moves[i].Undone = false; !move.Passed || move.Verdict == "unchanged" && move.Step.Verb != flow.Type {
			continue
		}
		in := len(path) - 1
		for in >= 0 && slices.Contains([]flow.Verb{flow.Scroll, flow.Wait}, moves[path[in]].Step.Verb) {
			in--
		}
		if path = append(path, i); in < 0 || i+1 == len(moves) || !undoes(move, moves[path[in]]) || !sameScreen(moves[path[in]].Map, moves[i+1].Map) {
			continue
		}
		for _, undone := range path[in:] {
			moves[undone].Undone = true
		}
		path = path[:in]
	}
}

func undoes(out, in Move) bool {
	if in.Step.Verb != flow.Tap {
		return false
	} else if in.Element.Kind.Toggles() {
		return out.Step.Verb == flow.Tap && out.Element.Bounds.Overlaps(in.Element.Bounds)
	}
	leaves := out.Step.Key == "back" || out.Step.Key == "escape" || out.Step.Verb == flow.Tap && says(out.Element, wayBack)
	// "Add to cart" has done its work whatever came up, unless that was a question.
	asked := slices.ContainsFunc(out.Map.Elements, func(e screen.Element) bool { return !e.Behind && says(e, refusing) })
	return leaves && (asked || !says(in.Element, deed))
}

func says(e screen.Element, words *regexp.Regexp) bool {
	return slices.ContainsFunc([]string{e.Text, e.Label, e.Icon}, words.MatchString)
}

// sameScreen compares words and states. A clock may tick, and a background's specks come and go as icons, toggles and lone glyphs.
func sameScreen(a, b *screen.Map) bool {
	return planner.Sign(a) == planner.Sign(b) || !slices.ContainsFunc(verifier.CompareMaps(a, b), func(c verifier.Change) bool {
		e := cmp.Or(c.After, c.Before)
		if c.Kind == verifier.TextChanged && !e.ExactText {
			return !spelling.Speckled(c.Before.Text, c.After.Text)
		}
		return e == nil || c.Kind == verifier.TextChanged || c.Kind == verifier.StateChanged || e.Sources.Has(screen.FromTree) || spelling.Legible(e.Text)
	})
}
