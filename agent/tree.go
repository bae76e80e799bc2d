package agent

import (
	"context"
	"slices"
	"time"

	"mobagent/agent/internal/certain"
	"mobagent/agent/internal/trees"
	"mobagent/screen"
)

// canvasMemory is how long a screen counts as a game's or a canvas after its tree had none of its words.
const canvasMemory = 30 * time.Second

// asksForTree reports whether a look is to have the tree. One that has been failing is left alone, if the look can do without.
func (a *Agent) asksForTree(wanted need) bool {
	return wanted.tree && !a.options.VisionOnly && (wanted.insist || !a.trees.Resting())
}

// treeIsAtHand reports whether the tree comes so soon that every look may as well have it.
func (a *Agent) treeIsAtHand() bool { return a.sight.dom != nil || a.trees.Quick() }

// mayHurry reports whether the pixels might spare a search the wait for a slow tree.
func (a *Agent) mayHurry(wanted need, s search) bool {
	return a.asksForTree(wanted) && !wanted.insist && !a.treeIsAtHand() && s.purpose != screen.ToRead && !s.thorough &&
		!slices.ContainsFunc(s.targets, func(target *screen.Target) bool { return needOf(target).tree && !certain.Possible(target) })
}

// lookFor returns a view that decides a search. Where the tree is slow, that has none if the pixels leave no doubt.
func (a *Agent) lookFor(ctx context.Context, s search, wanted need, look func(context.Context, need) (*view, error)) (*view, error) {
	if !a.mayHurry(wanted, s) {
		return look(ctx, wanted)
	}
	seen, err := look(ctx, need{lang: wanted.lang}) // a harder look can wait until the tree has been asked for
	if err != nil || seen.need.tree {
		return seen, err
	}
	return a.addTree(ctx, a.trees.Query(), seen, wanted, &s)
}

// addTree returns a view with a tree that is newer than its frame, and older than no change of the screen unless
// the screen never rests. Given a search, it goes on looking meanwhile, and stops at pixels that decide it.
func (a *Agent) addTree(ctx context.Context, query *trees.Query, seen *view, wanted need, s *search) (*view, error) {
	defer a.spent.looking()()
	for askedAgain := false; ; {
		decided := s != nil && a.beyondDoubt(ctx, seen, *s)
		if decided && a.trees.Slow() {
			return seen, nil
		}
		if !query.Begun() && !a.asksForTree(wanted) {
			return a.lookAgain(ctx, seen, wanted)
		}
		var timeUp <-chan time.Time
		if s != nil {
			timeUp = time.After(pollPause)
		}
		answer, err := query.Poll(ctx, seen.frame, timeUp)
		switch {
		case err != nil:
			return nil, err
		case answer != nil && a.treeIsAtHand():
			return a.lookAgain(ctx, &view{frame: answer.Frame, tree: answer.Tree}, wanted)
		case answer == nil && decided: // it may yet turn out to be quick
			continue
		}
		if seen, err = a.observe(ctx, wanted.byPixels()); err != nil {
			return nil, err
		}
		switch {
		case answer == nil:
		case answer.Tree == nil || trees.Alike(answer.Frame, seen.frame):
			if s != nil {
				a.noteCanvas(ctx, seen, answer.Tree, *s)
			}
			return a.lookAgain(ctx, &view{frame: seen.frame, tree: answer.Tree}, wanted)
		case askedAgain:
			return a.lookAgain(ctx, &view{frame: answer.Frame, tree: answer.Tree}, wanted)
		default:
			query, askedAgain = a.trees.Query(), true
		}
	}
}

// beyondDoubt reports whether a view of the pixels shows a pop-up to handle, or else all that is sought, so plainly that a tree would add nothing.
func (a *Agent) beyondDoubt(ctx context.Context, seen *view, s search) bool {
	pixels := certain.Look{Frame: seen.frame, Map: seen.elements}
	onCanvas := time.Now().Before(a.canvasUntil)
	if w, trigger, _, _ := a.popUpIn(ctx, seen, s.targets); w != nil { // an error will come again
		return onCanvas || pixels.Shows(trigger)
	}
	if onCanvas {
		_, miss := a.match(ctx, seen, s)
		return miss == nil
	}
	return !slices.ContainsFunc(s.targets, func(target *screen.Target) bool {
		switch {
		case !needOf(target).tree:
			_, miss := a.match(ctx, seen, search{purpose: s.purpose, targets: []*screen.Target{target}, several: s.several})
			return miss != nil
		case s.several:
			return !pixels.Shows(target)
		}
		return !pixels.Pins(target, s.purpose)
	})
}

// noteCanvas remembers that a tree had no word to settle a doubt with, as in a game. The next doubts then go without.
func (a *Agent) noteCanvas(ctx context.Context, pixels *view, tree *screen.Tree, s search) {
	if tree == nil {
		return
	}
	if a.canvasUntil = (time.Time{}); !trees.HasWords(tree) && len(s.targets) > 0 {
		if _, miss := a.match(ctx, pixels, s); miss == nil {
			a.canvasUntil = time.Now().Add(canvasMemory)
		}
	}
}
