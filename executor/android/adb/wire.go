package adb

import (
	"errors"
	"fmt"
	"io"
	"strconv"
)

var (
	// ErrSilent means that nothing came within a command's time.
	ErrSilent = errors.New("no answer")
	// ErrBroken means that the connection ended in mid-answer.
	ErrBroken = errors.New("the connection broke")
	// ErrTooMuch means that the answer passed its limit.
	ErrTooMuch = errors.New("the device sent more than the limit")
	// ErrNotSent is wrapped by the error of a request that surely did not reach the device.
	ErrNotSent = errors.New("not sent")
	// ErrBadLine is the error of a command that no device could be given.
	ErrBadLine = fmt.Errorf("a command must have 1 to %d bytes and no NUL", MaxLine)
)

// notSent is an ErrNotSent that keeps the words of its cause.
type notSent struct{ error }

func (e notSent) Unwrap() []error { return []error{e.error, ErrNotSent} }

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

func readFull(r io.Reader, p []byte) error {
	_, err := io.ReadFull(r, p)
	return broken(err)
}

// broken is for a stream that must not end where it did.
func broken(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrBroken
	}
	return err
}
