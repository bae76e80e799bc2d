package android

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"mobagent/executor"
	"mobagent/executor/android/adb"
	"mobagent/screen"
)

const (
	// inputTimeout is beyond a gesture's own length. `input` waits for the app, and Android gives up on an app at 5 s.
	inputTimeout = 20 * time.Second
	// doubleTapGap lies between the 40 ms and 300 ms within which Android counts a second tap.
	doubleTapGap = 120 * time.Millisecond
	// defaultSwipe is the length of `input swipe` when it is given none.
	defaultSwipe = 300 * time.Millisecond
)

var errUnsupported = errors.New("this version of Android cannot do that")

// Tap touches a point.
func (d *Device) Tap(ctx context.Context, at image.Point, hold time.Duration) error {
	v, err := d.viewToTouch(ctx)
	if err != nil {
		return err
	}
	return d.tap(ctx, v, at, cmp.Or(hold, d.press))
}

// tap holds by a swipe that stays in place.
func (d *Device) tap(ctx context.Context, v view, at image.Point, hold time.Duration) error {
	d.mu.Lock()
	d.fields.tapped = at
	d.mu.Unlock()
	if hold > 0 {
		return d.gesture(ctx, v, "swipe", hold, at, at)
	}
	return d.gesture(ctx, v, "tap", 0, at)
}

// DoubleTap starts its second tap without waiting for the first, since `input` can take longer to start than
// Android allows between them.
func (d *Device) DoubleTap(ctx context.Context, at image.Point) error {
	v, err := d.viewToTouch(ctx)
	if err != nil {
		return err
	}
	second := make(chan error, 1)
	timer := time.AfterFunc(d.press+doubleTapGap, func() { second <- d.tap(ctx, v, at, d.press) })
	first := d.tap(ctx, v, at, d.press)
	if first != nil && timer.Stop() {
		return first
	}
	err = <-second
	if errors.Is(first, executor.ErrStaleFrame) != errors.Is(err, executor.ErrStaleFrame) {
		// One of the two was sent, so the caller must not aim again.
		return uncertain(ctx, "a double tap", nil)
	}
	return cmp.Or(first, err)
}

// Swipe moves a finger in a straight line.
func (d *Device) Swipe(ctx context.Context, stroke executor.Stroke) error {
	if stroke.Duration <= 0 {
		stroke.Duration = defaultSwipe
	}
	name := "swipe"
	if stroke.Hold {
		name = "draganddrop"
	}
	v, err := d.viewToTouch(ctx)
	if err != nil {
		return err
	}
	return d.gesture(ctx, v, name, stroke.Duration, stroke.From, stroke.To)
}

func (d *Device) gesture(ctx context.Context, v view, name string, duration time.Duration, points ...image.Point) (err error) {
	var args []string
	for _, point := range points {
		if point, err = v.toDevice(point); err != nil {
			return err
		}
		args = append(args, fmt.Sprint(point.X, point.Y))
	}
	if duration > 0 {
		args = append(args, fmt.Sprint(max(duration.Milliseconds(), 1)))
	}
	return d.inputUnless(ctx, func() error { return d.stillLinked(v) }, duration, name, args...)
}

// keyCodes holds the keys whose names in Android are not ours in capitals.
var keyCodes = map[screen.Key]string{
	"recents": "APP_SWITCH", "wake": "WAKEUP", "backspace": "DEL", "delete": "FORWARD_DEL",
	"up": "DPAD_UP", "down": "DPAD_DOWN", "left": "DPAD_LEFT", "right": "DPAD_RIGHT",
}

// Press presses and releases a key.
func (d *Device) Press(ctx context.Context, key screen.Key) error {
	code, err := keyCode(key)
	if err != nil {
		return err
	}
	return d.input(ctx, 0, "keyevent", code)
}

func keyCode(key screen.Key) (string, error) {
	character := len(key) == 1 && ('a' <= key[0] && key[0] <= 'z' || '0' <= key[0] && key[0] <= '9')
	if !character && !slices.Contains(screen.Keys, key) {
		return "", fmt.Errorf("there is no key named %q", key)
	}
	return "KEYCODE_" + cmp.Or(keyCodes[key], strings.ToUpper(strings.ReplaceAll(string(key), "-", "_"))), nil
}

// CheckInput returns why the device refuses input, if it does, by pressing a key that means nothing.
func (d *Device) CheckInput(ctx context.Context) error {
	return d.input(ctx, 0, "keyevent", "KEYCODE_UNKNOWN")
}

// input runs a command of `input` once: after a failure, nobody knows whether it took effect.
func (d *Device) input(ctx context.Context, duration time.Duration, name string, args ...string) error {
	return d.inputUnless(ctx, nil, duration, name, args...)
}

func (d *Device) inputUnless(ctx context.Context, veto func() error, duration time.Duration, name string, args ...string) error {
	line, doing := "input", "`input "+name+"`"
	if id := d.latestView().display.logical; id != 0 {
		line += fmt.Sprint(" -d ", id)
	}
	command := adb.Command{Line: line + " " + name + " " + strings.Join(args, " "), Timeout: duration + inputTimeout}
	out, err := d.act(ctx, doing, command, veto)
	switch {
	case err != nil:
		return err
	case strings.Contains(out.text(), "INJECT_EVENTS"):
		return unavailable(ctx, fmt.Errorf("device %s refuses input from adb (no INJECT_EVENTS permission)\n  %s", d.serial, securityRemedy))
	case out.unsupported():
		return fmt.Errorf("%s: %w", doing, errUnsupported)
	}
	return out.check(doing)
}

func (d *Device) noteInput() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.lastInput = time.Now()
}
