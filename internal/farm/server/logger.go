package server

import (
	"fmt"
	"sync/atomic"
)

// A logger passes on the server's warnings, and keeps its fatal error, on which NATS's own logger would exit.
type logger struct {
	log   func(string)
	fatal atomic.Pointer[error]
}

func newLogger(log func(string)) *logger {
	if log == nil {
		log = func(string) {}
	}
	return &logger{log: log}
}

func (l *logger) failure() error {
	if err := l.fatal.Load(); err != nil {
		return *err
	}
	return nil
}

func (l *logger) Fatalf(format string, args ...any) {
	l.fatal.CompareAndSwap(nil, new(fmt.Errorf(format, args...)))
}

func (l *logger) Errorf(format string, args ...any) { l.log(fmt.Sprintf(format, args...)) }
func (l *logger) Warnf(format string, args ...any)  { l.log(fmt.Sprintf(format, args...)) }
func (l *logger) Noticef(string, ...any)            {}
func (l *logger) Debugf(string, ...any)             {}
func (l *logger) Tracef(string, ...any)             {}
