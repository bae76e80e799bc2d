package android

import (
	"context"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// keyboardTime is how long a slow keyboard takes to come up after a tap, or to go away.
const keyboardTime = 1500 * time.Millisecond

// HideKeyboard presses Back only once the keyboard is known to be up, as otherwise Back would leave the screen.
// Just after a gesture it waits for a keyboard that may be on its way.
func (d *Device) HideKeyboard(ctx context.Context) error {
	d.mu.Lock()
	expectedBy := d.lastInput.Add(keyboardTime)
	d.mu.Unlock()
	shown, err := await(ctx, expectedBy, func() (bool, error) { return d.keyboardShown(ctx) })
	if err != nil || !shown {
		return err
	}
	if err := d.Press(ctx, "back"); err != nil {
		return err
	}
	// A second call must not see the keyboard that is leaving.
	_, err = await(ctx, time.Now().Add(keyboardTime), func() (bool, error) {
		shown, err := d.keyboardShown(ctx)
		return !shown, err
	})
	return err
}

func (d *Device) keyboardShown(ctx context.Context) (bool, error) {
	out, err := d.runf(ctx, "dumpsys input_method")
	return parseKeyboardShown(out.text()), err
}

var windowVisibility = regexp.MustCompile(`\bmImeWindowVis=(0x[0-9a-fA-F]+|\d+)`)

func parseKeyboardShown(dump string) bool {
	// mInputShown alone is also true of a keyboard that has nothing to show.
	switch {
	case strings.Contains(dump, "mInputShown=false"):
		return false
	case strings.Contains(dump, "mIsInputViewShown="):
		return strings.Contains(dump, "mIsInputViewShown=true")
	}
	if match := windowVisibility.FindStringSubmatch(dump); match != nil {
		const visible = 2
		bits, _ := strconv.ParseUint(match[1], 0, 32)
		return bits&visible != 0
	}
	return strings.Contains(dump, "mInputShown=true")
}
