package access

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"os"
)

// ForListening returns the TLS for a client's own port, such as that of its metrics: nil on loopback, and elsewhere
// its own certificate, with a demand for one that the farm trusts.
func (o Options) ForListening(address string) (*tls.Config, error) {
	host, _, err := net.SplitHostPort(address)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%q is not HOST:PORT", address)
	case IsLoopback(host):
		return nil, nil
	case o.Keys != "":
		keys, err := LoadKeys(o.Keys, Client)
		if err != nil {
			return nil, err
		}
		return keys.WithPeers(), nil
	case o.Cert == "" || o.CA == "":
		return nil, fmt.Errorf("%s is not on loopback, so credentials and TLS are required; give --keys, or --tls-cert with --tls-ca", address)
	}
	own, err := tls.LoadX509KeyPair(o.Cert, cmp.Or(o.Key, o.Cert))
	authority, fault := os.ReadFile(o.CA)
	pool := x509.NewCertPool()
	pool.AppendCertsFromPEM(authority) // an empty pool lets nobody in
	return &tls.Config{MinVersion: tls.VersionTLS12, Certificates: []tls.Certificate{own}, ClientCAs: pool, ClientAuth: tls.RequireAndVerifyClientCert}, cmp.Or(err, fault)
}
