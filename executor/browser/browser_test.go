package browser

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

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
