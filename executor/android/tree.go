package android

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"mobagent/screen"
)

const (
	// slowFailure is what a dump must have cost before its failure is remembered; an ordinary dump takes 2 s.
	slowFailure = 5 * time.Second
	// failureMemory is how long such a failure stands for further dumps of the same activity.
	failureMemory = time.Minute
)

// Tree returns the active window's tree, with the activity and whether the keyboard is up. It takes about 2 s.
// A screen that gives no tree is an error that does not wrap executor.ErrUnavailable: its pixels can still be used.
func (d *Device) Tree(ctx context.Context) (*screen.Tree, error) {
	dump, err := d.dumps.inTurn(ctx, d.dumpUnlessHopeless)
	if errors.Is(err, errNoRoot) {
		// There is none for a moment while one window gives way to the next.
		dump, err = d.dumps.inTurn(ctx, d.dumpUnlessHopeless)
	}
	if err != nil {
		return nil, fmt.Errorf("no UI tree: %w", err)
	}
	tree, err := screen.ParseTree(dump)
	if err != nil {
		return nil, err
	}
	if err := d.addState(ctx, tree); err != nil {
		return nil, err
	}
	v, err := d.currentView(ctx)
	if err != nil {
		return nil, err
	}
	tree = tree.Scaled(v.tapSpace(), v.frame)
	d.mu.Lock()
	d.fields.tree = tree
	d.mu.Unlock()
	return tree, nil
}

// A failedDump is a failure that was slow in coming.
type failedDump struct {
	err           error
	at            time.Time
	app, activity string
}

// dumpUnlessHopeless spares each step on a moving screen the 10 s that uiautomator takes to give up on it.
func (d *Device) dumpUnlessHopeless(ctx context.Context) ([]byte, error) {
	if last := d.dumps.failed; time.Since(last.at) < failureMemory {
		if app, activity, err := d.Foreground(ctx); err == nil && app == last.app && activity == last.activity {
			return nil, last.err
		}
	}
	began := time.Now()
	dump, err := d.dump(ctx)
	d.dumps.failed = failedDump{}
	if err != nil && time.Since(began) >= d.dumps.slow {
		if app, activity, focusErr := d.Foreground(ctx); focusErr == nil {
			d.dumps.failed = failedDump{err, time.Now(), app, activity}
		}
	}
	return dump, err
}

// addState fills in what a dump leaves out.
func (d *Device) addState(ctx context.Context, tree *screen.Tree) error {
	var group errgroup.Group
	group.Go(func() error {
		app, activity, err := d.Foreground(ctx)
		if tree.App == "" || tree.App == app {
			tree.App, tree.Activity = app, activity
		}
		return err
	})
	group.Go(func() error {
		shown, err := d.keyboardShown(ctx)
		tree.Keyboard = tree.Keyboard || shown
		return err
	})
	return group.Wait()
}
