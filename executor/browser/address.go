package browser

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	// A scheme has at least two letters, unlike a Windows drive, and no port after it, unlike a host.
	schemeSyntax = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+-]+):(?:\D|$)`)
	hostSyntax   = regexp.MustCompile(`(?i)^(localhost|\[[0-9a-f:]+\]|[\pL\d-]+(?:\.[\pL\d-]+)+|[\pL\d-]+:\d+)(:\d+)?(?:[/?#]|$)`)
	// urlParts takes the start, user, password, host and path of a URL, as leniently as browsers do: Go refuses a bare %.
	urlParts = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*://)(?:([^/?#:]*)(:[^/?#]*)?@)?([^/?#]*)([^?#]*)`)
	// pageName tells a missing file from a host.
	pageName = regexp.MustCompile(`(?i)\.(x?html?|svg)$`)
)

// ResolveURL turns what a user wrote into a URL: a URL itself, a file's or folder's path, or a host without a scheme.
func ResolveURL(address string) (string, error) {
	address = strings.TrimSpace(address)
	if address == "" {
		return "", errors.New("the address is empty; give a URL or the path of a page")
	}
	if parts := schemeSyntax.FindStringSubmatch(address); parts != nil {
		return address, checkURL(address, strings.ToLower(parts[1]))
	}
	if found, ok := fileURL(address, ""); ok {
		return found, nil
	}
	if i := strings.IndexAny(address, "?#"); i > 0 {
		if found, ok := fileURL(address[:i], address[i:]); ok {
			return found, nil
		}
	}
	parts := hostSyntax.FindStringSubmatch(address)
	if parts == nil || pageName.MatchString(parts[1]) {
		return "", fmt.Errorf("%s: no such file; give the path of a page, or a URL that starts with http:// or https://", address)
	}
	scheme := "https"
	if host := parts[1]; strings.EqualFold(host, "localhost") || strings.Contains(parts[0], ":") || net.ParseIP(host) != nil {
		scheme = "http" // a server at a port or a bare address rarely has a certificate
	}
	address = scheme + "://" + address
	return address, checkURL(address, scheme)
}

func checkURL(address, scheme string) error {
	switch scheme {
	case "about", "data", "file":
		return nil
	case "http", "https":
		host, _ := hostAndPath(address)
		if parsed, err := url.Parse("//" + host); err != nil || parsed.Hostname() == "" {
			return fmt.Errorf("%s: the URL has no valid host; write it as %s://host/path", WithoutPassword(address), scheme)
		}
		return nil
	}
	return fmt.Errorf("%s: a browser cannot open %s: addresses; use http, https or file", WithoutPassword(address), scheme)
}

// fileURL gives the URL of a file, or of a folder's index page, followed by suffix.
func fileURL(path, suffix string) (string, bool) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", false
	}
	for _, candidate := range []string{filepath.Join(path, "index.html"), path} {
		if _, err := os.Stat(candidate); err == nil {
			location := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(candidate), "/")}
			return location.String() + suffix, true
		}
	}
	return "", false
}

func hostAndPath(address string) (host, path string) {
	parts := urlParts.FindStringSubmatch(address)
	if parts == nil {
		return "", ""
	}
	if plain, err := url.PathUnescape(parts[5]); err == nil {
		return parts[4], plain
	}
	return parts[4], parts[5]
}

// WithoutPassword returns an address that is fit for a message or a report.
func WithoutPassword(address string) string {
	if parts := urlParts.FindStringSubmatch(address); parts != nil && parts[3] != "" {
		return strings.Replace(address, parts[3]+"@", ":xxxxx@", 1)
	}
	return address
}
