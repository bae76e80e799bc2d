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
)

const (
	// protocolVersion is the first without checksums.
	protocolVersion = 0x01000001
	// The largest payloads of Android 6 and of today's.
	oldMaxData, maxData = 4096, 1 << 20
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
}

// Write sends a packet at a time, each after the server has acknowledged the one before.
func (s *stream) Write(data []byte) (int, error) {
	for payload := range slices.Chunk(data, s.link.maxData) {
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
	l := &link{Conn: conn, maxData: maxData}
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
			banner := "device::ro.product.name=testphone;ro.product.model=Test Phone;ro.product.device=testphone;features=" + features
			l.send("CNXN", protocolVersion, uint32(l.maxData), []byte(banner))
		case command == "OPEN":
			if s := p.open(ctx, l, h.Arg0, strings.TrimSuffix(string(payload), "\x00")); s != nil {
				streams[s.id] = s
			}
		case s == nil:
		case command == "OKAY":
			s.acks <- struct{}{}
		case command == "WRTE":
			l.send("OKAY", s.id, s.id, nil)
		case command == "CLSE":
			s.hangUp()
			delete(streams, s.id)
		}
	}
}

// open starts a service, or refuses it and returns nil.
func (p *Phone) open(ctx context.Context, l *link, id uint32, service string) *stream {
	kind, line, _ := strings.Cut(service, ":")
	options := strings.Split(kind, ",")
	packets := slices.Contains(options, "v2")
	if options[0] != "exec" && options[0] != "shell" || line == "" || packets && l.maxData == oldMaxData {
		l.send("CLSE", 0, id, nil)
		return nil
	}
	ctx, hangUp := context.WithCancel(ctx)
	s := &stream{link: l, id: id, acks: make(chan struct{}, 1), closed: ctx.Done(), hangUp: hangUp}
	l.send("OKAY", id, id, nil)
	p.running.Go(func() {
		defer hangUp()
		p.runCommand(ctx, line, packets, s)
		l.send("CLSE", id, id, nil)
	})
	return s
}
