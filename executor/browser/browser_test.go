package browser

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"mobagent/executor"
	"mobagent/screen"
)

// childSetting makes the test binary start a browser and wait to be killed.
const childSetting = "BROWSER_TEST_CHILD"

var sharedBrowser = sync.OnceValues(func() (*Browser, error) { return Start(context.Background(), Options{}) })

func TestMain(m *testing.M) {
	if os.Getenv(childSetting) != "" {
		_, err := sharedBrowser()
		fmt.Println("started", err)
		_, _ = os.Stdin.Read(make([]byte, 1))
		return
	}
	code := m.Run()
	if b, err := sharedBrowser(); err == nil {
		b.Close()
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
func show(t testing.TB, page string) *Browser { return showSite(t, map[string]string{"/": page}) }

func showSite(t testing.TB, pages map[string]string) *Browser {
	t.Helper()
	b, err := sharedBrowser()
	must(t, err)
	must(t, b.Open(t.Context(), serve(t, pages)))
	return b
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

// shortTempDir stands in for the system's temporary folder. Chromium's socket needs a short path.
func shortTempDir(t *testing.T) string {
	folder, err := os.MkdirTemp("", "t")
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(folder) })
	t.Setenv("TMPDIR", folder)
	return folder
}

// leftovers names the files in folder and the processes that mention it.
func leftovers(folder string) string {
	left, _ := filepath.Glob(filepath.Join(folder, "*"))
	processes, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range processes {
		if line, _ := os.ReadFile(path); strings.Contains(string(line), folder) {
			left = append(left, string(line))
		}
	}
	return strings.Join(left, "\n")
}

func TestCloseLeavesNothing(t *testing.T) {
	folder := shortTempDir(t)
	b := startOwn(t, Options{})
	if leftovers(folder) == "" {
		t.Fatal("the running browser was not noticed")
	}
	must(t, b.Close())
	eventually(t, func() string { return leftovers(folder) })
	_, err := b.Capture(t.Context())
	wantUnavailable(t, err, "exited")
}

func TestKilledProgramLeavesNothing(t *testing.T) {
	folder := shortTempDir(t)
	child := exec.Command(os.Args[0])
	child.Env = append(os.Environ(), childSetting+"=1")
	_, err := child.StdinPipe()
	must(t, err)
	output, err := child.StdoutPipe()
	must(t, err)
	must(t, child.Start())
	line, _ := bufio.NewReader(output).ReadString('\n')
	must(t, child.Process.Kill())
	_ = child.Wait()
	if line != "started <nil>\n" {
		t.Fatal(line)
	}
	eventually(t, func() string { return leftovers(folder) })
}

func TestStartFailures(t *testing.T) {
	folder := shortTempDir(t)
	_, err := Start(t.Context(), Options{Path: "/no/such/browser"})
	wantUnavailable(t, err, PathSetting)
	_, err = Start(t.Context(), Options{Path: "false"})
	wantUnavailable(t, err, "did not start")

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err = Start(cancelled, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled start gave %v", err)
	}

	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	_, err = Start(t.Context(), Options{Headed: true})
	wantUnavailable(t, err, "--headed")
	eventually(t, func() string { return leftovers(folder) })
}

func TestOnlyThePageUsesTheNetwork(t *testing.T) {
	var mu sync.Mutex
	var hosts []string
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if r.Host != "page.test" {
			hosts = append(hosts, r.Host+r.URL.Path)
		}
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, pageStart+"<form><input name=email><input type=password></form>")
	}))
	defer proxy.Close()
	for _, name := range []string{"http_proxy", "https_proxy", "all_proxy"} {
		t.Setenv(name, proxy.URL)
	}
	b := startOwn(t, Options{})
	must(t, b.Open(t.Context(), "http://page.test/"))
	tapOn(t, b, "[name=email]")
	must(t, b.Type(t.Context(), "some wrds"))
	// Chromium starts its services within a few seconds.
	must(t, b.Evaluate(t.Context(), "new Promise(done => setTimeout(done, 3000, 0))", new(int)))
	b.Close()
	mu.Lock()
	defer mu.Unlock()
	if len(hosts) > 0 {
		t.Errorf("the browser asked for %v", hosts)
	}
}
