package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"mobagent/screen"
)

// blindDeletes is how many characters Clear removes on each side of the caret where it cannot see the field.
const blindDeletes = 64

// namedKeys holds the keys of screen.Keys that a keyboard has, as kb spells them.
var namedKeys = map[screen.Key]string{
	"enter": kb.Enter, "tab": kb.Tab, "space": " ", "backspace": kb.Backspace, "delete": kb.Delete, "escape": kb.Escape,
	"up": kb.ArrowUp, "down": kb.ArrowDown, "left": kb.ArrowLeft, "right": kb.ArrowRight, "page-up": kb.PageUp, "page-down": kb.PageDown,
}

func namedKey(name string) kb.Key {
	r, _ := utf8.DecodeRuneInString(name)
	return *kb.Keys[r]
}

// keyFor gives the key that types r. Outside ASCII, kb uses letters of other scripts as its names for special keys.
func keyFor(r rune) kb.Key {
	if r == '\n' {
		r = '\r'
	}
	if key, ok := kb.Keys[r]; ok && r <= unicode.MaxASCII {
		return *key
	}
	return kb.Key{Key: string(r), Text: string(r), Unmodified: string(r)}
}

// CanType refuses only control characters, other than tabs and line breaks.
func (b *Browser) CanType(_ context.Context, text string) error {
	if !utf8.ValidString(text) {
		return errors.New("the text to type is not valid UTF-8")
	}
	for _, r := range text {
		if unicode.IsControl(r) && !strings.ContainsRune("\t\n\r", r) {
			return fmt.Errorf("no key types the control character %U; use `press` for special keys", r)
		}
	}
	return nil
}

// Type presses a key for each character. Outside a text field each key stays down for a frame, for games that poll.
func (b *Browser) Type(ctx context.Context, text string) error {
	if err := b.CanType(ctx, text); err != nil {
		return err
	}
	// slowestKey is the time allowed for each character, on top of the browser's patience.
	const slowestKey = 2 * longestTap
	return b.act(ctx, time.Duration(len(text))*slowestKey, func(ctx context.Context, t *tab) error {
		polled := !t.focus(ctx).Visible
		var last kb.Key
		for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
			key := keyFor(r)
			if r == '\t' && !polled {
				// The key would move on, and the rest of the text would land in the next field.
				if err := send(ctx, t.session, input.InsertText, input.InsertTextParams{Text: "\t"}); err != nil {
					return err
				}
				continue
			}
			if polled && key.Code == last.Code {
				t.stay(ctx, 0) // the page must see the key up before it goes down again
			}
			if err := t.strike(ctx, key, func() {
				if polled {
					t.stay(ctx, 0)
				}
			}); err != nil {
				return err
			}
			last = key
		}
		return nil
	})
}

// Clear selects a field's text and deletes it. On a canvas, it presses Backspace and Delete blindDeletes times each.
func (b *Browser) Clear(ctx context.Context) error {
	return b.act(ctx, 0, func(ctx context.Context, t *tab) error {
		f := t.focus(ctx)
		if f.Editable && !f.Empty || f.Opaque {
			if err := t.strike(ctx, namedKey(kb.Backspace), func() {}, "selectAll", "deleteBackward"); err != nil {
				return err
			}
		}
		if f.Visible {
			return nil
		}
		for _, name := range []string{kb.Backspace, kb.Delete} {
			for range blindDeletes {
				if err := t.strike(ctx, namedKey(name), func() {}); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// Press presses a key for as long as a tap lasts. Back goes through the history.
func (b *Browser) Press(ctx context.Context, key screen.Key) error {
	if key == "back" {
		return b.act(ctx, 0, b.back)
	}
	return b.HoldKey(ctx, key, 0)
}

// HoldKey keeps a key down, without repeats, as a player does to run or to steer.
func (b *Browser) HoldKey(ctx context.Context, key screen.Key, hold time.Duration) error {
	name, named := namedKeys[key]
	if !named {
		if name = string(key); len(name) != 1 || !unicode.IsLetter(rune(name[0])) && !unicode.IsDigit(rune(name[0])) || name[0] > unicode.MaxASCII {
			return fmt.Errorf("a browser has no %q key; it has back, letters, digits and the keys of a keyboard, such as enter and escape", key)
		}
	}
	return b.act(ctx, hold, func(ctx context.Context, t *tab) error {
		return t.strike(ctx, namedKey(name), func() {
			release := time.Now().Add(hold)
			t.stay(ctx, shortestPress)
			holdUntil(ctx, release)
		})
	})
}

// strike sends keydown (then keypress and input, unless the page prevents them), runs held, and sends keyup.
func (t *tab) strike(ctx context.Context, key kb.Key, held func(), editCommands ...string) error {
	up := input.DispatchKeyEventParams{Type: kb.KeyUp, Key: key.Key, Code: key.Code, WindowsVirtualKeyCode: key.Windows}
	if key.Shift {
		up.Modifiers = int64(kb.ModifierShift)
	}
	down := up
	down.Type, down.Text, down.UnmodifiedText, down.Commands = kb.KeyDown, key.Text, key.Unmodified, editCommands
	if key.Text == "" {
		down.Type = kb.KeyRawDown
	}
	err := send(ctx, t.session, input.DispatchKeyEvent, down)
	if err == nil {
		held()
	}
	release := func(ctx context.Context) error { return send(ctx, t.session, input.DispatchKeyEvent, up) }
	return t.letGo(ctx, err, release, release)
}
