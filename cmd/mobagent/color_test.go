package main

import (
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"mobagent/internal/testphone"
)

// onTerminal runs a command on a terminal of its own, types keys, and returns all that it showed.
func onTerminal(t *testing.T, command *exec.Cmd, keys string) string {
	t.Helper()
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 50, Cols: 200})
	if err != nil {
		t.Fatalf("%v; run `make test`", err)
	}
	defer terminal.Close()
	defer time.AfterFunc(2*time.Minute, func() { _ = command.Process.Kill() }).Stop()
	if _, err := terminal.WriteString(keys); err != nil {
		t.Fatal(err)
	}
	shown, _ := io.ReadAll(terminal) // a terminal ends with an error
	_ = command.Wait()
	return string(shown)
}

func TestOnlyATerminalGetsColor(t *testing.T) {
	phone := testphone.Start(t, testphone.Profile{})
	run := func(settings ...string) *exec.Cmd {
		command := exec.Command("mobagent", "run", "--vision-only", "--timeout", "1ms", "-e", `set a = "1"`, "-e", `expect "Nowhere"`)
		command.Dir, command.Env = t.TempDir(), slices.Concat(os.Environ(), phone.Env(), []string{"TERM=xterm", "NO_COLOR="}, settings)
		return command
	}
	shown := onTerminal(t, run(), "")
	for _, want := range []string{green + "ok", red + "FAIL", red + "failed at step 2", red + "-e:2: expect"} {
		if !strings.Contains(shown, want) {
			t.Errorf("no %q in %q", want, shown)
		}
	}
	piped, _ := run().CombinedOutput()
	for where, shown := range map[string]string{
		"a pipe":    string(piped),
		"NO_COLOR":  onTerminal(t, run("NO_COLOR=1"), ""),
		"TERM=dumb": onTerminal(t, run("TERM=dumb"), ""),
	} {
		if strings.Contains(shown, "\x1b") || !strings.Contains(shown, "FAIL") {
			t.Errorf("%s got %q", where, shown)
		}
	}
}

func TestAnErrorKeepsASecretOfSeveralLines(t *testing.T) {
	var shown strings.Builder
	printError(redactingWriter{&shown, map[string]string{"KEY": "top\tsecret\nwords"}}, "no top\tsecret\nwords here")
	if got := shown.String(); strings.Contains(got, "secret") || !strings.Contains(got, "here") {
		t.Errorf("got %q", got)
	}
}
