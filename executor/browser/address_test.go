package browser

import (
	"os"
	"strings"
	"testing"
)

func TestResolveURL(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	must(t, os.Mkdir("site", 0o700))
	for _, name := range []string{"a b.html", "site/index.html"} {
		must(t, os.WriteFile(name, nil, 0o600))
	}
	for address, want := range map[string]string{
		" HTTPS://example.org/50%?q=1 ": "HTTPS://example.org/50%?q=1",
		"about:blank":                   "about:blank",
		"example.org/a.html":            "https://example.org/a.html",
		"localhost:8080/game":           "http://localhost:8080/game",
		"127.0.0.1":                     "http://127.0.0.1",
		"[::1]:81":                      "http://[::1]:81",
		"a b.html?seed=3":               "file://" + folder + "/a%20b.html?seed=3",
		"site":                          "file://" + folder + "/site/index.html",
	} {
		if got, err := ResolveURL(address); got != want || err != nil {
			t.Errorf("%q gave %q, %v", address, got, err)
		}
	}
	for address, words := range map[string]string{
		"": "empty", "missing.html": "no such file", "./missing": "no such file", "pages/missing.html": "no such file",
		"http://": "no valid host", "http://a b/": "no valid host", "javascript:alert(1)": "cannot open javascript:",
	} {
		_, err := ResolveURL(address)
		wantError(t, err, words)
	}
}

func FuzzResolveURL(f *testing.F) {
	f.Add("localhost:80/a?b")
	f.Add("javascript:a")
	f.Fuzz(func(t *testing.T, address string) {
		got, err := ResolveURL(address)
		scheme, _, _ := strings.Cut(strings.ToLower(got), ":")
		if err == nil && !strings.Contains(" http https file about data ", " "+scheme+" ") {
			t.Errorf("%q gave %q", address, got)
		}
	})
}

func TestAnAddressThatOnlyBrowsersAccept(t *testing.T) {
	const address = "http://ada:hunter2@shop.example/50%#100%"
	if host, path := hostAndPath(address); host != "shop.example" || path != "/50%" || strings.Contains(WithoutPassword(address), "hunter2") {
		t.Errorf("got %q, %q and %s", host, path, WithoutPassword(address))
	}
	for _, bad := range []string{"http://ada:hunter2@/", "ftp://ada:hunter2@shop.example"} {
		if _, err := ResolveURL(bad); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v", err)
		}
	}
}
