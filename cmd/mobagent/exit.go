package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/internal/suite"
	"mobagent/perception/ocr"
)

// The exit codes of the contract.
const (
	exitDone        = 0
	exitFailed      = 1 // a flow or a check failed
	exitUsage       = 2 // bad usage or input
	exitUnavailable = 3 // the device, a model or a library
)

// A codedError is an error whose exit code its command has decided.
type codedError struct {
	error
	code int
}

func (e codedError) Unwrap() error { return e.error }

// errReported ends a command with exitFailed when it has already said why.
var errReported = errors.New("")

// usagef reports bad usage.
func usagef(format string, args ...any) error { return badInput(fmt.Errorf(format, args...)) }

// badInput marks err as the fault of a file or value that the user gave. Nil stays nil.
func badInput(err error) error { return withCode(err, exitUsage) }

// unavailable marks err as the lack of a device, model or library. Nil stays nil.
func unavailable(err error) error { return withCode(err, exitUnavailable) }

func withCode(err error, code int) error {
	if err == nil {
		return nil
	}
	return codedError{err, code}
}

func exitCode(err error) int {
	var coded codedError
	var fromCLI cli.ExitCoder
	switch {
	case suite.Unavailable(err):
		return exitUnavailable
	case errors.Is(err, ocr.ErrBadOption), errors.Is(err, agent.ErrUnfit), errors.Is(err, suite.ErrRefused):
		return exitUsage
	case errors.As(err, &coded):
		return coded.code
	case errors.As(err, &fromCLI) && fromCLI.ExitCode() == exitUnavailable:
		return exitUsage // urfave/cli's code for an unknown help topic
	}
	return exitFailed
}
