package testphone

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// protocolVersion is the first without checksums.
	protocolVersion = 0x01000001
	// The largest payloads of Android 6 and of today's.
	oldMaxData, maxData = 4096, 1 << 20
	// writeSize is the most that the phone puts in one packet, so that a slow link delivers a little at a time.
	writeSize = 256 << 10
	// authToken asks the server to sign 20 bytes.
	authToken = 1
)

// A packet's header, as it is on the wire.
type header struct {
	Command                      [4]byte
	Arg0, Arg1, Length, Checksum uint32
	Magic                        uint32
}

// A link is one connection from the adb server, which carries many streams.
type link struct {
	net.Conn
	maxData int
	writing sync.Mutex
	// bandwidth returns bytes a second. The streams share it: free is when the link has sent all that it was given.
	bandwidth func() int
	free      time.Time
}

// reserve returns how long a payload takes to get through.
func (l *link) reserve(size int) time.Duration {
	bandwidth := l.bandwidth()
	if bandwidth == 0 {
		return 0
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	// A link that has only just fallen idle waited for an acknowledgement, which a real one overlaps with sending.
	if time.Since(l.free) > 20*time.Millisecond {
		l.free = time.Now()
	}
	l.free = l.free.Add(time.Duration(size) * time.Second / time.Duration(bandwidth))
	return time.Until(l.free)
}

// send drops errors: the reader of a broken link fails too, and ends its streams.
func (l *link) send(command string, arg0, arg1 uint32, payload []byte) {
	h := header{Command: [4]byte([]byte(command)), Arg0: arg0, Arg1: arg1, Length: uint32(len(payload))}
	h.Magic = ^binary.LittleEndian.Uint32(h.Command[:])
	l.writing.Lock()
	defer l.writing.Unlock()
	encoded, _ := binary.Append(nil, binary.LittleEndian, h)
	_, _ = (&net.Buffers{encoded, payload}).WriteTo(l.Conn)
}

// A stream is one service. Both sides know it by the server's id.
type stream struct {
	link   *link
	id     uint32
	acks   chan struct{}
	closed <-chan struct{}
	hangUp context.CancelFunc
	input  *io.PipeWriter // nil for a service that reads nothing
}

// Write sends a packet at a time, each after the server has acknowledged the one before.
func (s *stream) Write(data []byte) (int, error) {
	for payload := range slices.Chunk(data, min(s.link.maxData, writeSize)) {
		if delay := s.link.reserve(len(payload)); delay > 0 {
			wait(s.closed, delay)
		}
		s.link.send("WRTE", s.id, s.id, payload)
		select {
		case <-s.acks:
		case <-s.closed:
			return 0, io.ErrClosedPipe
		}
	}
	return len(data), nil
}

func (p *Phone) serve(conn net.Conn) {
	ctx, cancel := context.WithCancel(p.stopped)
	defer cancel()
	profile := p.State().Profile
	l := &link{Conn: conn, maxData: maxData, bandwidth: func() (bandwidth int) {
		p.Update(func(s *State) { bandwidth = s.Delays.Bandwidth })
		return bandwidth
	}}
	features := "shell_v2,cmd"
	if profile.API < 24 {
		l.maxData, features = oldMaxData, ""
	}
	streams := map[uint32]*stream{}
	for reader := bufio.NewReader(conn); ; {
		var h header
		if binary.Read(reader, binary.LittleEndian, &h) != nil || h.Length > maxData {
			return
		}
		payload := make([]byte, h.Length)
		if _, err := io.ReadFull(reader, payload); err != nil {
			return
		}
		switch command, s := string(h.Command[:]), streams[h.Arg0]; {
		case profile.Unauthorized:
			const publicKey = 3
			if command == "CNXN" || h.Arg0 != publicKey {
				l.send("AUTH", authToken, 0, make([]byte, 20))
			}
		case command == "CNXN":
			banner := "device::ro.product.name=testphone;ro.product.model=" + profile.Model + ";ro.product.device=testphone;features=" + features
			l.send("CNXN", protocolVersion, uint32(l.maxData), []byte(banner))
		case command == "OPEN":
			if s := p.open(ctx, l, h.Arg0, strings.TrimSuffix(string(payload), "\x00")); s != nil {
				streams[s.id] = s
			}
		case s == nil:
		case command == "OKAY":
			s.acks <- struct{}{}
		case command == "WRTE":
			if s.input != nil {
				_, _ = s.input.Write(payload) // A service that has ended reads no more.
			}
			l.send("OKAY", s.id, s.id, nil)
		case command == "CLSE":
			s.hangUp()
			delete(streams, s.id)
		}
	}
}
