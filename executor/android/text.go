package android

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"mobagent/executor/android/adb"
)

const (
	// textPiece is how many characters go in one command: even if all are quotes or emoji, it stays under adb.MaxLine.
	textPiece = 500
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
	return d.CheckADBKeyboard(ctx)
}

// Type enters exactly text at the caret. A line break presses Enter.
func (d *Device) Type(ctx context.Context, text string) error {
	return d.write(ctx, text, d.checkAwake)
}

// Fill makes text all that the focused field holds. If ADBKeyboard is needed and does not start, the field stays as it was.
func (d *Device) Fill(ctx context.Context, text string) error { return d.write(ctx, text, d.Clear) }

// write calls prepare once all is ready for typing.
func (d *Device) write(ctx context.Context, text string, prepare func(context.Context) error) (err error) {
	if err := d.CanType(ctx, text); err != nil {
		return err
	}
	text = plainLineEnds(text)
	split, send := inputPieces, d.typeOnKeys
	if !onKeys(text) {
		split, send = linePieces, d.broadcast
		defer func() { err = errors.Join(err, d.returnKeyboard(context.WithoutCancel(ctx))) }()
		if err := d.borrowADBKeyboard(ctx); err != nil {
			return err
		}
	}
	if err := prepare(ctx); err != nil {
		return err
	}
	d.mu.Lock()
	d.fields.typed = max(d.fields.typed, utf8.RuneCountInString(text))
	d.mu.Unlock()
	for _, piece := range split(text) {
		if err := send(ctx, piece); err != nil {
			return err
		}
	}
	return nil
}

func (d *Device) typeOnKeys(ctx context.Context, piece string) error {
	return d.input(ctx, time.Duration(len(piece))*keyTime, "text", adb.Quote(piece))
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

// linePieces gives each line break a piece of its own.
func linePieces(text string) (all []string) {
	for line := range strings.Lines(text) {
		line, broken := strings.CutSuffix(line, "\n")
		if all = append(all, pieces(line)...); broken {
			all = append(all, "\n")
		}
	}
	return all
}

// pieces splits text into parts that each fit a command.
func pieces(text string) []string {
	var all []string
	for piece := range slices.Chunk([]rune(text), textPiece) {
		all = append(all, string(piece))
	}
	return all
}
