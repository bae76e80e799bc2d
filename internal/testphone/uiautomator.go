package testphone

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"image"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"
)

func (p *Phone) uiautomator(c *call) {
	if !c.is("dump") {
		c.fail(1, "Usage: uiautomator <subcommand> [options]")
		return
	}
	if p.dumping {
		p.state.Overlaps++
		if p.state.API < 29 {
			c.fail(0, "%s", Taken)
		} else {
			c.fail(137, "Killed")
		}
		return
	}
	p.dumping = true
	fault := p.awaitQuiet()
	dump := p.state.dump()
	p.sleep(p.state.DumpDelay)
	p.dumping = false

	switch s := &p.state; {
	case s.DumpFault != "":
		fault = s.DumpFault
	case s.Secure && s.HidesSecureTree:
		fault = NoRoot
	case s.CrashesOnEmoji && bytes.Contains(dump, []byte("&#553")):
		fault = "java.lang.IllegalArgumentException: Illegal character (d83d)"
	}
	if fault != "" {
		c.fail(0, "%s", fault)
		return
	}
	path := "/sdcard/window_dump.xml"
	if len(c.args) > 1 {
		path = c.args[len(c.args)-1]
	}
	if path != "/dev/tty" {
		p.files[path] = dump
	} else if c.terminal && !p.state.LosesTerminal {
		c.stdout.Write(dump)
	}
	c.printf("UI hierchary dumped to: %s", path)
}

// awaitQuiet takes the time of a dump.
func (p *Phone) awaitQuiet() DumpFault {
	s := &p.state
	quiet, giveUp := s.Delays.Dump/2, time.Now().Add(5*s.Delays.Dump)
	p.sleep(s.Delays.Dump)
	for p.stopped.Err() == nil && quiet > 0 && (s.DumpFault == NeverIdle || time.Since(s.inputAt) < quiet) {
		if time.Now().After(giveUp) {
			return NeverIdle
		}
		p.sleep(quiet / 10)
	}
	return ""
}

func (p *Phone) cat(c *call) {
	for _, path := range c.args {
		if content, ok := p.files[path]; ok {
			c.stdout.Write(content)
		} else {
			c.fail(1, "cat: %s: No such file or directory", path)
		}
	}
}

func (p *Phone) rm(c *call) {
	for _, path := range c.args {
		delete(p.files, path)
	}
}

// Files returns how many files commands have left on the phone.
func (p *Phone) Files() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.files)
}

func (s State) dump() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="%d">`, s.Rotation)
	window := s.layout()
	s.writeNode(&out, window, 0, window.bounds)
	out.WriteString("</hierarchy>")
	return out.Bytes()
}

func (s State) writeNode(out *bytes.Buffer, v *view, index int, clip image.Rectangle) {
	box, pkg := v.bounds.Intersect(clip), s.App
	if s.Locked {
		pkg = "com.android.systemui"
	}
	fmt.Fprintf(out, `<node index="%d" text="%s" resource-id="%s" class="%s" package="%s" content-desc="%s" `,
		index, escape(cmp.Or(v.text, v.hint)), prefixed(pkg+":id/", v.id), v.class, pkg, escape(v.description))
	fmt.Fprintf(out, `checkable="%t" checked="%t" clickable="%[3]t" enabled="true" focusable="%[3]t" focused="%t" scrollable="%t" `,
		v.class == checkboxClass, v.checked, v.tap != nil, v.focused, v.class == listClass)
	fmt.Fprintf(out, `long-clickable="%t" password="false" selected="false" bounds="[%d,%d][%d,%d]"`,
		v.class == fieldClass, box.Min.X, box.Min.Y, box.Max.X, box.Max.Y)
	if s.API >= 34 && !s.OmitsNewer {
		fmt.Fprintf(out, ` drawing-order="%d" hint="%s"`, index, escape(v.hint))
	}
	out.WriteString(">")
	for i, child := range v.children {
		s.writeNode(out, child, 2*i, box) // Invisible children leave gaps.
	}
	out.WriteString("</node>")
}

// escape writes an emoji as its two UTF-16 halves and leaves NUL in, as Android does though XML forbids both.
func escape(text string) string {
	var out strings.Builder
	for _, r := range html.EscapeString(text) {
		if high, low := utf16.EncodeRune(r); r > 0xffff {
			fmt.Fprintf(&out, "&#%d;&#%d;", high, low)
		} else if unicode.IsControl(r) && !strings.ContainsRune("\x00\t\n\r", r) {
			out.WriteByte('.')
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
