package testphone

import (
	"cmp"
	"strings"
)

// dumpWindow answers `dumpsys window`, whole or one section.
func (s State) dumpWindow(c *call) {
	c.printf("WINDOW MANAGER (dumpsys %s)", strings.Join(c.args, " "))
	whole, window := len(c.args) == 1, "Window{5d1c2f0 u0 "+s.App+"/"+s.activity()+"}"
	if whole || c.is("window policy") {
		s.dumpKeyguard(c)
	}
	if (whole || c.is("window displays")) && !s.Terse {
		for display := range s.panels() {
			size := s.Size
			if display == s.litDisplay() {
				size = s.space()
			}
			c.printf("  Display: mDisplayId=%d\n    init=%dx%d 420dpi cur=%dx%d app=%[4]dx%[5]d", display, s.Size.X, s.Size.Y, size.X, size.Y)
		}
	}
	if (whole || c.is("window windows")) && !s.Terse {
		s.dumpWindowFlags(c, "Window{77ab u0 org.example.bank/.Behind}", true, false)
		s.dumpWindowFlags(c, window, s.Secure, true)
	}
	if (whole || c.is("window displays") == (s.API >= 29)) && !s.HidesFocus {
		if s.Locked {
			window = "Window{9c1 u0 NotificationShade}"
		}
		c.printf("  mCurrentFocus=null\n  mCurrentFocus=%s\n  mFocusedApp=ActivityRecord{8e3a u0 %s/%s t7}", window, s.App, s.activity())
	}
}

// dumpKeyguard has each of the three ways to say that the screen is locked on some version.
func (s State) dumpKeyguard(c *call) {
	switch {
	case s.API < 26:
		c.printf("    mShowingLockscreen=%t mShowingDream=false mDreamingLockscreen=false", s.Locked)
	case s.API < 35:
		c.printf("    mShowingDream=false mDreamingLockscreen=%t", s.Locked)
	default:
		c.printf("      KeyguardStateMonitor\n        mIsShowing=%t\n        mSimSecure=false\n        mInputRestricted=%[1]t", s.Locked)
	}
	if s.API >= 26 {
		c.printf("      screenState=SCREEN_STATE_%s", map[bool]string{false: "ON", true: "OFF"}[s.Asleep])
	}
}

func (s State) dumpWindowFlags(c *call, window string, secure, shown bool) {
	flags := map[bool]string{false: "LAYOUT_IN_SCREEN SPLIT_TOUCH", true: "LAYOUT_IN_SCREEN SECURE SPLIT_TOUCH"}[secure]
	if s.API < 28 {
		flags = map[bool]string{false: "#81810100", true: "#81812100"}[secure]
	}
	c.printf("  Window #1 %s:\n    mAttrs={(0,0)(fillxfill) ty=BASE_APPLICATION\n      fl=%s\n      pfl=NO_MOVE_ANIMATION}", window, flags)
	c.printf("    mHasSurface=%t isReadyForDisplay()=%[1]t", shown)
}

func (s State) dumpPower(c *call) {
	field, state := "mWakefulness", "Awake"
	if s.Asleep {
		state = "Asleep"
	}
	if s.API >= 31 {
		field, state = "getWakefulnessLocked()", strings.Replace(state, "Asleep", "Dozing", 1)
	}
	c.printf("  %s=%s", field, state)
}

func (s State) dumpActivities(c *call) {
	focus := s.App + "/" + strings.TrimPrefix(s.activity(), s.App)
	switch {
	case s.API < 26:
		c.printf("  mFocusedActivity: ActivityRecord{1a u0 %s t7}", focus)
	case s.API < 33:
		c.printf("    mResumedActivity: ActivityRecord{1a u0 %s t7}", focus)
	default:
		c.printf("  topResumedActivity=ActivityRecord{1a u0 %s} t7}", focus)
	}
}

// dumpInputMethod names the chosen keyboard at once, and its service only when that has started.
func (s State) dumpInputMethod(c *call) {
	c.printf("  mCurMethodId=%s\n  mShowRequested=%t mInputShown=%[2]t", s.Keyboard, s.keyboardAsked())
	c.printf("  mImeWindowVis=%d", map[bool]int{true: 3}[s.KeyboardShown()])
	if !s.Terse {
		c.printf("Input method client state for android.view.inputmethod.InputMethodManager@3f1:")
		start, end := s.Caret, s.Caret
		if !s.Focused {
			start, end = -1, -1
		} else if s.selected {
			start, end = 0, len([]rune(s.Title))
		}
		c.printf("  mCursorSelStart=%d mCursorSelEnd=%d", start, end)
		service := cmp.Or(map[bool]string{true: s.Keyboard}[s.keyboardBound()], StockKeyboard)
		c.printf("Input method service state for %s@30aa:", strings.Replace(service, "/", "", 1))
		c.printf("  mInputStarted=true mInputViewStarted=%t", s.Focused)
	}
	c.printf("  mIsInputViewShown=%t", s.KeyboardShown())
}
