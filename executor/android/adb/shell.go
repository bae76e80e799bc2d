package adb

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

const (
	// MaxLine keeps a request within the 4,096 bytes that the oldest devices take: a longer one aborts the server.
	MaxLine = 4000
	// maxStream is room for an 8K frame, and maxText for ten times the longest listing of a phone.
	maxStream, maxText = 256 << 20, 32 << 20
	// longestAnswer ends one that trickles on for ever.
	longestAnswer = 2 * time.Minute
)

// A Command is a line for the device's shell.
type Command struct {
	Line string
	// Terminal gives the command a /dev/tty. Its stderr then comes with stdout, and its exit code is lost.
	Terminal bool
	// Binary drops stderr on a device that cannot keep it out of stdout.
	Binary bool
	// Read, if set, is given stdout as it arrives, in place of Result.Stdout. Returning before its end hangs up.
	// Another transport may ignore it.
	Read func(stdout io.Reader)
	// Timeout is the longest wait for output, or for the end; 15 s if zero.
	Timeout time.Duration
	// Stall replaces Timeout once output has begun.
	Stall time.Duration
}

// A Result is what a command gave. Before Android 7, and in a terminal, all is in Stdout and ExitCode is zero.
type Result struct {
	Stdout, Stderr []byte
	ExitCode       int
}

// A Shell runs commands on one device, each on a connection of its own. It is safe for concurrent use.
type Shell struct {
	server Server
	serial string
	hasV2  bool
}

// Shell asks what a device can do and returns its shell.
func (s Server) Shell(ctx context.Context, serial string) (*Shell, error) {
	features, err := s.ask(ctx, "host-serial:"+serial+":features")
	// The server cannot find the end of a serial with other colons than an address has. Any device takes the old protocol.
	if err != nil && (!strings.Contains(serial, ":") || IsAddress(serial)) {
		return nil, err
	}
	return &Shell{server: s, serial: serial, hasV2: slices.Contains(strings.Split(features, ","), "shell_v2")}, nil
}

// Run runs a command to its end. An error means that the link failed, not the command, which may or may not have run.
// No error quotes the line, as it can hold a secret.
func (s *Shell) Run(ctx context.Context, command Command) (Result, error) {
	if len(command.Line) > MaxLine || command.Line == "" || strings.ContainsRune(command.Line, 0) {
		return Result{}, ErrBadLine
	}
	packets := s.hasV2 && !command.Terminal
	service := "exec:" + command.Line
	if packets {
		service = "shell,v2,raw:" + command.Line
	} else if command.Binary {
		service += " 2>/dev/null"
	}

	timeout := cmp.Or(command.Timeout, replyTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout+longestAnswer, fmt.Errorf("%w that ends", ErrSilent))
	defer cancel()
	c, err := s.open(ctx, service)
	if err != nil {
		return Result{}, err
	}
	defer c.Close()
	c.patience, c.stall = timeout, cmp.Or(command.Stall, timeout)
	result, err := receive(c, packets, command.Read)
	if err == nil && !packets {
		err = s.checkLink(ctx)
	}
	return result, err
}

// receive reads a command's answer, in packets or as one stream.
func receive(r io.Reader, inPackets bool, read func(io.Reader)) (result Result, err error) {
	capped := &cappedReader{source: r, limit: maxStream}
	if read == nil {
		capped.limit = maxText
		read = func(stdout io.Reader) { result.Stdout, _ = io.ReadAll(stdout) }
	}
	var packets packetReader
	stdout := endReader{source: capped}
	if inPackets {
		packets.source, stdout.source = bufio.NewReader(capped), &packets
	}
	read(&stdout)
	result.Stderr, result.ExitCode = packets.stderr.Bytes(), packets.exitCode
	if errors.Is(stdout.end, io.EOF) {
		return result, nil
	}
	return result, stdout.end
}

// open starts a service on the device.
func (s *Shell) open(ctx context.Context, service string) (*conn, error) {
	c, err := s.transport(ctx)
	if err != nil {
		return nil, notSent{err}
	}
	if err = call(c, service); err == nil {
		return c, nil
	}
	_ = c.Close()
	// "closed" is no such proof: the server also says it when the link dies with the request on its way.
	if refusal, _ := errors.AsType[Refusal](err); strings.HasPrefix(string(refusal), "device offline") {
		err = notSent{err}
	}
	return nil, err
}

func (s *Shell) transport(ctx context.Context) (*conn, error) {
	c, err := dial(ctx, s.server.Address)
	if err != nil {
		return nil, err
	}
	if err := call(c, "host:transport:"+s.serial); err != nil {
		_ = c.Close()
		return nil, err
	}
	return c, nil
}

// checkLink tells the end of a command from the end of the link, which look the same without the shell protocol.
func (s *Shell) checkLink(ctx context.Context) error {
	c, err := s.transport(ctx)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrBroken, err)
	}
	return c.Close()
}

// Quote makes text one word for the device's shell, whatever it holds.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
