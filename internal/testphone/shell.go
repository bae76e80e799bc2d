package testphone

import (
	"bufio"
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

// runShell runs a line in mksh, whose PATH holds nothing of the host's, and returns its exit code.
func (p *Phone) runShell(ctx context.Context, profile Profile, line string, terminal bool, stdout, stderr io.Writer) int {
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

	script := standIn
	if !profile.LacksGzip {
		script += "gzip() { \"$ZIPPER\" \"$@\"; }\n"
	}
	for name := range tools(profile.API) {
		script += fmt.Sprintf("%[1]s() { standin %[1]s \"$@\"; }\n", name)
	}
	shell := exec.CommandContext(ctx, p.programs["mksh"], "-c", script+line, "/system/bin/sh")
	shell.Dir, shell.Stdout, shell.Stderr, shell.ExtraFiles = folder, stdout, stderr, []*os.File{requestEnd}
	shell.Env = []string{"PATH=" + folder, "MKFIFO=" + p.programs["mkfifo"], "CAT=" + p.programs["cat"], "ZIPPER=" + p.programs["gzip"]}
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	shell.Cancel = func() error { return syscall.Kill(-shell.Process.Pid, syscall.SIGHUP) }

	var calls sync.WaitGroup
	ended := make(chan struct{})
	calls.Go(func() {
		for names := bufio.NewScanner(requests); names.Scan(); {
			path := filepath.Join(folder, names.Text())
			calls.Go(func() {
				if p.answer(path, terminal, ended) != nil {
					_ = shell.Cancel()
				}
			})
		}
	})
	_ = shell.Run() // The exit code tells how it went.
	_ = requestEnd.Close()
	close(ended)
	calls.Wait()
	if state := shell.ProcessState; state != nil {
		if status, _ := state.Sys().(syscall.WaitStatus); status.Signaled() {
			return 128 + int(status.Signal())
		}
	}
	return shell.ProcessState.ExitCode()
}

// answer runs the tool that a stand-in asked for. It holds the FIFO open until the shell has ended, or its line would be lost.
func (p *Phone) answer(path string, terminal bool, ended <-chan struct{}) error {
	request, err := os.ReadFile(path + ".words")
	if err != nil {
		return err
	}
	words := strings.Split(strings.TrimSuffix(string(request), "\x00"), "\x00")
	c := &call{terminal: terminal}
	p.runTool(words, c)
	code, err := os.OpenFile(path+".code", os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer code.Close()
	err = errors.Join(os.WriteFile(path+".out", c.output(), 0o600), os.WriteFile(path+".err", c.stderr.Bytes(), 0o600))
	if err == nil {
		if _, err = fmt.Fprintln(code, c.code); err == nil {
			<-ended
		}
	}
	return err
}
