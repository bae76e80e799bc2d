package android

import (
	"context"
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"mobagent/executor"
	"mobagent/executor/android/adb"
	"mobagent/screen"
)

const (
	// clearLength is the fewest characters that Clear deletes on a side of the caret that it cannot measure.
	// Each key costs some milliseconds.
	clearLength = 128
	// blindLength is the same where there is neither select-all nor a tree.
	blindLength = 500
	// keyBatch is how many keys fit in one command.
	keyBatch = (adb.MaxLine - 100) / len(forward+" ")
	// longestField is minutes of keys.
	longestField = 20_000
	// longestPrefix is the most text that is taken for the app's own when it will not go.
	longestPrefix = 40
	// clearRounds of twice as many keys each reach that length.
	clearRounds = 9

	// The delete keys go by number, which is shorter.
	backward, forward, toEnd = "67", "112", "KEYCODE_MOVE_END"
)

// A fieldMemory is what the device knows about how long the focused field may be.
type fieldMemory struct {
	tree   *screen.Tree // the latest; nil if none was asked for
	tapped image.Point  // the latest tap, which may have moved the focus since
	typed  int          // the longest text typed so far
}

// Clear empties the focused field. Select-all takes a text of any length, but some devices lack it and some type
// an "a" for it, so it is trusted only where the selection can be read back.
func (d *Device) Clear(ctx context.Context) error {
	if err := d.checkAwake(ctx); err != nil {
		return err
	}
	if err := d.selectAll(ctx); err != nil {
		return err
	}
	selected, err := d.selection(ctx)
	if err != nil {
		return err
	}
	length := d.fieldLength()
	if !selected.known {
		// The first delete takes the selection, or the stray "a".
		return d.pressAll(ctx, append([]string{backward, toEnd}, slices.Repeat([]string{backward, forward}, length)...))
	}
	// A caret that stops moving is held by a prefix that the app keeps, such as a country code.
	for round, before := 0, -1; round < clearRounds && selected.start <= longestField; round++ {
		if err := d.pressAll(ctx, selected.deleteKeys(length)); err != nil {
			return err
		}
		if selected, err = d.selection(ctx); err != nil || selected.end == 0 || selected.end == before && before <= longestPrefix {
			return err
		}
		before, length = selected.end, min(2*length, longestField)
	}
	return fmt.Errorf("the field could not be emptied: %d characters or more are left", selected.end)
}

// A selection is the focused field's, in characters; the caret if start and end are equal.
type selection struct {
	start, end int
	known      bool
}

var selectionInDump = regexp.MustCompile(`\bmCursorSelStart=(\d{1,9}) mCursorSelEnd=(\d{1,9})\b`)

// selection reads a field back without the tree.
func (d *Device) selection(ctx context.Context) (selection, error) {
	out, err := d.runf(ctx, "dumpsys input_method")
	match := selectionInDump.FindStringSubmatch(out.text())
	if match == nil {
		return selection{}, err
	}
	from, _ := strconv.Atoi(match[1])
	to, _ := strconv.Atoi(match[2])
	return selection{min(from, to), max(from, to), true}, err
}

// deleteKeys has no backspace to spare: in a row of code boxes or recipients, it would delete the one before.
// The last key leaves the caret behind anything that is left.
func (s selection) deleteKeys(after int) []string {
	before := s.start
	if s.end > s.start {
		if before++; s.start == 0 {
			after = 0 // Select-all has worked.
		}
	}
	return slices.Concat(slices.Repeat([]string{backward}, before), slices.Repeat([]string{forward}, after), []string{toEnd})
}

func (d *Device) pressAll(ctx context.Context, keys []string) error {
	for batch := range slices.Chunk(keys, keyBatch) {
		if err := d.input(ctx, time.Duration(len(batch))*keyTime, "keyevent", batch...); err != nil {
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

// fieldLength is the most characters that the focused field is likely to hold.
func (d *Device) fieldLength() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	length := max(clearLength, d.fields.typed)
	if d.fields.tree != nil {
		return max(length, d.fields.longest(d.fields.tree.Roots))
	} else if d.noSelectAll.Load() {
		return max(length, blindLength)
	}
	return length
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
