package adb

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"time"
)

// replyTimeout is how long the server, or a device behind it, may take to accept a request.
const replyTimeout = 15 * time.Second

// forever is the patience of a connection on which silence means nothing.
const forever = 100 * 365 * 24 * time.Hour

// A conn is one request's connection. It fails when its context ends, or when the other side stays silent too long.
type conn struct {
	socket net.Conn
	cause  func() error
	stop   func() bool
	// patience is the longest silence before the next byte; stall replaces it once a byte has come.
	patience, stall time.Duration
}

func dial(ctx context.Context, address string) (*conn, error) {
	if err := guarded(ctx); err != nil {
		return nil, err
	}
	network := "tcp"
	if strings.HasPrefix(address, "/") || strings.HasPrefix(address, "@") {
		network = "unix"
	}
	socket, err := (&net.Dialer{Timeout: replyTimeout}).DialContext(ctx, network, address)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the adb server: %w", err)
	}
	stop := context.AfterFunc(ctx, func() { _ = socket.Close() })
	return &conn{socket: socket, cause: func() error { return context.Cause(ctx) }, stop: stop, patience: replyTimeout, stall: replyTimeout}, nil
}

func (c *conn) Read(p []byte) (int, error) {
	_ = c.socket.SetReadDeadline(time.Now().Add(c.patience)) // A closed socket fails the read as well.
	n, err := c.socket.Read(p)
	if err != nil {
		return n, c.explain(err)
	}
	c.patience = c.stall
	return n, nil
}

func (c *conn) Write(p []byte) (int, error) {
	_ = c.socket.SetWriteDeadline(time.Now().Add(c.patience))
	n, err := c.socket.Write(p)
	if err != nil {
		return n, c.explain(err)
	}
	return n, nil
}

func (c *conn) explain(err error) error {
	if cause := c.cause(); cause != nil {
		return cause
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return fmt.Errorf("%w for %v", ErrSilent, c.patience)
	}
	return err
}

// Close hangs up, which ends a command that is still running.
func (c *conn) Close() error {
	c.stop()
	return c.socket.Close()
}
