package android

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"mobagent/executor/android/adb"
)

const (
	adbKeyboardApp = "com.android.adbkeyboard"
	adbKeyboard    = adbKeyboardApp + "/.AdbIME"
	// The parts of `dumpsys input_method` that the running keyboard and the focused app write.
	serviceHeading, clientHeading = "Input method service state for ", "Input method client state for "
	// startTime is how long a keyboard may take to start on a device that shows when it has.
	startTime = 3 * time.Second
	// blindStartTime is allowed where the device does not show it: a broadcast that comes too early is lost without a word.
	blindStartTime = 600 * time.Millisecond
)

var errDeadKeyboard = errors.New("ADBKeyboard was chosen but did not start, so nothing was typed\n" +
	"  Choose it once by hand in the phone's keyboard settings, or install its latest version")

// A loan is what to put back after borrowing ADBKeyboard.
type loan struct {
	keyboard   string // the user's; empty when unknown
	wasEnabled bool   // ADBKeyboard was
}

// CheckADBKeyboard returns an error unless the keyboard that types text outside ASCII is installed.
func (d *Device) CheckADBKeyboard(ctx context.Context) error {
	if d.hasADBKeyboard.Load() {
		return nil
	}
	// Some vendors deny the first to the shell.
	for _, line := range []string{"ime list -a -s", "pm list packages " + adbKeyboardApp} {
		out, err := d.run(ctx, adb.Command{Line: line})
		if err != nil || out.failure() == "" && strings.Contains(out.text(), adbKeyboardApp) {
			d.hasADBKeyboard.Store(err == nil)
			return err
		}
	}
	return errors.New("this device cannot type tabs or characters outside ASCII\n" +
		"  Install ADBKeyboard (https://github.com/senzhk/ADBKeyBoard) on the device")
}

// borrowADBKeyboard switches to it and waits until it listens. Call returnKeyboard afterwards, also after an error.
func (d *Device) borrowADBKeyboard(ctx context.Context) error {
	previous, err := d.currentKeyboard(ctx)
	if err != nil {
		return err
	}
	if strings.HasPrefix(previous, adbKeyboardApp+"/") {
		return d.awaitADBKeyboard(ctx, 0)
	}
	enabled, err := d.runf(ctx, "ime list -s")
	if err != nil {
		return err
	}
	d.owed.Store(&loan{previous, strings.Contains(enabled.text(), adbKeyboardApp)})
	// A change of keyboard that is cut off may still land, and then after the one that undoes it.
	for _, verb := range []string{"enable", "set"} {
		if err := d.set(context.WithoutCancel(ctx), "switching to ADBKeyboard", "ime "+verb+" "+adbKeyboard); err != nil {
			return err
		}
	}
	return d.awaitADBKeyboard(ctx, blindStartTime)
}

// awaitADBKeyboard goes by what the running keyboard says of itself. Older versions of ADBKeyboard
// listen only once their view has started; later ones listen where the app asks for no view, too.
func (d *Device) awaitADBKeyboard(ctx context.Context, blind time.Duration) error {
	began, tells := time.Now(), false
	ready, err := await(ctx, began.Add(startTime), func() (bool, error) {
		waited := time.Since(began)
		out, err := d.runf(ctx, "dumpsys input_method")
		dump := out.text()
		tells = tells || strings.Contains(dump, serviceHeading) || strings.Contains(dump, clientHeading)
		_, own, running := strings.Cut(dump, serviceHeading+adbKeyboardApp)
		return strings.Contains(own, "mInputViewStarted=true") || (running || !tells) && waited >= blind, err
	})
	if err == nil && !ready {
		return errDeadKeyboard
	}
	return err
}

// broadcast names the package, which keeps the text from other apps that listen.
func (d *Device) broadcast(ctx context.Context, piece string) error {
	if piece == "\n" {
		return d.Press(ctx, "enter") // As text, it would submit nothing.
	}
	message := adb.Quote(base64.StdEncoding.EncodeToString([]byte(piece)))
	return d.do(ctx, "typing through ADBKeyboard", "am broadcast -a ADB_INPUT_B64 -p "+adbKeyboardApp+" --es msg "+message)
}

// returnKeyboard puts the user's keyboard back, if it is owed. It stays owed until that has worked.
func (d *Device) returnKeyboard(ctx context.Context) error {
	owed := d.owed.Load()
	if owed == nil {
		return nil
	}
	if owed.keyboard != "" {
		if err := d.set(ctx, "`ime set`", "ime set "+adb.Quote(owed.keyboard)); err != nil {
			return fmt.Errorf("the phone may be left with ADBKeyboard; `adb shell ime set %s` puts yours back: %w", owed.keyboard, err)
		}
	}
	if !owed.wasEnabled || owed.keyboard == "" {
		// This also makes Android choose another keyboard when the user's is not known. Left enabled, it does no harm.
		if _, err := d.runf(ctx, "ime disable %s", adbKeyboard); err != nil {
			return err
		}
	}
	d.owed.Store(nil)
	return nil
}

var (
	keyboardSetting = regexp.MustCompile(`(?m)^([\w.]+/[\w.$]+)$`)
	keyboardInDump  = regexp.MustCompile(`\b(?:mCurMethodId|mSelectedMethodId|mCurId)=([\w.]+/[\w.$]+)`)
)

// currentKeyboard returns the id of the chosen keyboard, or "" if the device does not say.
func (d *Device) currentKeyboard(ctx context.Context) (string, error) {
	for _, source := range []struct {
		line string
		id   *regexp.Regexp
	}{{"settings get secure default_input_method", keyboardSetting}, {"dumpsys input_method", keyboardInDump}} {
		out, err := d.run(ctx, adb.Command{Line: source.line})
		if err != nil {
			return "", fmt.Errorf("asking for the keyboard: %w", err)
		}
		if match := source.id.FindStringSubmatch(out.text()); match != nil {
			return match[1], nil
		}
	}
	return "", nil
}
