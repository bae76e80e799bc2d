package adb_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"mobagent/executor/android/adb"
	"mobagent/internal/testphone"
)

func shell(t *testing.T, profile testphone.Profile) *adb.Shell {
	t.Helper()
	phone := testphone.Start(t, profile)
	shell, err := adb.Server{Address: phone.Address}.Shell(t.Context(), phone.Serial)
	if err != nil {
		t.Fatal(err)
	}
	return shell
}

func TestStreamsAndExitCodes(t *testing.T) {
	const line = "{ print out; print err >&2; exit 7; }"
	current, old := shell(t, testphone.Profile{}), shell(t, testphone.Profile{API: 23})
	for _, test := range []struct {
		name           string
		shell          *adb.Shell
		command        adb.Command
		stdout, stderr string
		code           int
	}{
		{"v2", current, adb.Command{Line: line}, "out\n", "err\n", 7},
		{"terminal", current, adb.Command{Line: line, Terminal: true}, "out\nerr\n", "", 0},
		{"exec", old, adb.Command{Line: line}, "out\nerr\n", "", 0},
		{"binary exec", old, adb.Command{Line: line, Binary: true}, "out\n", "", 0},
	} {
		got, err := test.shell.Run(t.Context(), test.command)
		if err != nil || string(got.Stdout) != test.stdout || string(got.Stderr) != test.stderr || got.ExitCode != test.code {
			t.Errorf("%s: %q, %q, exit code %d, %v", test.name, got.Stdout, got.Stderr, got.ExitCode, err)
		}
	}
}

func TestQuotedTextStaysText(t *testing.T) {
	shell := shell(t, testphone.Profile{})
	rapid.Check(t, func(r *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("'\"\\$`;&|<>(){}*?#~! \n\ta=-é"))).Draw(r, "text")
		got, err := shell.Run(t.Context(), adb.Command{Line: "print -rn -- " + adb.Quote(text)})
		if err != nil || string(got.Stdout) != text || len(got.Stderr) > 0 {
			r.Fatalf("the shell gave %q, %q, %v", got.Stdout, got.Stderr, err)
		}
	})
}

func TestTheLongestLineFitsTheOldestDevice(t *testing.T) {
	shell := shell(t, testphone.Profile{API: 23})
	line := "print ok" + strings.Repeat(" ", adb.MaxLine-len("print ok"))
	if _, err := shell.Run(t.Context(), adb.Command{Line: line + " "}); err == nil {
		t.Error("a longer line was sent")
	}
	if got, err := shell.Run(t.Context(), adb.Command{Line: line, Binary: true}); err != nil || string(got.Stdout) != "ok\n" {
		t.Errorf("got %q, %v", got.Stdout, err)
	}
}

func TestDeadlines(t *testing.T) {
	slow := testphone.Profile{DumpDelay: time.Hour}
	_, err := shell(t, slow).Run(t.Context(), adb.Command{Line: "print begun; uiautomator dump", Stall: 50 * time.Millisecond})
	if !errors.Is(err, adb.ErrSilent) {
		t.Errorf("a stalled command gave %v", err)
	}
	shell := shell(t, slow)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := shell.Run(ctx, adb.Command{Line: "uiautomator dump", Timeout: time.Hour}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("an abandoned command gave %v", err)
	}
}
