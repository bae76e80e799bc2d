package browser

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

func TestLinksToOtherProgramsStartNoneAndHoldNothing(t *testing.T) {
	programs := t.TempDir()
	started := filepath.Join(programs, "started")
	for _, name := range []string{"xdg-email", "xdg-open"} {
		must(t, os.WriteFile(filepath.Join(programs, name), []byte("#!/bin/sh\necho \"$@\" >>"+started), 0o700))
	}
	t.Setenv("PATH", programs+string(os.PathListSeparator)+os.Getenv("PATH"))
	redirect := httptest.NewServer(http.RedirectHandler("tel:123", http.StatusFound))
	defer redirect.Close()
	b := startOwn(t, Options{})
	must(t, b.Open(t.Context(), serve(t, map[string]string{"/": `<p><a id=mail href="mailto:ada@example.org">Mail</a><p><a id=call href="tel:123">Call</a>
<p><button id=app onclick="location = 'shop://basket'">App</button><p><a id=next href="javascript:void log.push(1)">Next</a>
<p><a id=tab href="mailto:ada@example.org" target=_blank>Tab</a><p><a id=redirect href="` + redirect.URL + `">Redirect</a>`})))
	for _, link := range []string{"#mail", "#call", "#app"} {
		tapOn(t, b, link)
		tapOn(t, b, "#next")
	}
	wantValue(t, b, "log", "1,1,1")
	// These leave the page, as they do on a phone, and Back returns.
	for _, link := range []string{"#tab", "#redirect"} {
		tapOn(t, b, link)
		wantValue(t, b, "window.log", "undefined")
		must(t, b.Press(t.Context(), "back"))
		wantPath(t, b, "/")
	}
	tapOn(t, b, "#next")
	wantValue(t, b, "log", "1")
	if what, err := os.ReadFile(started); err == nil {
		t.Errorf("a program was started for %s", what)
	}
}
