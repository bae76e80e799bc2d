package adb

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

const (
	// MaxLine keeps a request within the 4,096 bytes that the oldest devices take: a longer one aborts the server.
	MaxLine = 4000
	// maxOutput is room for an 8K frame.
	maxOutput = 256 << 20
)

// A Command is a line for the device's shell.
type Command struct {
	Line string
	// Terminal gives the command a /dev/tty. Its stderr then comes with stdout, and its exit code is lost.
	Terminal bool
	// Binary drops stderr on a device that cannot keep it out of stdout.
	Binary bool
	// Size is how many bytes of stdout to make room for at once.
	Size int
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
	if err != nil {
		return nil, err
	}
	return &Shell{server: s, serial: serial, hasV2: slices.Contains(strings.Split(features, ","), "shell_v2")}, nil
}

// Run runs a command to its end. An error means that the link failed, not the command, which may or may not have run.
// No error quotes the line, as it can hold a secret.
func (s *Shell) Run(ctx context.Context, command Command) (Result, error) {
	if len(command.Line) > MaxLine || command.Line == "" || strings.ContainsRune(command.Line, 0) {
		return Result{}, fmt.Errorf("a command must have 1 to %d bytes and no NUL", MaxLine)
	}
	packets := s.hasV2 && !command.Terminal
	service := "exec:" + command.Line
	if packets {
		service = "shell,v2,raw:" + command.Line
	} else if command.Binary {
		service += " 2>/dev/null"
	}

	c, err := dial(ctx, s.server.Address)
	if err != nil {
		return Result{}, err
	}
	defer c.Close()
	for _, request := range []string{"host:transport:" + s.serial, service} {
		if err := call(c, request); err != nil {
			return Result{}, err
		}
	}
	c.patience = cmp.Or(command.Timeout, replyTimeout)
	c.stall = cmp.Or(command.Stall, c.patience)

	result := Result{Stdout: make([]byte, 0, min(command.Size, maxOutput)+bytes.MinRead)}
	if packets {
		err := readPackets(bufio.NewReader(c), &result, maxOutput)
		return result, err
	}
	output := bytes.NewBuffer(result.Stdout)
	if _, err := output.ReadFrom(io.LimitReader(c, maxOutput+1)); err != nil {
		return Result{}, err
	}
	if output.Len() > maxOutput {
		return Result{}, tooMuchOutput(maxOutput)
	}
	return Result{Stdout: output.Bytes()}, nil
}

// Quote makes text one word for the device's shell, whatever it holds.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
