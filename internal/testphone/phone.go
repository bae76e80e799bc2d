// Package testphone is an Android phone for tests. It speaks adbd's protocol behind a real adb server of its own,
// and runs commands in a real mksh with stand-ins for Android's tools.
//
// It starts on a home screen with two apps. Notes (org.example.notes) has a field "Title", a checkbox "Pinned", the
// buttons "Save" and "Archive", and behind the latter a scrolling list from "Note 1" to "Note 40". Settings
// (com.android.settings) has a list of pages, among them "Display" with a checkbox "Dark theme", and "About phone".
// Every screen is drawn, and has a matching tree. The lock screen gives way to a swipe up or the menu key.
//
// Profiles has makes of phone, and Realistic their delays. The command testphones runs many in a process of their own.
//
//	phone := testphone.Start(t, testphone.Profile{})
//	device, err := android.Open(ctx, android.Options{Server: phone.Server.Address})
//	…
//	if got := phone.State().Saved; …
package testphone

import (
	"context"
	"net"
	"os/exec"
	"slices"
	"sync"
)

// An Owner is what phones and servers live and die with, such as a *testing.T.
type Owner interface {
	Helper()
	Context() context.Context
	TempDir() string
	Cleanup(func())
	Fatalf(format string, args ...any)
}

// A Phone is one test phone. It stops when its test ends.
type Phone struct {
	// Server is the adb server that the phone is attached to.
	*Server
	// Serial is the phone's name there.
	Serial string

	stopped  context.Context
	running  sync.WaitGroup
	programs map[string]string // the paths of the real programs that a command needs
	folder   string

	mu    sync.Mutex
	state State
	links []net.Conn
	files map[string][]byte
	// unplugged makes the phone ignore the server.
	unplugged bool
	// dumping says that uiautomator is running.
	dumping bool
}

// Start starts an adb server with one phone.
func Start(t Owner, profile Profile) *Phone {
	t.Helper()
	return StartServer(t).Attach(t, profile)
}

// Attach adds a phone to the server.
func (s *Server) Attach(t Owner, profile Profile) *Phone {
	t.Helper()
	listener := listen(t)
	stopped, stop := context.WithCancel(context.Background())
	p := &Phone{
		Server: s, Serial: listener.Addr().String(),
		stopped: stopped, folder: t.TempDir(), state: newState(profile), files: map[string][]byte{},
		programs: map[string]string{"mksh": program(t, "mksh"), "mkfifo": program(t, "mkfifo"), "cat": program(t, "cat"), "gzip": program(t, "gzip")},
	}
	t.Cleanup(func() {
		stop()
		_ = listener.Close()
		p.pullCable()
		p.running.Wait()
	})
	p.running.Go(func() { p.accept(listener) })
	if err := s.client().Connect(t.Context(), p.Serial); err != nil && !profile.Unauthorized {
		t.Fatalf("attaching the test phone: %v", err)
	}
	return p
}

// State returns a copy of all that the phone shows and has been sent.
func (p *Phone) State() State {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.state
	s.Saved, s.Commands, s.Calls = slices.Clone(s.Saved), slices.Clone(s.Commands), slices.Clone(s.Calls)
	s.Touches, s.Keys = slices.Clone(s.Touches), slices.Clone(s.Keys)
	s.Installed, s.Cleared, s.Granted = slices.Clone(s.Installed), slices.Clone(s.Cleared), slices.Clone(s.Granted)
	return s
}

// Update changes the phone as its owner would, or gives it a fault.
func (p *Phone) Update(change func(*State)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change(&p.state)
}

func listen(t Owner) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatalf("%v", err)
	}
	return listener
}

func program(t Owner, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatalf("the test phone needs %s, which `make test` installs: %v", name, err)
	}
	return path
}
