// Package server runs a NATS server with JetStream inside mobagent, alone or as one of a cluster.
package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
	natsd "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"mobagent/internal/farm"
	"mobagent/internal/farm/access"
)

// handshakeSeconds allows for a thousand workers that all come back at once; the server's default is 2.
const handshakeSeconds = 10

// Options configure a server.
type Options struct {
	// Listen is the address for workers and submitters; port 0 picks a free one.
	Listen string
	Dir    string
	// Keys is the server's file from access.WriteKeys.
	Keys string
	// Cluster is the address for the other servers, and Peers are theirs, which may include this one's.
	Cluster string
	Peers   []string
	// Log takes the server's warnings.
	Log func(string)
}

// ErrCannotStart is wrapped by Start's error when the options were sound.
var ErrCannotStart = errors.New("the server cannot start")

// A Server is a running NATS server.
type Server struct {
	nats *natsd.Server
	lock *flock.Flock
	log  *logger
}

// Start returns once the server takes connections.
func Start(ctx context.Context, o Options) (*Server, error) {
	options, err := o.forNATS()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(o.Dir, 0o700); err != nil {
		return nil, fmt.Errorf("--dir: %w", err)
	}
	// NATS itself would let two servers write over each other.
	s := &Server{lock: flock.New(filepath.Join(o.Dir, "lock")), log: newLogger(o.Log)}
	if locked, err := s.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("--dir: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("%w: another one is using %s; give each its own --dir", ErrCannotStart, o.Dir)
	}
	if options.ServerName, err = keptName(o.Dir); err == nil {
		s.nats, err = natsd.NewServer(options)
	}
	if err != nil {
		return nil, errors.Join(err, s.lock.Close())
	}
	s.nats.SetLogger(s.log, false, false)
	s.nats.Start()
	for !s.nats.ReadyForConnections(50 * time.Millisecond) {
		if err := cmp.Or(s.log.failure(), ctx.Err()); err != nil {
			s.Close()
			return nil, fmt.Errorf("%w: %w", ErrCannotStart, err)
		}
	}
	return s, nil
}

// keptName stays with the data, since a cluster takes a server with a new name for a new member.
func keptName(dir string) (string, error) {
	path := filepath.Join(dir, "name")
	if kept, err := os.ReadFile(path); err == nil && len(kept) > 0 {
		return string(kept), nil
	}
	name := "mobagent-" + strings.ToLower(rand.Text()[:8])
	return name, os.WriteFile(path, []byte(name), 0o600)
}

func (o Options) forNATS() (options *natsd.Options, err error) {
	// By default JetStream syncs every two minutes, and a power cut could then forget that a job had run.
	options = &natsd.Options{JetStream: true, StoreDir: o.Dir, SyncAlways: true, NoSigs: true, DisableJetStreamBanner: true}
	if options.Host, options.Port, err = o.address("--listen", cmp.Or(o.Listen, access.DefaultAddress)); err != nil {
		return nil, err
	}
	if (o.Cluster == "") != (len(o.Peers) == 0) {
		return nil, errors.New("a cluster needs both --cluster, this server's address for the others, and --peer for each of those")
	}
	if o.Cluster != "" {
		options.Cluster.Name = "mobagent"
		if options.Cluster.Host, options.Cluster.Port, err = o.address("--cluster", o.Cluster); err != nil {
			return nil, err
		}
	}
	for _, peer := range o.Peers {
		if _, _, err := o.address("--peer", peer); err != nil {
			return nil, err
		}
		options.Routes = append(options.Routes, &url.URL{Scheme: "nats", Host: peer})
	}
	if o.Keys == "" {
		return options, nil
	}
	keys, err := access.LoadKeys(o.Keys, access.Server)
	if err != nil {
		return nil, err
	}
	options.TLSConfig, options.TLSVerify, options.TLSTimeout = keys.WithOthers(), true, handshakeSeconds
	if o.Cluster != "" {
		options.Cluster.TLSConfig, options.Cluster.TLSTimeout = keys.WithPeers(), handshakeSeconds
	}
	return options, nil
}

func (o Options) address(flag, text string) (host string, port int, err error) {
	host, digits, err := net.SplitHostPort(text)
	number, fault := strconv.ParseUint(digits, 10, 16)
	switch {
	case err != nil || fault != nil:
		return "", 0, fmt.Errorf("%s takes HOST:PORT, such as %s, and not %q", flag, access.DefaultAddress, text)
	case o.Keys == "" && !access.IsLoopback(host):
		return "", 0, fmt.Errorf("%s %s is not on loopback, so credentials and TLS are required\n"+
			"  Make them with `mobagent farm keys DIR`, and add: --keys DIR/server.pem", flag, text)
	}
	return strings.ToLower(host), cmp.Or(int(number), natsd.RANDOM_PORT), nil
}

// Address is where the server listens.
func (s *Server) Address() string { return s.nats.Addr().String() }

// Tend makes the farm's streams, as soon as enough of a cluster is up, and calls ready. It then gives up dead workers until ctx ends.
func (s *Server) Tend(ctx context.Context, storage farm.Storage, ready func()) error {
	conn, err := nats.Connect("", nats.InProcessServer(s.nats), nats.Timeout(handshakeSeconds*time.Second))
	if err != nil {
		return err
	}
	defer conn.Close()
	storage.Room = s.nats.JetStreamConfig().MaxStore / 10 * 8 // which is three quarters of the disk's free space
	for ctx.Err() == nil {
		client, err := farm.Open(ctx, conn, storage)
		if err == nil {
			ready()
			client.Reap(ctx)
		} else if !errors.Is(err, farm.ErrUnreachable) {
			return err
		} else if ctx.Err() == nil {
			s.log.Warnf("still waiting for the cluster: %v", err)
		}
	}
	return nil
}

// Close stops the server. Its data stays.
func (s *Server) Close() {
	s.nats.Shutdown()
	s.nats.WaitForShutdown()
	_ = s.lock.Close()
}
