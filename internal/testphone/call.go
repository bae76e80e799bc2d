package testphone

import (
	"bytes"
	"fmt"
	"strings"
	"time"
)

// A call is one run of a tool.
type call struct {
	args           []string
	terminal       bool
	gzipped        bool // stdout goes through `gzip -1`
	stdout, stderr bytes.Buffer
	capture        []byte // in place of stdout; shared with other calls
	code           int
}

func (c *call) printf(format string, args ...any) { fmt.Fprintf(&c.stdout, format+"\n", args...) }

func (c *call) fail(code int, format string, args ...any) {
	fmt.Fprintf(&c.stderr, format+"\n", args...)
	c.code = code
}

func (c *call) output() []byte {
	switch {
	case c.capture != nil:
		return c.capture
	case c.gzipped:
		return compress(c.stdout.Bytes())
	}
	return c.stdout.Bytes()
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
		"setprop": (*Phone).setprop,
	}
	if api >= 24 {
		all["cmd"] = (*Phone).cmd
	}
	return all
}

// runTool runs the tool that words name.
func (p *Phone) runTool(words []string, c *call) {
	c.args = words[1:]
	p.Update(func(s *State) {
		s.Calls = logged(s.Calls, words)
		p.sleep(s.Delays.Command)
		tools(s.API)[words[0]](p, c)
	})
}

// sleep lets the phone do other things meanwhile.
func (p *Phone) sleep(duration time.Duration) {
	if duration > 0 {
		p.unlocked(func() { wait(p.stopped.Done(), duration) })
	}
}

func (p *Phone) unlocked(work func()) {
	p.mu.Unlock()
	defer p.mu.Lock()
	work()
}

func wait(stop <-chan struct{}, duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-stop:
	}
}

// logLength is more than a test sends, and keeps a phone that runs for hours from growing.
const logLength = 20_000

func logged[T any](log []T, entry T) []T { return append(log[max(0, len(log)-logLength):], entry) }
