package android

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"mobagent/executor"
	"mobagent/executor/android/adb"
)

// unavailableError is an executor.ErrUnavailable that keeps the words of its cause.
type unavailableError struct{ error }

func (e unavailableError) Unwrap() []error { return []error{e.error, executor.ErrUnavailable} }

// unavailable blames the device for err, unless it was the caller who gave up.
func unavailable(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(err, executor.ErrUnavailable) {
		return err
	}
	return unavailableError{err}
}

// linkError explains why a request did not get through to a device.
func linkError(ctx context.Context, serial string, err error) error {
	var refusal adb.Refusal
	errors.As(err, &refusal)
	for _, state := range []string{"unauthorized", "offline", "authorizing", "connecting"} {
		if strings.HasPrefix(strings.Replace(string(refusal), "still ", "", 1), "device "+state) {
			return unavailable(ctx, stateError(adb.Entry{Serial: serial, State: state}))
		}
	}
	switch {
	case strings.HasSuffix(string(refusal), "not found"):
		err = goneError(serial)
	case refusal == "closed":
		err = fmt.Errorf("device %s refused to run a command\n  Reconnect it; mobagent needs Android 5 or later", serial)
	default:
		err = fmt.Errorf("device %s: %w", serial, err)
	}
	return unavailable(ctx, err)
}

func goneError(serial string) error {
	return fmt.Errorf("device %s is no longer attached\n  Check its cable or Wi-Fi, then `mobagent devices`", serial)
}

// securityRemedy is for a phone whose maker keeps adb from acting for the user.
const securityRemedy = `In its Developer options, turn on "USB debugging (Security Settings)" or "Disable permission monitoring", then restart it`

func stateError(entry adb.Entry) error {
	return fmt.Errorf("device %s is not ready: %s\n  %s", entry.Serial, entry.State, Remedy(entry.State))
}

// Remedy says how to bring a device in one of adb's states into use; it is empty for a device that is ready.
func Remedy(state string) string {
	switch state {
	case adb.Ready:
		return ""
	case "unauthorized", "authorizing":
		return `Unlock it and accept "Allow USB debugging?"; if it does not ask, plug it in again`
	case "offline", "connecting":
		return "Plug it in again, or run `adb reconnect offline`; an emulator may still be starting"
	case "no permissions":
		return "Give your user access to it (Debian: apt install android-sdk-platform-tools-common, and join the group plugdev), then plug it in again"
	}
	return "Restart it into Android"
}
