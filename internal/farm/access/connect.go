// Package access connects to a farm's servers, and holds the rule that off loopback this takes credentials and TLS.
package access

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/nats-io/nats.go"
)

// DefaultAddress is where `farm serve` listens, and NATS's usual port.
const DefaultAddress = "127.0.0.1:4222"

const (
	dialTimeout = 5 * time.Second
	// reconnectWait is short beside the time that a worker has to speak again after an outage.
	reconnectWait = 250 * time.Millisecond
	// pingInterval finds a server that vanished without a word after three of them, well within a lease.
	pingInterval = 3 * time.Second
)

// Options say how to reach a farm.
type Options struct {
	// Servers holds URLs or addresses, with commas between.
	Servers string
	// Keys is the client's file from WriteKeys. The rest are for other NATS servers.
	Keys                  string
	Creds, NKey           string // files
	CA, Cert, Key         string // files
	Token, User, Password string
	// Patience is how long to wait for a server that is not yet listening.
	Patience time.Duration
	// Notify hears of a connection that is lost or back; it may be nil.
	Notify func(string)
}

// ErrUnreachable is wrapped by Connect's error when the options were sound, but no server let us in.
var ErrUnreachable = errors.New("cannot reach the farm")

// IsLoopback reports whether a host can only be this machine. No name is looked up.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// Connect returns a connection that mends itself for as long as it is open.
func Connect(o Options) (*nats.Conn, error) {
	servers, err := parseServers(cmp.Or(o.Servers, DefaultAddress))
	if err != nil {
		return nil, err
	}
	options, err := o.security(servers)
	if err != nil {
		return nil, err
	}
	var urls, hosts []string
	for _, server := range servers {
		urls, hosts = append(urls, server.String()), append(hosts, server.Host)
	}
	options = append(options, o.upkeep()...)
	conn, err := nats.Connect(strings.Join(urls, ","), options...)
	for deadline := time.Now().Add(o.Patience); errors.Is(err, nats.ErrNoServers) && time.Now().Before(deadline); {
		time.Sleep(reconnectWait)
		conn, err = nats.Connect(strings.Join(urls, ","), options...)
	}
	if err != nil {
		remedy := "Check --server, and the credentials: --keys for `mobagent farm serve`, or such as --creds and --tls-ca"
		if errors.Is(err, nats.ErrNoServers) {
			remedy = "Start one with `mobagent farm serve`, or name yours with --server"
		}
		return nil, fmt.Errorf("%w at %s: %w\n  %s", ErrUnreachable, strings.Join(hosts, ", "), err, remedy)
	}
	return conn, nil
}

func parseServers(list string) (servers []*url.URL, err error) {
	for text := range strings.SplitSeq(list, ",") {
		if text = strings.TrimSpace(text); !strings.Contains(text, "://") {
			text = "nats://" + text
		}
		server, err := url.Parse(text)
		if err != nil || server.Hostname() == "" || server.Scheme != "nats" && server.Scheme != "tls" {
			// Not repeated, as it may hold a password.
			return nil, errors.New("--server takes HOST:PORT, nats://HOST:PORT or tls://HOST:PORT, with commas between several")
		}
		servers = append(servers, server)
	}
	return servers, nil
}

func (o Options) security(servers []*url.URL) ([]nats.Option, error) {
	options, err := o.credentials()
	if err != nil {
		return nil, err
	}
	known, remote := len(options) > 0, false
	for _, server := range servers {
		if IsLoopback(server.Hostname()) {
			continue
		}
		if remote = true; !known && server.User == nil {
			return nil, fmt.Errorf("%s is not on loopback, so credentials and TLS are required\n"+
				"  Give --keys client.pem from `mobagent farm keys`, or for another NATS server --creds, --nkey, --tls-cert or $NATS_TOKEN", server.Host)
		}
	}
	if o.CA != "" {
		if _, err := os.Stat(o.CA); err != nil {
			return nil, fmt.Errorf("--tls-ca: %w", err)
		}
		options = append(options, nats.RootCAs(o.CA))
	}
	switch {
	case o.Keys != "":
	case remote:
		options = append(options, nats.Secure(&tls.Config{MinVersion: tls.VersionTLS12}))
	case o.CA == "" && o.Cert == "" && servers[0].Scheme != "tls":
		// A server on loopback may tell us of others in its cluster that are not.
		options = append(options, nats.SetCustomDialer(&net.Dialer{Timeout: dialTimeout, Control: onlyLoopback}))
	}
	return options, nil
}

func onlyLoopback(_, address string, _ syscall.RawConn) error {
	if host, _, _ := net.SplitHostPort(address); !IsLoopback(host) {
		return fmt.Errorf("%s is not on loopback, so credentials and TLS are required", address)
	}
	return nil
}

func (o Options) credentials() (options []nats.Option, err error) {
	if o.Keys != "" {
		if o.CA != "" || o.Cert != "" {
			return nil, errors.New("--keys holds all the certificates; leave out --tls-ca and --tls-cert")
		}
		keys, err := LoadKeys(o.Keys, Client)
		if err != nil {
			return nil, err
		}
		options = append(options, nats.Secure(keys.WithOthers()))
	}
	if o.Cert != "" || o.Key != "" {
		if _, err := tls.LoadX509KeyPair(o.Cert, cmp.Or(o.Key, o.Cert)); err != nil {
			return nil, fmt.Errorf("--tls-cert and --tls-key: %w", err)
		}
		options = append(options, nats.ClientCert(o.Cert, cmp.Or(o.Key, o.Cert)))
	}
	if o.Creds != "" {
		if _, err := os.Stat(o.Creds); err != nil {
			return nil, fmt.Errorf("--creds: %w", err)
		}
		options = append(options, nats.UserCredentials(o.Creds))
	}
	if o.NKey != "" {
		option, err := nats.NkeyOptionFromSeed(o.NKey)
		if err != nil {
			return nil, fmt.Errorf("--nkey: %w", err)
		}
		options = append(options, option)
	}
	if o.Token != "" {
		options = append(options, nats.Token(o.Token))
	}
	if o.User != "" {
		options = append(options, nats.UserInfo(o.User, o.Password))
	}
	return options, nil
}

func (o Options) upkeep() []nats.Option {
	notify := o.Notify
	if notify == nil {
		notify = func(string) {}
	}
	return []nats.Option{
		nats.Name("mobagent"), nats.Timeout(dialTimeout), nats.PingInterval(pingInterval),
		nats.MaxReconnects(-1), nats.ReconnectWait(reconnectWait), nats.ReconnectJitter(reconnectWait, reconnectWait), nats.IgnoreAuthErrorAbort(),
		// Every request is tried again by its sender, so none should be kept to arrive long after it was given up.
		nats.ReconnectBufSize(-1), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { notify("lost the farm's server; trying again") }),
		nats.ReconnectHandler(func(conn *nats.Conn) { notify("reached the farm again at " + conn.ConnectedAddr()) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { notify(err.Error()) }),
	}
}
