package android

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"mobagent/executor"
)

var (
	errAsleep = fmt.Errorf("%w\n  Start the flow with `press wake`; \"Stay awake\" in the phone's Developer options keeps it on", executor.ErrAsleep)
	errLocked = fmt.Errorf("%w\n  Unlock the phone, by hand or with steps such as `swipe up` and typing its PIN", executor.ErrLocked)

	notAwake   = regexp.MustCompile(`(?:mWakefulness|getWakefulnessLocked\(\))=(?:Asleep|Dozing)|screenState=SCREEN_STATE_OFF`)
	lockScreen = regexp.MustCompile(`mShowingLockscreen=true|mDreamingLockscreen=true|KeyguardStateMonitor\s+mIsShowing=true[\s\S]*?mInputRestricted=true`)
	// windowFlags are names from Android 9, and a number before.
	windowFlags = regexp.MustCompile(`\bfl=(?:#([0-9a-f]+)|([A-Z_ ]*))`)
)

// Obstacle returns what keeps the screen from use, judging a secure window by the latest frame too.
func (d *Device) Obstacle(ctx context.Context) error {
	v, err := d.currentView(ctx)
	if err != nil {
		return err
	}
	dumps, err := d.runAll(ctx, "dumpsys power", "dumpsys window")
	if err != nil {
		return err
	}
	power, window := dumps[0].text(), dumps[1].text()
	// The system's bars lie in the outer tenth, and a dialog covers the middle.
	blank := v.refused || black(v.latest.pixels, middle(v.latest.pixels, 10))
	switch secure, known := secureWindow(window); {
	case notAwake.MatchString(power + window):
		return errAsleep
	case lockScreen.MatchString(window):
		return errLocked
	case secure && (blank || black(v.latest.pixels, middle(v.latest.pixels, 48))):
		return secureError("", v)
	case !known && blank:
		return secureError("the capture shows nothing, so it seems that ", v)
	}
	return nil
}

func secureError(doubt string, v view) error {
	remedy := "Only its UI tree can be used; --vision-only leaves that out"
	if v.refused {
		remedy = "This phone gives no picture at all then. Leave the window with `press back` or `launch`, or test a build without the flag"
	}
	return fmt.Errorf("%s%w (FLAG_SECURE)\n  %s", doubt, executor.ErrSecure, remedy)
}

// checkAwake keeps a touch or text from passing unnoticed on a screen that is off. It costs nothing while frames show something.
func (d *Device) checkAwake(ctx context.Context) error {
	if v := d.latestView(); !v.dark && !v.refused {
		return nil
	}
	if err := d.Obstacle(ctx); !errors.Is(err, executor.ErrLocked) && !errors.Is(err, executor.ErrSecure) {
		return err
	}
	return nil
}

// secureWindow reports whether a window that is shown forbids captures, and whether the dump gives flags at all.
func secureWindow(dump string) (secure, known bool) {
	const flagSecure = 0x2000
	for window := range strings.SplitSeq(dump, "Window #") {
		flags := windowFlags.FindStringSubmatch(window)
		if flags == nil {
			continue
		}
		known = true
		bits, _ := strconv.ParseUint(flags[1], 16, 32)
		hidden := strings.Contains(window, "mHasSurface=false") || strings.Contains(window, "isReadyForDisplay()=false")
		secure = secure || !hidden && (bits&flagSecure != 0 || strings.Contains(" "+flags[2]+" ", " SECURE "))
	}
	return secure, known
}
