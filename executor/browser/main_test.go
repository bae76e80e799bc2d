package browser

import (
	"context"
	"errors"
	"fmt"
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"mobagent/executor"
	"mobagent/screen"
)

// childSetting makes the test binary start a browser and wait to be killed.
const childSetting = "BROWSER_TEST_CHILD"

// shared is the browser of the tests that leave it as they found it.
var shared *Browser

func TestMain(m *testing.M) {
	if os.Getenv(childSetting) != "" {
		_, err := Start(context.Background(), Options{})
		fmt.Println("started", err)
		_, _ = os.Stdin.Read(make([]byte, 1))
		return
	}
	code := m.Run()
	if shared != nil {
		shared.Close()
	}
	if err := goleak.Find(); code == 0 && err != nil {
		fmt.Println(err)
		code = 1
	}
	os.Exit(code)
}

const pageStart = `<!doctype html><meta charset=utf-8><meta name=viewport content="width=device-width,initial-scale=1">
<style>body{margin:0;font:16px sans-serif}</style><script>var log=[]</script>`

// serve serves pages by path, each with pageStart unless it has a doctype.
func serve(t testing.TB, pages map[string]string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, ok := pages[r.URL.Path]
		if !ok {
			w.WriteHeader(http.StatusNotFound)
			return
		}
		if !strings.HasPrefix(page, "<!doctype") {
			page = pageStart + page
		}
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, page)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// show opens a page in the browser that the tests share.
func show(t testing.TB, page string) *Browser {
	t.Helper()
	if shared == nil {
		var err error
		shared, err = Start(t.Context(), Options{})
		must(t, err)
	}
	must(t, shared.Open(t.Context(), serve(t, map[string]string{"/": page})))
	return shared
}

func startOwn(t testing.TB, options Options) *Browser {
	t.Helper()
	b, err := Start(t.Context(), options)
	must(t, err)
	t.Cleanup(func() { b.Close() })
	return b
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want one with %q", err, words)
	}
}

func wantUnavailable(t testing.TB, err error, words string) {
	t.Helper()
	wantError(t, err, words)
	if !errors.Is(err, executor.ErrUnavailable) {
		t.Errorf("%v does not wrap ErrUnavailable", err)
	}
}

// eventually retries check until it returns "", and fails with its last complaint.
func eventually(t testing.TB, check func() string) {
	t.Helper()
	deadline := time.Now().Add(20 * time.Second)
	for complaint := check(); complaint != ""; complaint = check() {
		if time.Now().After(deadline) {
			t.Fatal(complaint)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// wantValue waits until an expression of the page gives want, as text.
func wantValue(t testing.TB, b *Browser, expression, want string) {
	t.Helper()
	eventually(t, func() string {
		var got string
		must(t, b.Evaluate(t.Context(), "String("+expression+")", &got))
		if got != want {
			return fmt.Sprintf("%s is %q, want %q", expression, got, want)
		}
		return ""
	})
}

// middle is where a tap on the one element that matches goes.
func middle(t testing.TB, b *Browser, selector string) image.Point {
	t.Helper()
	matches, err := b.SelectCSS(t.Context(), selector)
	must(t, err)
	if len(matches) != 1 {
		t.Fatalf("%s matches %d elements", selector, len(matches))
	}
	return screen.Center(matches[0].Bounds)
}

func tapOn(t testing.TB, b *Browser, selector string) {
	t.Helper()
	must(t, b.Tap(t.Context(), middle(t, b, selector), 0))
}
