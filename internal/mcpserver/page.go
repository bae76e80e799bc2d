package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"

	"mobagent/executor"
	"mobagent/executor/browser"
	"mobagent/flow"
)

// page starts the browser at an address, or takes it there. Models repeat an address in every call, and mean no reload by it.
func (s *server) page(ctx context.Context, address string) (*seat, error) {
	place := s.seats[browserName]
	if place == nil {
		return s.startBrowser(ctx, address)
	}
	if address == place.chosen {
		return place, nil
	}
	if place.lost {
		place.chosen = address
		return place, nil
	}
	if now, _, _ := place.device.(executor.Page).Address(ctx); now != address {
		if err := place.open(ctx, address); err != nil {
			return nil, err
		}
	}
	place.chosen = address
	return place, nil
}

func (s *server) startBrowser(ctx context.Context, address string) (*seat, error) {
	options := s.options.Browser
	options.Progress = &s.notices
	page, err := browser.Start(ctx, options)
	if err != nil {
		return nil, err
	}
	if err := page.Open(ctx, address); err != nil {
		return nil, errors.Join(err, page.Close())
	}
	place, err := s.newSeat(ctx, browserName, page)
	if err == nil {
		place.start, place.chosen = address, address
	}
	return place, err
}

// restart replaces a browser that has crashed or hung, and keeps its flow.
func (s *server) restart(ctx context.Context, lost *seat) (*seat, error) {
	lost.close()
	place, err := s.startBrowser(ctx, lost.chosen)
	if err != nil {
		return nil, err
	}
	place.saved = lost.saved
	if !lost.session.Empty() {
		place.start = lost.start
		err = place.session.Inherit(ctx, lost.session)
		place.session.Record(flow.Step{Verb: flow.Open, Text: flow.Literal(browser.WithoutPassword(lost.chosen))})
	}
	_, _ = fmt.Fprintln(&s.notices, "The browser had stopped answering, and was started afresh.")
	return place, err
}

// familiar reports whether an address is on this machine, or at a site that is open already. Clients run read-only
// tools unasked, and an address could carry what is on a screen to a stranger.
func (s *server) familiar(ctx context.Context, address string) bool {
	known := []string{s.options.URL}
	if place := s.seats[browserName]; place != nil {
		now, _, _ := place.device.(executor.Page).Address(ctx) // without one, fewer are known
		known = append(known, place.chosen, now)
	}
	host := hostOf(address)
	return strings.HasPrefix(address, "file:") || address == blankPage || host == "localhost" || net.ParseIP(host).IsLoopback() ||
		host != "" && slices.ContainsFunc(known, func(other string) bool { return hostOf(other) == host })
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(parsed.Hostname())
}
