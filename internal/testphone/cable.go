package testphone

import (
	"context"
	"net"
	"slices"
	"time"

	"mobagent/executor/android/adb"
)

// Unplug breaks the link, and returns once the server lists the phone as offline.
func (p *Phone) Unplug() {
	p.pullCable()
	ctx, cancel := context.WithTimeout(p.stopped, time.Minute)
	defer cancel()
	offline := func(entry adb.Entry) bool { return entry.Serial == p.Serial && entry.State == "offline" }
	for entries, err := range p.client().Track(ctx) {
		if err != nil || slices.ContainsFunc(entries, offline) {
			return
		}
	}
}

// Replug ends an Unplug. The server, which has been trying all along, finds the phone again by itself.
func (p *Phone) Replug() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, link := range p.links {
		if p.unplugged {
			p.running.Go(func() { p.serve(link) })
		}
	}
	p.unplugged = false
}

func (p *Phone) pullCable() {
	p.Update(func(*State) { p.unplugged = true })
	p.dropLinks()
}

func (p *Phone) dropLinks() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, link := range p.links {
		_ = link.Close()
	}
	p.links = nil
}

func (p *Phone) accept(listener net.Listener) {
	for {
		link, err := listener.Accept()
		if err != nil {
			return
		}
		p.mu.Lock()
		p.links = append(p.links, link)
		if !p.unplugged {
			p.running.Go(func() { p.serve(link) })
		}
		p.mu.Unlock()
	}
}
