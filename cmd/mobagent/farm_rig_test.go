//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"mobagent/internal/farm/farmtest"
	"mobagent/internal/farm/submitter"
	"mobagent/internal/testphone"
)

// A farmRig runs the real command in a folder of its own, with an adb server of its own.
type farmRig struct {
	t   *testing.T
	dir string
	adb *testphone.Server
	env []string
}

func newFarmRig(t *testing.T, servers ...string) *farmRig {
	r := &farmRig{t: t, dir: t.TempDir(), adb: testphone.StartServer(t)}
	r.env = append(os.Environ(), r.adb.Env()...)
	r.env = append(r.env, "MOBAGENT_FARM_SERVER="+strings.Join(servers, ","), "TMPDIR="+t.TempDir(), "XDG_CONFIG_HOME="+r.dir)
	return r
}

func (r *farmRig) write(name, text string) {
	path := filepath.Join(r.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		r.t.Fatal(err)
	}
}

type sharedBuffer struct {
	sync.Mutex
	text bytes.Buffer
}

func (b *sharedBuffer) Write(data []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.text.Write(data)
}

func (b *sharedBuffer) String() string {
	b.Lock()
	defer b.Unlock()
	return b.text.String()
}

type farmProcess struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr sharedBuffer
	ended          chan struct{}
}

// start runs `mobagent farm ARGS`, with any NAME=VALUE before them in its environment.
func (r *farmRig) start(args ...string) *farmProcess {
	p, env := &farmProcess{t: r.t, ended: make(chan struct{})}, r.env
	for ; strings.Contains(args[0], "="); args = args[1:] {
		env = append(env[:len(env):len(env)], args[0])
	}
	p.Cmd = exec.Command("mobagent", append([]string{"farm"}, args...)...)
	p.Dir, p.Env, p.Stdout, p.Stderr = r.dir, env, &p.stdout, &p.stderr
	if err := p.Start(); err != nil {
		r.t.Fatal(err)
	}
	go func() {
		_ = p.Wait() // exits tells how
		close(p.ended)
	}()
	r.t.Cleanup(func() {
		if p.kill(); r.t.Failed() {
			log := p.stderr.String()
			r.t.Logf("%q said:\n%s", args, log[max(0, len(log)-3000):])
		}
	})
	return p
}

func (p *farmProcess) signal(signal syscall.Signal) { _ = p.Process.Signal(signal) } // it may have ended

func (p *farmProcess) kill() {
	p.signal(syscall.SIGKILL)
	<-p.ended
}

func (p *farmProcess) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// says waits until the process has printed a text so many times.
func (p *farmProcess) says(text string, times int) *farmProcess {
	p.t.Helper()
	farmtest.Until(p.t, fmt.Sprintf("%q says %q", p.Args, text), func() bool {
		ended := p.hasEnded()
		said := strings.Count(p.stdout.String()+p.stderr.String(), text) >= times
		if ended && !said {
			p.t.Fatalf("%q ended without saying %q:\n%s", p.Args, text, &p.stdout)
		}
		return said
	})
	return p
}

func (p *farmProcess) exits(code int) *farmProcess {
	p.t.Helper()
	if farmtest.Until(p.t, fmt.Sprintf("%q ends", p.Args), p.hasEnded); p.ProcessState.ExitCode() != code {
		p.t.Fatalf("%q exited with %d, want %d", p.Args, p.ProcessState.ExitCode(), code)
	}
	return p
}

func (p *farmProcess) results() (results []submitter.Result) {
	p.t.Helper()
	for line := range strings.Lines(p.stdout.String()) {
		var result submitter.Result
		if err := json.Unmarshal([]byte(line), &result); err != nil {
			p.t.Fatalf("%v in %s", err, line)
		}
		results = append(results, result)
	}
	return results
}

// opened lists the links that a phone was told to open, without their scheme.
func opened(phone *testphone.Phone) (links []string) {
	for _, call := range phone.State().Calls {
		for _, word := range call {
			if link, is := strings.CutPrefix(word, "https://farm.example/"); is {
				links = append(links, link)
			}
		}
	}
	return links
}
