// Package inspector serves a local page that shows a device's live screen and its map, and turns clicks into a flow.
package inspector

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/internal/live"
)

// Options configure an Inspector.
type Options struct {
	// Agent configures the agent that looks and acts. Its Observe is the inspector's own.
	Agent agent.Options
	// Name is what the page calls the device.
	Name string
	// Port is on the loopback interface; 0 takes any free one.
	Port int
	// Rewind, if set, takes the device back to where a flow begins, before each run from the top.
	Rewind func(context.Context) error
}

// An Inspector serves the page for one device and one flow.
type Inspector struct {
	device  executor.Device
	options Options
	session *live.Session
	hub     *hub
	feed    *feed
	views   *views
	draft   *draft
	status  *status
	gate    *gate
	server  http.Server
	// alive ends with Close. Steps run in it, so that reloading the page does not cut one short.
	alive   context.Context
	end     context.CancelFunc
	running sync.WaitGroup
}

// Start serves the page until Close. The device stays the caller's to close.
func Start(ctx context.Context, device executor.Device, file *File, options Options) (*Inspector, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprintf("127.0.0.1:%d", options.Port))
	if err != nil {
		return nil, err
	}
	in := &Inspector{device: device, options: options, hub: newHub(), views: newViews()}
	options.Agent.Observe = in.observe
	in.session, err = live.New(ctx, device, live.Options{Agent: options.Agent, Dir: file.folder, Followed: true, Permit: writesInFolder})
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	_, isPhone := device.(executor.Launcher)
	in.status = newStatus(in.hub, statusEvent{
		Device: agent.Redact(options.Name, options.Agent.Secrets), Phone: isPhone, VisionOnly: options.Agent.VisionOnly, Sprite: file.freeName("sprite", ".png"),
	})
	in.draft = newDraft(in.hub, file, options.Agent)
	in.feed = newFeed(in)
	in.gate = &gate{port: listener.Addr().(*net.TCPAddr).Port, token: rand.Text(), ticket: rand.Text()}
	in.alive, in.end = context.WithCancel(context.WithoutCancel(ctx))
	in.server = http.Server{
		Handler: in.gate.guard(in.routes()), ReadHeaderTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return in.alive },
	}
	in.running.Go(func() { _ = in.server.Serve(listener) }) // it ends with Close
	in.running.Go(func() { in.feed.run(in.alive) })
	return in, nil
}

// URL is the page's address. Whoever has it can drive the device.
func (in *Inspector) URL() string { return in.gate.address("token", in.gate.token) }

// ticket is an address that leads to URL once. It suits a browser's command line, which other users can read.
func (in *Inspector) ticket() string { return in.gate.address("ticket", in.gate.ticket) }

// Close stops whatever runs. If the flow has unsaved edits, it writes them beside its file and returns that path.
func (in *Inspector) Close() (rescued string, err error) {
	in.end()
	err = in.server.Close()
	in.running.Wait()
	in.feed.agent.Lock() // a step in progress has ended, and has been recorded
	defer in.feed.agent.Unlock()
	rescued, rescueErr := in.draft.rescue()
	return rescued, errors.Join(err, rescueErr, in.session.Close())
}
