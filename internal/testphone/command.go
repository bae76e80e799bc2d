package testphone

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// The packets of the shell protocol.
const (
	stdoutPacket = 1
	stderrPacket = 2
	exitPacket   = 3
)

// faultAfter is how much of a capture gets through before it stalls or is cut: less than the smallest has.
const faultAfter = 400

// runCommand answers one service: in the shell protocol's packets, or as a terminal's one stream.
func (p *Phone) runCommand(ctx context.Context, line string, packets bool, out io.Writer) {
	var dropCable bool
	p.Update(func(s *State) {
		s.Commands = logged(s.Commands, line)
		switch {
		case s.DropCableAt != "" && strings.HasPrefix(line, s.DropCableAt):
			s.DropCableAt, dropCable, out = "", true, io.Discard
		case s.HangAt != "" && strings.HasPrefix(line, s.HangAt):
			line = ""
		case !strings.HasPrefix(line, "screencap"):
		case s.StallCaptures > 0:
			s.StallCaptures--
			out = &failingWriter{out: out, left: faultAfter, until: ctx.Done()}
		case s.CutCaptures > 0:
			s.CutCaptures--
			out = &failingWriter{out: out, left: faultAfter}
		}
	})
	if dropCable {
		defer p.dropLinks()
	}
	switch {
	case line == "":
		<-ctx.Done()
	case packets:
		turn := &sync.Mutex{}
		code := p.runLine(ctx, line, false, packetWriter{out, stdoutPacket, turn}, packetWriter{out, stderrPacket, turn})
		_, _ = packetWriter{out, exitPacket, turn}.Write([]byte{byte(code)})
	default:
		p.runLine(ctx, line, true, out, out)
	}
}

// plainLine is one tool with words that a shell would leave as they are.
var plainLine = regexp.MustCompile(`^([\w ./:,-]+?)( 2>/dev/null)?( \| gzip -1)?(?: 2>/dev/null)?$`)

// runLine spares the commonest lines the three processes of a real shell, so that one machine can play many phones.
func (p *Phone) runLine(ctx context.Context, line string, terminal bool, stdout, stderr io.Writer) int {
	p.mu.Lock()
	profile := p.state.Profile
	p.mu.Unlock()
	match := plainLine.FindStringSubmatch(line)
	if match == nil || match[3] != "" && profile.LacksGzip {
		return p.runShell(ctx, profile, line, terminal, stdout, stderr)
	}
	words := strings.Fields(match[1])
	if len(words) == 0 || tools(profile.API)[words[0]] == nil {
		return p.runShell(ctx, profile, line, terminal, stdout, stderr)
	}
	c := &call{terminal: terminal, gzipped: match[3] != ""}
	p.runTool(words, c)
	if match[2] == "" {
		_, _ = stderr.Write(c.stderr.Bytes())
	}
	_, _ = stdout.Write(c.output())
	if c.gzipped {
		return 0
	}
	return c.code
}

type packetWriter struct {
	out  io.Writer
	id   byte
	turn *sync.Mutex
}

func (w packetWriter) Write(data []byte) (int, error) {
	const header = 5
	w.turn.Lock()
	defer w.turn.Unlock()
	var packet []byte
	for piece := range slices.Chunk(data, writeSize-header) {
		packet = append(binary.LittleEndian.AppendUint32(append(packet[:0], w.id), uint32(len(piece))), piece...)
		if _, err := w.out.Write(packet); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

// A crlfWriter is the terminal of `shell:` before Android 7.
type crlfWriter struct{ io.Writer }

func (w crlfWriter) Write(data []byte) (int, error) {
	_, err := w.Writer.Write(bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")))
	return len(data), err
}

// A failingWriter lets some bytes through and then fails: at once, or after until has closed.
type failingWriter struct {
	out   io.Writer
	left  int
	until <-chan struct{}
}

func (w *failingWriter) Write(data []byte) (int, error) {
	n, err := w.out.Write(data[:min(len(data), w.left)])
	if w.left -= n; err != nil || n == len(data) {
		return n, err
	}
	if w.until != nil {
		<-w.until
	}
	return n, io.ErrClosedPipe
}
