package android

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"mobagent/executor"
	"mobagent/executor/android/adb"
)

const (
	// textPiece is how many characters go in one command: even if all are quotes or emoji, it stays under adb.MaxLine.
	textPiece = 500
	// clearLength is how many characters Clear deletes on each side of the caret when it knows of no longer field.
	// Each key costs the device some milliseconds.
	clearLength = 128
	// clearBatch is how many pairs of delete keys fit in one command.
	clearBatch = 500
	// keyTime is ample for an app to handle one key.
	keyTime = 50 * time.Millisecond
)

// CanType returns why text cannot be typed: anything but plain ASCII needs ADBKeyboard.
func (d *Device) CanType(ctx context.Context, text string) error {
	if onKeys(plainLineEnds(text)) {
		return nil
	}
	if !utf8.ValidString(text) {
		return errors.New("the text is not valid UTF-8")
	}
	return d.requireADBKeyboard(ctx)
}

// Type enters exactly text at the caret. A line break presses Enter.
func (d *Device) Type(ctx context.Context, text string) error {
	if err := d.CanType(ctx, text); err != nil {
		return err
	}
	text = plainLineEnds(text)
	d.mu.Lock()
	d.fieldLength += utf8.RuneCountInString(text)
	d.mu.Unlock()
	if !onKeys(text) {
		return d.typeWithADBKeyboard(ctx, text)
	}
	for _, piece := range inputPieces(text) {
		if err := d.input(ctx, time.Duration(len(piece))*keyTime, "text", adb.Quote(piece)); err != nil {
			return err
		}
	}
	return nil
}

// Clear empties the focused field. Select-all takes a text of any length, but some devices lack it and some type
// an "a" for it, so the delete keys follow in any case.
func (d *Device) Clear(ctx context.Context) error {
	const backward, forward = "67", "112"
	if err := d.selectAll(ctx); err != nil {
		return err
	}
	d.mu.Lock()
	pairs := max(clearLength, d.fieldLength)
	d.mu.Unlock()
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
	if errors.Is(err, executor.ErrUnavailable) || ctx.Err() != nil {
		return err
	}
	d.noSelectAll.Store(err != nil)
	return nil
}

func plainLineEnds(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// onKeys reports whether `input text` can type all of text. It would take a tab for the key that leaves the field.
func onKeys(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return (r < ' ' || r > '~') && r != '\n' })
}

// inputPieces splits text for `input text`, which turns "%s" into a space and has no escape for it.
func inputPieces(text string) []string {
	var all []string
	for {
		at := strings.Index(text, "%s")
		if at < 0 {
			return append(all, pieces(text)...)
		}
		all, text = append(all, pieces(text[:at+1])...), text[at+1:]
	}
}

// pieces splits text into parts that each fit a command.
func pieces(text string) []string {
	var all []string
	for piece := range slices.Chunk([]rune(text), textPiece) {
		all = append(all, string(piece))
	}
	return all
}
