// Package farmtest gives tests a real NATS server, and a link to it that can be cut.
package farmtest

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"mobagent/internal/farm"
	"mobagent/internal/farm/access"
	"mobagent/internal/farm/server"
)

// Serve starts a server on a free port, and returns its address.
func Serve(t testing.TB) string {
	t.Helper()
	running, err := server.Start(t.Context(), server.Options{Listen: "127.0.0.1:0", Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(running.Close)
	return running.Address()
}

// Connect returns a connection of its own.
func Connect(t testing.TB, options access.Options) *nats.Conn {
	t.Helper()
	conn, err := access.Connect(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	return conn
}

// Client returns a client with a connection of its own.
func Client(t testing.TB, address string) *farm.Client {
	t.Helper()
	client, err := farm.Open(t.Context(), Connect(t, access.Options{Servers: address}), farm.Storage{})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// Submit queues jobs, and returns them with their IDs.
func Submit(t testing.TB, client *farm.Client, jobs ...farm.Job) []farm.Job {
	t.Helper()
	if err := farm.Name(jobs); err != nil {
		t.Fatal(err)
	}
	if err := client.Submit(t.Context(), jobs); err != nil {
		t.Fatal(err)
	}
	return jobs
}

// patience is generous, for a machine that is busy with other tests.
const patience = 2 * time.Minute

// Await returns the jobs once they have ended, in their order.
func Await(t testing.TB, client *farm.Client, jobs ...farm.Job) []farm.Job {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	latest := map[string]farm.Job{}
	if err := client.Follow(ctx, jobs, func(job farm.Job) { latest[job.ID] = job }); err != nil {
		t.Fatalf("%v, with %+v", err, latest)
	}
	var ended []farm.Job
	for _, job := range jobs {
		ended = append(ended, latest[job.ID])
	}
	return ended
}

// Until waits for a condition.
func Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// The ports of FreeAddress lie below those that the system hands out, which any connection could take from under us.
const firstPort, ports = 15_000, 15_000

var (
	portOffset = rand.Int32N(ports)
	portsTried atomic.Int32
)

// FreeAddress returns one on loopback that is free now, and that it has not returned before.
func FreeAddress(t testing.TB) string {
	t.Helper()
	for range ports {
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", firstPort+(portOffset+portsTried.Add(1))%ports)); err == nil {
			defer listener.Close()
			return listener.Addr().String()
		}
	}
	t.Fatal("no port is free")
	return ""
}

func listen(t testing.TB) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return listener
}

// A Link is a way to a server that can fail without a word, as a network does.
type Link struct {
	Address string
	// Mute loses all that the client sends, and Deaf all that the server does.
	Mute, Deaf atomic.Bool
}

// NewLink returns a sound link to a server.
func NewLink(t testing.TB, to string) *Link {
	t.Helper()
	listener := listen(t)
	link := &Link{Address: listener.Addr().String()}
	var copying sync.WaitGroup
	t.Cleanup(func() {
		_ = listener.Close()
		copying.Wait()
	})
	copying.Go(func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			far, err := net.Dial("tcp", to)
			if err != nil {
				_ = near.Close()
				continue
			}
			copying.Go(func() { relay(far, near, &link.Mute) })
			copying.Go(func() { relay(near, far, &link.Deaf) })
		}
	})
	return link
}

// relay closes a connection that has lost bytes as soon as the link is sound again, since TCP leaves no gaps.
func relay(to, from net.Conn, losing *atomic.Bool) {
	defer to.Close()
	defer from.Close()
	lost := false
	_, _ = io.Copy(writerFunc(func(data []byte) (int, error) {
		if losing.Load() {
			lost = true
			return len(data), nil
		} else if lost {
			return 0, io.ErrClosedPipe
		}
		return to.Write(data)
	}), from)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }
