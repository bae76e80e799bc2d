package agent

import (
	"context"
	"errors"
	"time"

	"mobagent/screen"
)

// firstHardLook is how long a target may be missing before a dearer look is worth it. The pause then doubles.
const firstHardLook = 200 * time.Millisecond

// A search is a wait for targets, all on one screen.
type search struct {
	purpose screen.Purpose
	targets []*screen.Target
	// patience is how long to wait; zero looks once.
	patience time.Duration
	// several accepts more than one match.
	several bool
	// thorough waits for the tree whatever the pixels show: the search is after every match, or all that is known of one.
	thorough bool
}

// await returns a match for each target, in a.view.
func (a *Agent) await(ctx context.Context, s search) ([]screen.Match, error) {
	began, earlier := time.Now(), a.view
	wanted := a.needWhileWatching(s.targets...)
	wanted.tree = wanted.tree || s.purpose == screen.ToRead
	seen, err := a.lookFor(ctx, s, wanted, a.current)
	for hardAfter := firstHardLook; err == nil; seen, err = a.lookFor(ctx, s, wanted, a.observe) {
		if handled, err := a.handlePopUp(ctx, seen, s.targets); err != nil {
			return nil, err
		} else if handled {
			began = time.Now()
			continue
		}
		found, miss := a.match(ctx, seen, s)
		if seen == earlier && miss != nil {
			continue // the screen may have moved on since the last step
		}
		// A slow look must not end the wait on a frame from before its end.
		waited := seen.frame.Taken.Sub(began)
		if isNotFound(miss) && waited >= min(hardAfter, s.patience) && helpedByLookingHarder(s.targets...) {
			if seen, err = a.lookHarder(ctx, seen); err != nil {
				break
			}
			if handled, err := a.handlePopUp(ctx, seen, s.targets); err != nil {
				return nil, err
			} else if handled {
				began = time.Now()
				continue
			}
			found, miss = a.match(ctx, seen, s)
			hardAfter = 2 * time.Since(began)
		}
		if !isNotFound(miss) {
			return found, miss
		}
		if waited >= s.patience {
			// The tree may have failed on an earlier screen, and is worth one more try before a step fails.
			if s.patience <= 0 || !wanted.tree || wanted.insist || !a.trees.RestingSince(began) {
				return nil, miss
			}
			wanted.insist = true
		}
	}
	return nil, err
}

func (a *Agent) lookHarder(ctx context.Context, seen *view) (*view, error) {
	wanted := seen.need
	wanted.harder = true
	return a.lookAgain(ctx, seen, wanted)
}

func (a *Agent) match(ctx context.Context, seen *view, s search) (found []screen.Match, err error) {
	finder := a.sight.finder(ctx, seen, s.purpose)
	for _, target := range s.targets {
		match, err := finder.One(*target)
		if ambiguous, is := errors.AsType[*screen.AmbiguousError](err); is && s.several {
			match, err = ambiguous.Matches[0], nil
		}
		if err != nil {
			return nil, err
		}
		found = append(found, match)
	}
	return found, nil
}
