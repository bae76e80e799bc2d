package adb

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"
)

const (
	// maxChunk is the most that one frame of the sync protocol may hold.
	maxChunk = 64 << 10
	// frameHeader is four letters and a length.
	frameHeader = 8
	// regularFile is the mode of a file that anyone may read.
	regularFile = 0o100644
	// flushTimeout is how long a slow link may take over what the sockets on the way still hold after the last write.
	flushTimeout = 2 * time.Minute
)

// A FileError is a push that failed for a reason other than the link, such as a full device.
type FileError struct{ error }

// Push writes content to a file on the device.
func (s *Shell) Push(ctx context.Context, content io.Reader, path string) error {
	c, err := s.open(ctx, "sync:")
	if err != nil {
		return err
	}
	defer c.Close()
	if err := sendFile(c, content, path); err != nil {
		return err
	}
	c.patience = flushTimeout
	if err := readVerdict(c); err != nil {
		return err
	}
	_, _ = c.Write(frame(nil, "QUIT", 0)) // The file is there, whatever becomes of this.
	return nil
}

func frame(buffer []byte, id string, number int) []byte {
	return binary.LittleEndian.AppendUint32(append(buffer[:0], id...), uint32(number))
}

func sendFile(rw io.ReadWriter, content io.Reader, path string) error {
	target := fmt.Sprintf("%s,%d", path, regularFile)
	buffer := make([]byte, frameHeader+maxChunk)
	_, err := rw.Write(append(frame(buffer, "SEND", len(target)), target...))
	for err == nil {
		n, readErr := io.ReadFull(content, buffer[frameHeader:])
		if errors.Is(readErr, io.EOF) {
			_, err = rw.Write(frame(buffer, "DONE", int(time.Now().Unix())))
			break
		} else if n == 0 {
			return FileError{readErr}
		}
		_, err = rw.Write(frame(buffer, "DATA", n)[:frameHeader+n])
	}
	if err != nil && !errors.Is(err, ErrSilent) {
		// An old device gives its reason and hangs up without waiting for the rest.
		if refusal, is := errors.AsType[FileError](readVerdict(rw)); is {
			return refusal
		}
	}
	return err
}

func readVerdict(r io.Reader) error {
	var header [frameHeader]byte
	if err := readFull(r, header[:]); err != nil {
		return err
	}
	switch id, length := string(header[:4]), binary.LittleEndian.Uint32(header[4:]); {
	case id == "OKAY":
		return nil
	case id == "FAIL" && length <= maxChunk:
		reason := make([]byte, length)
		if err := readFull(r, reason); err != nil {
			return err
		}
		return FileError{fmt.Errorf("%.300q", reason)}
	}
	return FileError{fmt.Errorf("the device answered %q", header)}
}
