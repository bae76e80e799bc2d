package adb

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
)

// The packets of the shell protocol that a device sends.
const (
	stdoutPacket = 1
	stderrPacket = 2
	exitPacket   = 3
)

// maxStderr is how much of it is kept, which is room for any stack trace.
const maxStderr = 64 << 10

// A packetReader is the stdout of the shell protocol. It ends at the packet with the exit code, and nowhere else.
type packetReader struct {
	source   io.Reader
	left     int64 // of the stdout packet that is being read
	stderr   bytes.Buffer
	exitCode int
	exited   bool
}

func (r *packetReader) Read(p []byte) (int, error) {
	for r.left == 0 {
		if r.exited {
			return 0, io.EOF
		}
		if err := r.next(); err != nil {
			return 0, err
		}
	}
	n, err := r.source.Read(p[:min(int64(len(p)), r.left)])
	r.left -= int64(n)
	return n, broken(err)
}

// next reads a packet's header, and the whole of any packet that is not stdout.
func (r *packetReader) next() error {
	var header [5]byte
	if err := readFull(r.source, header[:]); err != nil {
		return err
	}
	size, kept := int64(binary.LittleEndian.Uint32(header[1:])), int64(0)
	switch header[0] {
	case stdoutPacket:
		r.left = size
		return nil
	case exitPacket:
		if size != 1 {
			return fmt.Errorf("the device sent an exit code of %d bytes", size)
		}
		err := readFull(r.source, header[:1])
		r.exitCode, r.exited = int(header[0]), err == nil
		return err
	case stderrPacket:
		kept = min(size, int64(maxStderr-r.stderr.Len()))
		if _, err := io.CopyN(&r.stderr, r.source, kept); err != nil {
			return broken(err)
		}
	}
	_, err := io.CopyN(io.Discard, r.source, size-kept)
	return broken(err)
}

// A cappedReader fails once more than limit bytes have come.
type cappedReader struct {
	source      io.Reader
	limit, read int
}

func (r *cappedReader) Read(p []byte) (int, error) {
	n, err := r.source.Read(p[:min(len(p), r.limit-r.read+1)])
	if r.read += n; r.read > r.limit {
		return 0, fmt.Errorf("%w of %d MB", ErrTooMuch, r.limit>>20)
	}
	return n, err
}

// An endReader remembers how its source ended.
type endReader struct {
	source io.Reader
	end    error
}

func (r *endReader) Read(p []byte) (n int, err error) {
	if r.end == nil {
		n, r.end = r.source.Read(p)
	}
	return n, r.end
}
