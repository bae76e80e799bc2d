package android

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"regexp"

	"golang.org/x/sync/errgroup"

	"mobagent/executor"
	"mobagent/screen"
)

// Tree returns the active window's tree, with the activity and whether the keyboard is up. It takes about 2 s.
// A screen that gives no tree is an error that does not wrap executor.ErrUnavailable: its pixels can still be used.
func (d *Device) Tree(ctx context.Context) (*screen.Tree, error) {
	if err := d.checkAwake(ctx); err != nil {
		return nil, err
	}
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
	if v.turnedFrom(tree, dump) {
		if !v.refused {
			return nil, fmt.Errorf("no UI tree: %w", executor.ErrStaleFrame)
		}
		v.frame = turned(v.frame)
		d.keep(v)
	}
	tree = tree.Scaled(v.tapSpace(), v.frame)
	d.mu.Lock()
	d.fields.tree = tree
	d.mu.Unlock()
	return tree, nil
}

var dumpRotation = regexp.MustCompile(`<hierarchy[^>]* rotation="([0-3])"`)

// turnedFrom reports whether a tree lies across the view's frame, so that its boxes would be in the wrong places.
func (v view) turnedFrom(tree *screen.Tree, dump []byte) bool {
	space := v.tapSpace()
	fits, fitsTurned := tree.Extent().In(image.Rectangle{Max: space}), tree.Extent().In(image.Rectangle{Max: turned(space)})
	if fits != fitsTurned {
		return fitsTurned
	}
	// A dialog fits either way.
	match, natural := dumpRotation.FindSubmatch(dump), cmp.Or(v.override, v.physical)
	if match == nil || natural.X == natural.Y {
		return false
	}
	sideways := match[1][0] == '1' || match[1][0] == '3'
	return sideways == (landscape(space) == landscape(natural))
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
