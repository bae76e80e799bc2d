package farm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// requestTimeout is short since a request to a server that has just died is never answered.
	requestTimeout = 2 * time.Second
	// setupTimeout allows for the election that a new stream or consumer starts with.
	setupTimeout = 5 * time.Second
	// patience outlasts several elections, each of 4 to 9 s.
	patience = time.Minute
	// The pause between tries doubles from the first to the longest.
	firstPause, longestPause = 5 * time.Millisecond, 500 * time.Millisecond
)

// The server's error codes that nats.go has no names for.
const (
	codeAccountFull jetstream.ErrorCode = 10002
	codeNoPeers     jetstream.ErrorCode = 10005
	codeServerFull  jetstream.ErrorCode = 10023
	codeDiskFull    jetstream.ErrorCode = 10047
	codeNoReplicas  jetstream.ErrorCode = 10074
)

// ErrUnreachable is wrapped by the error of a request that the servers did not answer in time.
var ErrUnreachable = errors.New("the farm does not answer")

// A final error is one that no further try can mend.
type final struct{ error }

func (f final) Unwrap() error { return f.error }

// retry tries until that succeeds, fails for good, or ctx ends. Each try has its own timeout.
func retry(ctx context.Context, timeout time.Duration, try func(context.Context) error) error {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		limited, cancel := context.WithTimeout(ctx, timeout)
		err := try(limited)
		if cancel(); err == nil || isFinal(err) {
			return err
		}
		if !Pause(ctx, pause) {
			return fmt.Errorf("%w: %w", ErrUnreachable, err)
		}
	}
}

// ask is retry for a request that someone is waiting on.
func ask(ctx context.Context, try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return retry(ctx, requestTimeout, try)
}

func isFinal(err error) bool {
	if _, is := errors.AsType[final](err); is || errors.Is(err, nats.ErrConnectionClosed) || errors.Is(err, nats.ErrMaxPayload) {
		return true
	}
	refusal, is := errors.AsType[*jetstream.APIError](err)
	if !is || refusal.ErrorCode == codeNoPeers { // they may be starting
		return false
	}
	return refusal.Code == http.StatusBadRequest ||
		slices.Contains([]jetstream.ErrorCode{codeAccountFull, codeServerFull, codeDiskFull, codeNoReplicas}, refusal.ErrorCode)
}

func apiCode(err error) jetstream.ErrorCode {
	if refusal, is := errors.AsType[*jetstream.APIError](err); is {
		return refusal.ErrorCode
	}
	return 0
}

// Pause waits, and reports whether ctx is still alive.
func Pause(ctx context.Context, duration time.Duration) bool {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
