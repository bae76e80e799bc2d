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
	// keyboardSwitchTime lets a new keyboard bind to the field. Nothing signals that, and a broadcast that comes
	// too early is lost without a word; Appium waits 500 ms.
	keyboardSwitchTime = 600 * time.Millisecond
)

// CheckADBKeyboard returns an error unless the keyboard that types text outside ASCII is installed.
func (d *Device) CheckADBKeyboard(ctx context.Context) error {
	// Some vendors deny the first to the shell.
	for _, line := range []string{"ime list -a -s", "pm list packages " + adbKeyboardApp} {
		out, err := d.run(ctx, adb.Command{Line: line})
		if err != nil || out.failure() == "" && strings.Contains(out.text(), adbKeyboardApp) {
			return err
		}
	}
	return errors.New("this device cannot type tabs or characters outside ASCII\n" +
		"  Install ADBKeyboard (https://github.com/senzhk/ADBKeyBoard) on the device")
}

// typeWithADBKeyboard borrows ADBKeyboard, and puts the user's keyboard back even when ctx has ended.
func (d *Device) typeWithADBKeyboard(ctx context.Context, text string) (err error) {
	defer d.noteInput()
	previous, err := d.currentKeyboard(ctx)
	if err != nil {
		return err
	}
	if !strings.HasPrefix(previous, adbKeyboardApp+"/") {
		var enabled output
		if enabled, err = d.runf(ctx, "ime list -s"); err != nil {
			return err
		}
		defer func() {
			err = errors.Join(err, d.restoreKeyboard(context.WithoutCancel(ctx), previous, strings.Contains(enabled.text(), adbKeyboardApp)))
		}()
		if err := d.switchToADBKeyboard(ctx); err != nil {
			return err
		}
	}
	for _, piece := range pieces(text) {
		message := adb.Quote(base64.StdEncoding.EncodeToString([]byte(piece)))
		// Naming the package keeps the text from other apps that listen.
		if err := d.do(ctx, "typing through ADBKeyboard", "am broadcast -a ADB_INPUT_B64 -p "+adbKeyboardApp+" --es msg "+message); err != nil {
			return err
		}
	}
	return nil
}

func (d *Device) switchToADBKeyboard(ctx context.Context) error {
	// A change of keyboard that is cut off may still land, and then after the one that undoes it.
	for _, verb := range []string{"enable", "set"} {
		if err := d.do(context.WithoutCancel(ctx), "switching to ADBKeyboard", "ime "+verb+" "+adbKeyboard); err != nil {
			return err
		}
	}
	return pause(ctx, keyboardSwitchTime)
}

func (d *Device) restoreKeyboard(ctx context.Context, previous string, wasEnabled bool) error {
	if previous != "" {
		if err := d.do(ctx, "restoring the keyboard "+previous, "ime set "+adb.Quote(previous)); err != nil {
			return err
		}
	}
	if wasEnabled && previous != "" {
		return nil
	}
	// This also makes Android choose another keyboard when the user's is not known. Left enabled, it does no harm.
	_, err := d.runf(ctx, "ime disable %s", adbKeyboard)
	return err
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
