package mcpserver

import (
	"context"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	toolCall = "tools/call"
	// joinPatience is how long a call is waited for that the SDK may have refused before it could join.
	joinPatience = time.Second
)

// A queue runs calls in the order in which they were sent. The SDK gives each a goroutine at once, and a model
// sends "type" and "tap Submit" together.
type queue struct {
	transport mcp.Transport
	// door holds a token from the moment that a call is read until it has joined.
	door chan struct{}
	mu   sync.Mutex
	// last is closed once all that have joined have left.
	last chan struct{}
}

// turnKey finds, in a call's context, the channel that is closed when its turn has come.
type turnKey struct{}

func newQueue(transport mcp.Transport) *queue {
	q := &queue{transport: transport, door: make(chan struct{}, 1), last: make(chan struct{})}
	close(q.last)
	return q
}

func (q *queue) join() (turn <-chan struct{}, leave func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	before, mine := q.last, make(chan struct{})
	q.last = mine
	return before, func() {
		go func() {
			<-before // one that was cancelled leaves early
			close(mine)
		}()
	}
}

func (q *queue) inLine(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method == toolCall {
			turn, leave := q.join()
			defer leave()
			ctx = context.WithValue(ctx, turnKey{}, turn)
			select {
			case <-q.door:
			default:
			}
		}
		return next(ctx, method, request)
	}
}

// Connect makes the queue a transport, which holds a call back until the one before it has joined.
func (q *queue) Connect(ctx context.Context) (mcp.Connection, error) {
	connection, err := q.transport.Connect(ctx)
	return doorway{connection, q.door}, err
}

type doorway struct {
	mcp.Connection
	door chan struct{}
}

func (d doorway) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := d.Connection.Read(ctx)
	if request, is := message.(*jsonrpc.Request); is && request.Method == toolCall {
		select {
		case d.door <- struct{}{}:
		case <-time.After(joinPatience):
		}
	}
	return message, err
}
