package browser

import (
	"errors"
	"fmt"
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"

	"mobagent/executor"
)

func wantPath(t *testing.T, b *Browser, want string) {
	t.Helper()
	eventually(t, func() string {
		_, path, err := b.Foreground(t.Context())
		must(t, err)
		if path != want {
			return "the page is " + path + ", want " + want
		}
		return ""
	})
}

func TestLinksAndBack(t *testing.T) {
	b := startOwn(t, Options{})
	must(t, b.Open(t.Context(), serve(t, map[string]string{
		"/":     `<body style="background:blue"><a href=/next>Next</a>`,
		"/next": `<body style="background:red">`,
	})))
	for range 3 {
		tapOn(t, b, "a")
		if got := shade(capture(t, b), 300, 300); got != "1 0 0" {
			t.Errorf("the frame after a link has colour %s", got)
		}
		wantPath(t, b, "/next")
		must(t, b.Press(t.Context(), "back"))
		if got := shade(capture(t, b), 300, 300); got != "0 0 1" {
			t.Errorf("the frame after Back has colour %s", got)
		}
	}
	must(t, b.Press(t.Context(), "back"))
	wantPath(t, b, "/")
}

func TestNoTouchOnAPageThatWasNeverSeen(t *testing.T) {
	asked, answer := make(chan struct{}), make(chan struct{})
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			close(asked)
			<-answer
			fmt.Fprint(w, pageStart+logging("touchstart", "e.type"))
		}
	}))
	defer slow.Close()
	b := show(t, `<a href="`+slow.URL+`">Slow</a>`)
	tapOn(t, b, "a")
	<-asked
	time.AfterFunc(3*time.Second, func() { close(answer) })
	wantError(t, b.Tap(t.Context(), image.Pt(100, 100), 0), "another page")
	wantValue(t, b, "log", "")
}

func TestOpenAPath(t *testing.T) {
	b := show(t, "")
	path := filepath.Join(t.TempDir(), "my game #1.html")
	must(t, os.WriteFile(path, []byte("<title>Local</title>"), 0o600))
	must(t, b.Open(t.Context(), path))
	wantValue(t, b, "document.title", "Local")
	wantUnavailable(t, b.Open(t.Context(), "file:///no/such/page.html"), "no such file")
}

func TestUnreachablePages(t *testing.T) {
	b := startOwn(t, Options{})
	closed := httptest.NewServer(nil)
	closed.Close()
	err := b.Open(t.Context(), strings.Replace(closed.URL, "//", "//ada:hunter2@", 1))
	wantUnavailable(t, err, "nothing is listening")
	if strings.Contains(err.Error(), "hunter2") {
		t.Errorf("the error shows the password: %v", err)
	}

	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer silent.Close()
	defer silent.CloseClientConnections()
	b.patience = time.Second
	wantUnavailable(t, b.Open(t.Context(), silent.URL), "no answer")
	b.patience = defaultPatience
	must(t, b.Open(t.Context(), serve(t, map[string]string{"/": "<p>Fine"})))
	middle(t, b, "p")
}

func TestNoTouchOnAPageThatCameAfterTheLook(t *testing.T) {
	b := show(t, `<p>First`)
	at := middle(t, b, "p")
	tab, _ := b.tabs.newest()
	first := tab.documents.Load()
	must(t, send(t.Context(), tab.session, page.Navigate, page.NavigateParams{URL: serve(t, map[string]string{"/": logging("touchstart", "e.type")})}))
	eventually(t, func() string { return map[bool]string{true: "the page stays"}[tab.documents.Load() == first] })
	if err := b.Tap(t.Context(), at, 0); !errors.Is(err, executor.ErrStaleFrame) {
		t.Errorf("got %v", err)
	}
	wantValue(t, b, "log", "")
}
