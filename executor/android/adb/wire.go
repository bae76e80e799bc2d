package adb

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
)

var (
	// ErrSilent means that nothing came within a command's time.
	ErrSilent = errors.New("no answer")
	// ErrBroken means that the connection ended in mid-answer.
	ErrBroken = errors.New("the connection broke")
)

// A Refusal is the server's own text for why it turned a request down, such as "device offline".
type Refusal string

func (r Refusal) Error() string { return "adb: " + string(r) }

// call sends a request and reads whether it was accepted.
func call(rw io.ReadWriter, request string) error {
	if _, err := fmt.Fprintf(rw, "%04x%s", len(request), request); err != nil {
		return err
	}
	var status [4]byte
	if err := readFull(rw, status[:]); err != nil {
		return err
	}
	switch string(status[:]) {
	case "OKAY":
		return nil
	case "FAIL":
		reason, err := readString(rw)
		if err != nil {
			return err
		}
		return Refusal(reason)
	}
	return fmt.Errorf("this is not an adb server: it answered %q", status)
}

// readString reads four hex digits of length, then that many bytes.
func readString(r io.Reader) (string, error) {
	var digits [4]byte
	if err := readFull(r, digits[:]); err != nil {
		return "", err
	}
	length, err := strconv.ParseUint(string(digits[:]), 16, 16)
	if err != nil {
		return "", fmt.Errorf("the adb server sent %q for a length", digits)
	}
	text := make([]byte, length)
	err = readFull(r, text)
	return string(text), err
}

// The packets of the shell protocol that a device sends.
const (
	stdoutPacket = 1
	stderrPacket = 2
	exitPacket   = 3
)

// readPackets sorts the shell protocol's packets into result, up to the one with the exit code.
// Payloads are read straight into place, so that a frame is never copied.
func readPackets(r io.Reader, result *Result, limit int) error {
	var header [5]byte
	var other []byte
	for received := 0; ; {
		if err := readFull(r, header[:]); err != nil {
			return err
		}
		size := binary.LittleEndian.Uint32(header[1:])
		if int64(received)+int64(size) > int64(limit) {
			return tooMuchOutput(limit)
		}
		// An empty packet counts too, so that no stream goes on for ever.
		received += max(int(size), 1)

		other = other[:0]
		stream := &other
		switch header[0] {
		case stdoutPacket:
			stream = &result.Stdout
		case stderrPacket:
			stream = &result.Stderr
		}
		start := len(*stream)
		*stream = slices.Grow(*stream, int(size))[:start+int(size)]
		if err := readFull(r, (*stream)[start:]); err != nil {
			return err
		}
		if header[0] == exitPacket {
			if size != 1 {
				return fmt.Errorf("the device sent an exit code of %d bytes", size)
			}
			result.ExitCode = int(other[0])
			return nil
		}
	}
}

func readFull(r io.Reader, p []byte) error {
	_, err := io.ReadFull(r, p)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrBroken
	}
	return err
}

func tooMuchOutput(limit int) error {
	return fmt.Errorf("the device sent more than the limit of %d bytes", limit)
}
