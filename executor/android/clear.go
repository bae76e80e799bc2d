package android

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"mobagent/executor"
	"mobagent/screen"
)

const (
	// clearLength is the fewest characters that Clear deletes on each side of the caret. Each key costs some milliseconds.
	clearLength = 128
	// clearBatch is how many pairs of delete keys fit in one command.
	clearBatch = 500
	// longestField is minutes of keys.
	longestField = 20_000
)

// A fieldMemory is what the device knows about how long the focused field may be.
type fieldMemory struct {
	tree   *screen.Tree // the latest; nil if none was asked for
	tapped image.Point  // the latest tap, which may have moved the focus since
	typed  int          // the longest text typed so far
}

// Clear empties the focused field. Select-all takes a text of any length, but some devices lack it and some type
// an "a" for it, so the delete keys follow in any case.
func (d *Device) Clear(ctx context.Context) error {
	if err := d.checkAwake(ctx); err != nil {
		return err
	}
	if err := d.selectAll(ctx); err != nil {
		return err
	}
	d.mu.Lock()
	memory := d.fields
	d.mu.Unlock()
	pairs := max(clearLength, memory.typed)
	if memory.tree != nil {
		pairs = max(pairs, memory.longest(memory.tree.Roots))
	} else if d.noSelectAll.Load() {
		pairs = max(pairs, clearBatch) // The keys are all there is, and nothing tells how many it takes.
	}
	for before := math.MaxInt; ; {
		if err := d.deleteAround(ctx, pairs); err != nil {
			return err
		}
		// A caret that stops moving is held by a prefix that the app keeps, such as a country code.
		left, err := d.charactersBeforeCaret(ctx)
		if err != nil || left == 0 || left >= before {
			return err
		}
		if left > longestField {
			return fmt.Errorf("the field still holds %d characters, and no more than %d are deleted key by key", left, longestField)
		}
		before, pairs = left, left
	}
}

var caretPosition = regexp.MustCompile(`\bmCursorSelStart=(\d{1,9})\b`)

// charactersBeforeCaret reads a field back without the tree. It is zero where the app or the device does not say.
func (d *Device) charactersBeforeCaret(ctx context.Context) (int, error) {
	out, err := d.runf(ctx, "dumpsys input_method")
	count, _ := strconv.Atoi(field(caretPosition, out.text()))
	return count, err
}

// deleteAround deletes this many characters on each side of the end of the caret's line.
func (d *Device) deleteAround(ctx context.Context, pairs int) error {
	const backward, forward = "67", "112"
	// The first delete takes the selection, or the stray "a".
	for keys := backward + " KEYCODE_MOVE_END"; pairs > 0; pairs, keys = pairs-clearBatch, backward {
		batch := min(pairs, clearBatch)
		keys += strings.Repeat(" "+backward+" "+forward, batch)
		if err := d.input(ctx, time.Duration(2*batch)*keyTime, "keyevent", keys); err != nil {
			return err
		}
	}
	return nil
}

// selectAll presses Ctrl+A where it can, and fails only when the device cannot be used at all.
func (d *Device) selectAll(ctx context.Context) error {
	if d.noSelectAll.Load() {
		return nil
	}
	err := d.input(ctx, 0, "keycombination", "113 29")
	if errors.Is(err, executor.ErrUnavailable) || errors.Is(err, executor.ErrUncertain) || ctx.Err() != nil {
		return err
	}
	d.noSelectAll.Store(err != nil)
	return nil
}

// longest is the number of characters in the longest field that may have the focus.
func (m fieldMemory) longest(nodes []*screen.Node) (length int) {
	for _, node := range nodes {
		if node.Flags.Has(screen.Editable) && (node.Flags.Has(screen.Focused) || m.tapped.In(node.Bounds)) {
			length = max(length, utf8.RuneCountInString(node.Text))
		}
		length = max(length, m.longest(node.Children))
	}
	return length
}
