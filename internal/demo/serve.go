// Package demo holds Sky Harbor, a canvas game with no UI tree, a flow that plays it, and the judge of that flow.
package demo

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"time"
)

// FlowName is what the flow is called in errors and reports.
const FlowName = "demo.flow"

// Flow plays the game from its first screen to its last.
//
//go:embed demo.flow
var Flow []byte

//go:embed game
var files embed.FS

// A Server serves the game to this machine only.
type Server struct {
	http    http.Server
	address net.Addr
	stopped chan struct{}
}

// Serve starts serving at a port of the loopback interface; 0 takes any free one.
func Serve(ctx context.Context, port int) (*Server, error) {
	game, err := fs.Sub(files, "game")
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return nil, fmt.Errorf("serving the game: %w", err)
	}
	s := &Server{address: listener.Addr(), stopped: make(chan struct{})}
	s.http.Handler, s.http.ReadHeaderTimeout = http.FileServerFS(game), time.Minute
	go func() {
		defer close(s.stopped)
		_ = s.http.Serve(listener) // it ends with Close
	}()
	return s, nil
}

// URL is the game's address. One seed always gives one layout, and 0 gives a new one at each visit.
func (s *Server) URL(seed int) string {
	if seed == 0 {
		return fmt.Sprintf("http://%s/", s.address)
	}
	return fmt.Sprintf("http://%s/?seed=%d", s.address, seed)
}

// Close stops serving.
func (s *Server) Close() error {
	err := s.http.Close()
	<-s.stopped
	return err
}
