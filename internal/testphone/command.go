package testphone

import (
	"context"
	"encoding/binary"
	"io"
	"strings"
	"sync"
)

// The packets of the shell protocol.
const (
	stdoutPacket = 1
	stderrPacket = 2
	exitPacket   = 3
)

// faultAfter is how much of a capture gets through before it stalls or is cut.
const faultAfter = 4000

// runCommand answers one service: in the shell protocol's packets, or as a terminal's one stream.
func (p *Phone) runCommand(ctx context.Context, line string, packets bool, out io.Writer) {
	p.Update(func(s *State) {
		s.Commands = append(s.Commands, line)
		switch {
		case !strings.HasPrefix(line, "screencap"):
		case s.StallCaptures > 0:
			s.StallCaptures--
			out = &failingWriter{out: out, left: faultAfter, until: ctx.Done()}
		case s.CutCaptures > 0:
			s.CutCaptures--
			out = &failingWriter{out: out, left: faultAfter}
		}
	})
	if !packets {
		p.runShell(ctx, line, true, out, out)
		return
	}
	turn := &sync.Mutex{}
	code := p.runShell(ctx, line, false, packetWriter{out, stdoutPacket, turn}, packetWriter{out, stderrPacket, turn})
	_, _ = packetWriter{out, exitPacket, turn}.Write([]byte{byte(code)})
}

type packetWriter struct {
	out  io.Writer
	id   byte
	turn *sync.Mutex
}

func (w packetWriter) Write(data []byte) (int, error) {
	w.turn.Lock()
	defer w.turn.Unlock()
	_, err := w.out.Write(append(binary.LittleEndian.AppendUint32([]byte{w.id}, uint32(len(data))), data...))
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
