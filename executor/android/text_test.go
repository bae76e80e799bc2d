package android

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"mobagent/executor"
	"mobagent/executor/android/adb"
	"mobagent/internal/testphone"
)

// fill focuses the field, with the caret in the middle of text.
func fill(phone *testphone.Phone, text string) {
	phone.Update(func(s *testphone.State) { s.Title, s.Caret, s.Focused, s.Calls = text, len(text)/2, true, nil })
}

func wantTitle(t *testing.T, phone *testphone.Phone, want string) {
	t.Helper()
	if got := phone.State().Title; got != want {
		t.Errorf("the field holds %q, want %q", got, want)
	}
}

func TestTheFieldHoldsExactlyTheTextAndTheShellRunsNothingElse(t *testing.T) {
	phone, device := open(t, testphone.Profile{API: 23})
	for _, text := range []string{
		"20%sale & it's $5", "%s", "%%ss%", "  two  spaces ", "-d 1", `'; wm size; '`, "$(wm size) `wm size` \\ \" * ~ #", "",
		strings.Repeat("'", 1200),
	} {
		fill(phone, "")
		must(t, device.Type(t.Context(), text))
		wantTitle(t, phone, text)
		for _, call := range phone.State().Calls {
			if len(call) != 3 || call[0] != "input" || call[1] != "text" {
				t.Errorf("%q ran %q", text, call)
			}
		}
	}
}

func TestInputPieces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("%s a")), 0, 3*textPiece, -1).Draw(t, "text")
		pieces := inputPieces(text)
		bad := func(piece string) bool { return piece == "" || len(piece) > textPiece || strings.Contains(piece, "%s") }
		if strings.Join(pieces, "") != text || slices.ContainsFunc(pieces, bad) {
			t.Fatalf("got %q", pieces)
		}
	})
}

func TestALineBreakIsOneEnter(t *testing.T) {
	phone, device := open(t, testphone.Profile{HasADBKeyboard: true})
	for _, word := range []string{"tea", "café"} {
		fill(phone, "")
		must(t, device.Type(t.Context(), word+"\r\n"))
	}
	if saved := phone.State().Saved; !slices.Equal(saved, []string{"tea", "café"}) {
		t.Errorf("saved %q", saved)
	}
}

func TestOtherScriptsAreRefusedBeforeTheFieldIsTouched(t *testing.T) {
	phone, device := open(t, testphone.Profile{})
	fill(phone, "kept")
	for _, text := range []string{"καλημέρα", "a crème", "a\tb"} {
		wantError(t, device.CanType(t.Context(), text), false, "ADBKeyboard")
		wantError(t, device.Type(t.Context(), text), false, "ADBKeyboard")
	}
	wantError(t, device.Type(t.Context(), "\xff"), false, "UTF-8")
	wantTitle(t, phone, "kept")
}

func TestADBKeyboardIsBorrowedAndGivenBack(t *testing.T) {
	t.Parallel()
	text := "crème %s\t'你好' " + strings.Repeat("😀", 2*textPiece)
	for _, before := range []testphone.State{
		{Keyboard: testphone.StockKeyboard},
		{Keyboard: testphone.StockKeyboard, ADBKeyboardEnabled: true},
		{Keyboard: testphone.ADBKeyboard, ADBKeyboardEnabled: true},
	} {
		phone, device := open(t, testphone.Profile{API: 23, HasADBKeyboard: true})
		phone.Update(func(s *testphone.State) {
			s.Keyboard, s.ADBKeyboardEnabled = before.Keyboard, before.ADBKeyboardEnabled
		})
		fill(phone, "")
		must(t, device.Type(t.Context(), text))
		wantTitle(t, phone, text)
		if after := phone.State(); after.Keyboard != before.Keyboard || after.ADBKeyboardEnabled != before.ADBKeyboardEnabled {
			t.Errorf("%s became %s, with ADBKeyboard enabled: %t", before.Keyboard, after.Keyboard, after.ADBKeyboardEnabled)
		}
	}
}

// interrupting cancels its caller as soon as a command with the prefix has been sent.
type interrupting struct {
	Shell
	prefix string
	cancel context.CancelFunc
}

func (s interrupting) Run(ctx context.Context, command adb.Command) (adb.Result, error) {
	if strings.HasPrefix(command.Line, s.prefix) {
		defer s.cancel()
	}
	return s.Shell.Run(ctx, command)
}

func TestTheKeyboardIsRestoredAfterAnInterrupt(t *testing.T) {
	phone, device := open(t, testphone.Profile{HasADBKeyboard: true})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	device.shell = interrupting{device.shell, "ime set", cancel}
	if err := device.Type(ctx, "é"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if state := phone.State(); state.Keyboard != testphone.StockKeyboard || state.ADBKeyboardEnabled {
		t.Errorf("the keyboard is %s", state.Keyboard)
	}
}

func TestTypingWaitsForADBKeyboardOnlyUntilItHasStarted(t *testing.T) {
	t.Parallel()
	for _, terse := range []bool{false, true} {
		phone, device := open(t, testphone.Profile{HasADBKeyboard: true, Terse: terse})
		fill(phone, "north")
		must(t, device.Fill(t.Context(), "süd"))
		wantTitle(t, phone, "süd")
	}
	phone, device := open(t, testphone.Profile{HasADBKeyboard: true})
	phone.Update(func(s *testphone.State) { s.Keyboard, s.Focused = testphone.ADBKeyboard, true })
	if sent := commandsOf(phone, func() { must(t, device.awaitADBKeyboard(t.Context(), time.Hour)) }); len(sent) != 1 {
		t.Errorf("for a keyboard that had started, sent %q", sent)
	}
}

func TestAKeyboardThatNeverStartsLeavesTheFieldAsItWas(t *testing.T) {
	t.Parallel()
	phone, device := open(t, testphone.Profile{HasADBKeyboard: true})
	phone.Update(func(s *testphone.State) { s.DeadADBKeyboard = true })
	fill(phone, "kept")
	wantError(t, device.Fill(t.Context(), "é"), false, "did not start")
	wantTitle(t, phone, "kept")
	if keyboard := phone.State().Keyboard; keyboard != testphone.StockKeyboard {
		t.Errorf("the keyboard is %s", keyboard)
	}
}

func TestAKeyboardThatNeverAnswersMeetsADeadline(t *testing.T) {
	t.Parallel()
	phone, device := open(t, testphone.Profile{HasADBKeyboard: true})
	device.shell = impatient{device.shell, "am broadcast"}
	phone.Update(func(s *testphone.State) { s.HangAt = "am broadcast" })
	fill(phone, "")
	wantIs(t, device.Type(t.Context(), "é"), executor.ErrUncertain)
	if state := phone.State(); state.Keyboard != testphone.StockKeyboard || len(starting(state.Commands, "am broadcast")) != 1 {
		t.Errorf("the keyboard is %s after %q", state.Keyboard, state.Commands)
	}
}

func TestAKeyboardThatAnOutageLeftBehindIsReturnedOnClose(t *testing.T) {
	t.Parallel()
	phone, device := open(t, testphone.Profile{HasADBKeyboard: true})
	device.link.patience = -1
	device.shell = interrupting{device.shell, "am broadcast", phone.Unplug}
	wantError(t, device.Type(t.Context(), "é"), true, "adb shell ime set "+testphone.StockKeyboard)
	phone.Replug()
	eventually(t, func() bool { _, err := device.Temperature(t.Context()); return err == nil })
	must(t, device.Close())
	if keyboard := phone.State().Keyboard; keyboard != testphone.StockKeyboard {
		t.Errorf("the keyboard is %s", keyboard)
	}
}
