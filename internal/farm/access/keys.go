package access

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// A Role is whom a key file is for.
type Role string

// The roles. A client's key cannot pose as a server's.
const (
	Server Role = "server"
	Client Role = "client"
)

// File is the name that WriteKeys gives the role's file.
func (r Role) File() string { return string(r) + ".pem" }

// Name is the host name in the role's certificate. Each side trusts one exact certificate, so the real address is of no account.
func (r Role) Name() string { return "mobagent-farm-" + string(r) }

// keyYears is long since nothing renews the keys: a farm that stopped one morning would be the greater harm.
const keyYears = 10

// WriteKeys makes a new farm's two key files in a folder. Each holds its role's key and certificate, and then the other's certificate.
func WriteKeys(dir string) error {
	keys, certificates := map[Role][]byte{}, map[Role][]byte{}
	for _, role := range []Role{Server, Client} {
		path := filepath.Join(dir, role.File())
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s exists, and a farm may depend on it; name another folder", path)
		}
		var err error
		if keys[role], certificates[role], err = generate(role); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(dir, Server.File()), slices.Concat(keys[Server], certificates[Server], certificates[Client]), 0o600),
		os.WriteFile(filepath.Join(dir, Client.File()), slices.Concat(keys[Client], certificates[Client], certificates[Server]), 0o600),
	)
}

func generate(role Role) (key, certificate []byte, err error) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: role.Name()}, DNSNames: []string{role.Name()},
		NotBefore: time.Now().AddDate(0, 0, -1), NotAfter: time.Now().AddDate(keyYears, 0, 0),
		KeyUsage: x509.KeyUsageDigitalSignature, BasicConstraintsValid: true,
		// A server also dials its peers, and a worker also serves its metrics.
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	if certificate, err = x509.CreateCertificate(rand.Reader, template, template, private.Public(), private); err != nil {
		return nil, nil, err
	}
	key, err = x509.MarshalPKCS8PrivateKey(private)
	return pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), err
}

// Keys are a key file's contents.
type Keys struct {
	own   tls.Certificate
	other *x509.Certificate
}

// LoadKeys reads a role's key file, given its path or its folder.
func LoadKeys(path string, role Role) (*Keys, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, role.File())
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("--keys: %w", err)
	}
	keys, err := parseKeys(data)
	if err != nil || keys.own.Leaf.Subject.CommonName != role.Name() {
		return nil, fmt.Errorf("--keys: %s is not the %s that `mobagent farm keys` writes", path, role.File())
	}
	return keys, nil
}

func parseKeys(data []byte) (*Keys, error) {
	own, err := tls.X509KeyPair(data, data)
	if err != nil {
		return nil, err
	} else if len(own.Certificate) != 2 {
		return nil, errors.New("not two certificates")
	}
	other, err := x509.ParseCertificate(own.Certificate[1])
	own.Certificate = own.Certificate[:1]
	return &Keys{own, other}, err
}

// WithOthers is the TLS between a server and a client, for either end.
func (k *Keys) WithOthers() *tls.Config { return k.trusting(k.other) }

// WithPeers is the TLS between two holders of the same file.
func (k *Keys) WithPeers() *tls.Config { return k.trusting(k.own.Leaf) }

func (k *Keys) trusting(peer *x509.Certificate) *tls.Config {
	pool := x509.NewCertPool()
	pool.AddCert(peer)
	return &tls.Config{
		MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{k.own},
		RootCAs: pool, ServerName: peer.Subject.CommonName,
		ClientCAs: pool, ClientAuth: tls.RequireAndVerifyClientCert,
	}
}
