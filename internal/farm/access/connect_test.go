package access_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	natsd "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"

	"mobagent/internal/farm"
	"mobagent/internal/farm/access"
	"mobagent/internal/farm/farmtest"
	"mobagent/internal/farm/server"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newKeys(t *testing.T) string {
	dir := t.TempDir()
	if err := access.WriteKeys(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// offLoopback spells a server of this machine so that it does not count as loopback.
func offLoopback(address string) string { return strings.Replace(address, "127.0.0.1", "0.0.0.0", 1) }

func refused(t *testing.T, options access.Options, because string) {
	t.Helper()
	conn, err := access.Connect(options)
	if err == nil {
		conn.Close()
	}
	if err == nil || !strings.Contains(err.Error(), because) || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("%+v: %v, want %q", options, err, because)
	}
}

func TestOffLoopbackTakesCredentialsAndTLS(t *testing.T) {
	open := farmtest.Serve(t)
	refused(t, access.Options{Servers: offLoopback(open)}, "credentials and TLS are required")
	refused(t, access.Options{Servers: open + ",tls://" + offLoopback(open)}, "credentials and TLS are required")
	refused(t, access.Options{Servers: offLoopback(open), Token: "hunter2"}, "secure connection not available")
	refused(t, access.Options{Servers: "nats://me:hunter2@" + offLoopback(open)}, "secure connection not available")
	refused(t, access.Options{Servers: "http://me:hunter2@" + open}, "--server takes")
	for _, options := range []server.Options{
		{Listen: "0.0.0.0:0"}, {Listen: ":0"}, {Listen: "127.0.0.1:0", Cluster: "0.0.0.0:0", Peers: []string{farmtest.FreeAddress(t)}},
	} {
		options.Dir = t.TempDir()
		if running, err := server.Start(t.Context(), options); err == nil {
			running.Close()
			t.Errorf("%+v started", options)
		} else if !strings.Contains(err.Error(), "farm keys") {
			t.Error(err)
		}
	}
	if _, err := (access.Options{}).ForListening(":0"); err == nil {
		t.Error("metrics were allowed without keys")
	}
}

func TestOnlyTheFarmsOwnKeysGetIn(t *testing.T) {
	keys := newKeys(t)
	running := must(server.Start(t.Context(), server.Options{Listen: "127.0.0.1:0", Dir: t.TempDir(), Keys: keys}))
	defer running.Close()
	conn := farmtest.Connect(t, access.Options{Servers: offLoopback(running.Address()), Keys: filepath.Join(keys, "client.pem")})
	must(farm.Open(t.Context(), conn, farm.Storage{}))
	refused(t, access.Options{Servers: running.Address()}, "--keys")
	refused(t, access.Options{Servers: running.Address(), Keys: newKeys(t)}, "cannot reach")
	refused(t, access.Options{Servers: running.Address(), Keys: filepath.Join(keys, "server.pem")}, "is not the client.pem")
	if err := access.WriteKeys(keys); err == nil {
		t.Error("the keys were replaced")
	}
	if mode := must(os.Stat(filepath.Join(keys, "client.pem"))).Mode(); mode.Perm()&0o077 != 0 {
		t.Errorf("others can read the key: %s", mode)
	}
}

func TestAServerDemandsTheRightCertificate(t *testing.T) {
	dir := newKeys(t)
	servers, clients := must(access.LoadKeys(dir, access.Server)), must(access.LoadKeys(dir, access.Client))
	stranger := clients.WithOthers()
	stranger.Certificates = must(access.LoadKeys(newKeys(t), access.Client)).WithOthers().Certificates
	metrics := must(access.Options{Keys: dir}.ForListening(":0"))
	for name, c := range map[string]struct {
		listens, dials *tls.Config
		lets           bool
	}{
		"a client":           {servers.WithOthers(), clients.WithOthers(), true},
		"a stranger":         {servers.WithOthers(), stranger, false},
		"a peer":             {servers.WithPeers(), servers.WithPeers(), true},
		"a client as a peer": {servers.WithPeers(), clients.WithOthers(), false},
		"a scraper":          {metrics, clients.WithPeers(), true},
	} {
		near, far := net.Pipe()
		go func() {
			_, _ = tls.Client(near, c.dials).Read(make([]byte, 1))
			_ = near.Close()
		}()
		if err := tls.Server(far, c.listens).Handshake(); (err == nil) != c.lets {
			t.Errorf("%s: %v", name, err)
		}
		_ = far.Close()
	}
}

// TestAnExistingServer has an operator, accounts and its own certificate, as a company's NATS does.
func TestAnExistingServer(t *testing.T) {
	operator, system, account, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	resolver := &natsd.MemAccResolver{}
	for _, pair := range []nkeys.KeyPair{system, account} {
		claims := jwt.NewAccountClaims(must(pair.PublicKey()))
		if pair == account {
			claims.Limits.DiskStorage, claims.Limits.Streams, claims.Limits.Consumer = -1, -1, -1
		}
		if err := resolver.Store(claims.Subject, must(claims.Encode(operator))); err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	certificate, authority := selfSigned(t)
	creds := must(jwt.FormatUserConfig(must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account)), must(user.Seed())))
	if err := errors.Join(os.WriteFile(dir+"/user.creds", creds, 0o600), os.WriteFile(dir+"/ca.pem", authority, 0o600)); err != nil {
		t.Fatal(err)
	}
	trusted := must(jwt.DecodeOperatorClaims(must(jwt.NewOperatorClaims(must(operator.PublicKey())).Encode(operator))))
	existing := must(natsd.NewServer(&natsd.Options{
		Host: "127.0.0.1", Port: natsd.RANDOM_PORT, NoSigs: true, JetStream: true, StoreDir: dir, TLSTimeout: 30, AuthTimeout: 30,
		TrustedOperators: []*jwt.OperatorClaims{trusted}, AccountResolver: resolver, SystemAccount: must(system.PublicKey()),
		TLSConfig: &tls.Config{Certificates: []tls.Certificate{certificate}},
	}))
	existing.Start()
	defer existing.WaitForShutdown()
	defer existing.Shutdown()
	if !existing.ReadyForConnections(time.Minute) {
		t.Fatal("the server did not start")
	}
	address := existing.Addr().String()
	client := must(farm.Open(t.Context(), farmtest.Connect(t, access.Options{Servers: offLoopback(address), Creds: dir + "/user.creds", CA: dir + "/ca.pem"}), farm.Storage{}))
	if farmtest.Submit(t, client, farm.Job{}); must(client.Status(t.Context())).Jobs != 1 {
		t.Error("the job was not stored")
	}
	refused(t, access.Options{Servers: address, CA: dir + "/ca.pem"}, "Authorization")
	refused(t, access.Options{Servers: offLoopback(address), Creds: dir + "/user.creds"}, "certificate")
}

func selfSigned(t *testing.T) (tls.Certificate, []byte) {
	t.Helper()
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4zero, net.IPv4(127, 0, 0, 1)}}
	der := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}
