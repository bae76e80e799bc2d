package testphone

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
)

// standIn is the shell's side of every tool. It leaves its words in a file, names that on descriptor 3,
// and waits at a FIFO for the exit code. Calls may run side by side.
const standIn = `standin() {
	typeset call=$BASHPID.$((++calls)) code
	"$MKFIFO" $call.code
	print -rN -- "$@" >$call.words
	print $call >&3
	read -r code <$call.code
	[[ ! -s $call.err ]] || "$CAT" $call.err >&2
	[[ ! -s $call.out ]] || "$CAT" $call.out
	return $code
}
`

// A call is one run of a tool.
type call struct {
	args           []string
	terminal       bool
	stdout, stderr bytes.Buffer
	code           int
}

func (c *call) printf(format string, args ...any) { fmt.Fprintf(&c.stdout, format+"\n", args...) }

func (c *call) fail(code int, format string, args ...any) {
	fmt.Fprintf(&c.stderr, format+"\n", args...)
	c.code = code
}

// is reports whether the arguments start with words.
func (c *call) is(words string) bool {
	return strings.HasPrefix(strings.Join(c.args, " ")+" ", words+" ")
}

// option returns the argument after name, or "".
func (c *call) option(name string) string {
	for i := 1; i < len(c.args); i++ {
		if c.args[i-1] == name {
			return c.args[i]
		}
	}
	return ""
}

// tools returns the stand-ins of an Android version. Each runs with the phone locked.
func tools(api int) map[string]func(*Phone, *call) {
	all := map[string]func(*Phone, *call){
		"screencap": (*Phone).screencap, "input": (*Phone).input, "uiautomator": (*Phone).uiautomator,
		"cat": (*Phone).cat, "rm": (*Phone).rm, "wm": (*Phone).wm, "dumpsys": (*Phone).dumpsys, "getprop": (*Phone).getprop,
		"settings": (*Phone).settings, "am": (*Phone).am, "pm": (*Phone).pm, "monkey": (*Phone).monkey, "ime": (*Phone).ime,
	}
	if api >= 24 {
		all["cmd"] = (*Phone).cmd
	}
	return all
}

// runShell runs a line in mksh, whose PATH holds nothing of the host's, and returns its exit code.
func (p *Phone) runShell(ctx context.Context, line string, terminal bool, stdout, stderr io.Writer) int {
	const broken = 126
	folder, err := os.MkdirTemp(p.folder, "")
	if err != nil {
		_, _ = fmt.Fprintln(stderr, err)
		return broken
	}
	defer os.RemoveAll(folder)
	requests, requestEnd, err := os.Pipe()
	if err != nil {
		_, _ = fmt.Fprintln(stderr, err)
		return broken
	}
	defer requests.Close()

	known := tools(p.State().API)
	script := standIn
	for name := range known {
		script += fmt.Sprintf("%[1]s() { standin %[1]s \"$@\"; }\n", name)
	}
	shell := exec.CommandContext(ctx, p.programs["mksh"], "-c", script+line, "/system/bin/sh")
	shell.Dir, shell.Stdout, shell.Stderr, shell.ExtraFiles = folder, stdout, stderr, []*os.File{requestEnd}
	shell.Env = []string{"PATH=" + folder, "MKFIFO=" + p.programs["mkfifo"], "CAT=" + p.programs["cat"]}
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	shell.Cancel = func() error { return syscall.Kill(-shell.Process.Pid, syscall.SIGHUP) }

	var calls sync.WaitGroup
	ended := make(chan struct{})
	calls.Go(func() {
		for names := bufio.NewScanner(requests); names.Scan(); {
			path := filepath.Join(folder, names.Text())
			calls.Go(func() {
				if p.answer(path, known, terminal, ended) != nil {
					_ = shell.Cancel()
				}
			})
		}
	})
	_ = shell.Run() // The exit code tells how it went.
	_ = requestEnd.Close()
	close(ended)
	calls.Wait()
	return shell.ProcessState.ExitCode()
}

// answer runs the tool that a stand-in asked for. It holds the FIFO open until the shell has ended, or its line would be lost.
func (p *Phone) answer(path string, known map[string]func(*Phone, *call), terminal bool, ended <-chan struct{}) error {
	request, err := os.ReadFile(path + ".words")
	if err != nil {
		return err
	}
	words := strings.Split(strings.TrimSuffix(string(request), "\x00"), "\x00")
	c := &call{args: words[1:], terminal: terminal}
	p.Update(func(s *State) {
		s.Calls = append(s.Calls, words)
		known[words[0]](p, c)
	})
	code, err := os.OpenFile(path+".code", os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer code.Close()
	err = errors.Join(os.WriteFile(path+".out", c.stdout.Bytes(), 0o600), os.WriteFile(path+".err", c.stderr.Bytes(), 0o600))
	if err == nil {
		if _, err = fmt.Fprintln(code, c.code); err == nil {
			<-ended
		}
	}
	return err
}
