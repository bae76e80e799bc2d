package models

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A hub serves one model on loopback.
type hub struct {
	*httptest.Server
	model    Model
	requests atomic.Int32
	fault    atomic.Pointer[func(http.ResponseWriter, *http.Request) bool] // true if it answered
}

// newHub also gives the test a cache of its own.
func newHub(t *testing.T) *hub {
	h := &hub{model: Model{
		Name: "test", Repo: "test_onnx", Revision: "pinned", Reads: true,
		Bytes: int64(len(outline())), SHA256: fmt.Sprintf("%x", sha256.Sum256(outline())),
	}}
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.requests.Add(1)
		switch fault := h.fault.Load(); {
		case fault != nil && (*fault)(w, r):
		case !strings.HasPrefix(r.URL.Path, "/PaddlePaddle/test_onnx/resolve/"):
			http.NotFound(w, r)
		case strings.HasSuffix(r.URL.Path, graphFile):
			_, _ = w.Write(outline())
		default:
			fmt.Fprint(w, testSettings)
		}
	}))
	t.Cleanup(h.Close)
	t.Setenv("HF_ENDPOINT", h.URL+"/")
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	return h
}

func (h *hub) asked() int { return int(h.requests.Load()) }

// answer replaces the hub's answer for paths that contain part.
func (h *hub) answer(part string, handler http.HandlerFunc) {
	fault := func(w http.ResponseWriter, r *http.Request) bool {
		matches := strings.Contains(r.URL.Path, part)
		if matches {
			handler(w, r)
		}
		return matches
	}
	h.fault.Store(&fault)
}

func wantUnavailable(t *testing.T, err error, words string) {
	t.Helper()
	if !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want ErrUnavailable with %q", err, words)
	}
}

func TestStoresThatStartTogetherDownloadOnce(t *testing.T) {
	hub := newHub(t)
	var group sync.WaitGroup
	var progress [4]strings.Builder
	for i := range progress {
		group.Go(func() {
			files, err := NewStore("", &progress[i]).Load(t.Context(), hub.model)
			if err != nil || !slices.Equal(files.Dictionary, []string{"a", "#"}) {
				t.Errorf("got %v, %v", files, err)
			}
		})
	}
	group.Wait()
	said := progress[0].String() + progress[1].String() + progress[2].String() + progress[3].String()
	if hub.asked() != 2 || said != "downloading test_onnx (0.0 MB)\n" {
		t.Errorf("%d requests, and progress %q", hub.asked(), said)
	}
}

func TestAMirrorWithOnlyMainFillsAChosenFolder(t *testing.T) {
	hub, dir := newHub(t), filepath.Join(t.TempDir(), "new")
	hub.answer("/pinned/", http.NotFound)
	if err := NewStore(dir, nil).Pull(t.Context(), hub.model); err != nil {
		t.Fatal(err)
	}
	if files, _ := filepath.Glob(filepath.Join(dir, "test_onnx", "*")); len(files) != 2 {
		t.Errorf("the folder holds %q", files)
	}
}

func TestABadDownloadLeavesNothingAndIsNotRepeated(t *testing.T) {
	for _, c := range []struct {
		want, path string
		handler    http.HandlerFunc
	}{
		{"SHA-256", graphFile, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Log in</html>") }},
		{"403 Forbidden", graphFile, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }},
		{"character_dict", settingsFile, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "a: b") }},
		{"unexpected EOF", graphFile, func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "5") }},
	} {
		hub := newHub(t)
		hub.answer(c.path, c.handler)
		store := NewStore("", nil)
		wantUnavailable(t, store.Ensure(t.Context(), hub.model), c.want)
		asked := hub.asked()
		wantUnavailable(t, NewStore("", nil).Ensure(t.Context(), hub.model), c.want)
		if _, err := os.Stat(filepath.Join(store.Dir, hub.model.Repo)); err == nil || hub.asked() != asked {
			t.Errorf("%s: a folder was left, or the hub was asked again", c.want)
		}
		hub.fault.Store(nil)
		if err := store.Pull(t.Context(), hub.model); err != nil {
			t.Errorf("%s: pulling did not ask again: %v", c.want, err)
		}
	}
}

func TestASilentHubIsLeftAloneForAnHour(t *testing.T) {
	for _, sendsHeader := range []bool{false, true} {
		hub := newHub(t)
		hub.answer("/", func(w http.ResponseWriter, r *http.Request) {
			if sendsHeader {
				w.(http.Flusher).Flush()
			}
			<-r.Context().Done()
		})
		store := NewStore("", nil)
		store.patience = 50 * time.Millisecond
		wantUnavailable(t, store.Ensure(t.Context(), hub.model), "silent for 50ms")
		wantUnavailable(t, NewStore("", nil).Ensure(t.Context(), TinyReader), "within the last hour")

		hub.answer("no path", nil)
		then := time.Now().Add(-retryAfter - time.Minute)
		if err := errors.Join(os.Chtimes(store.failureNotes(hub.model)[0], then, then), NewStore("", nil).Ensure(t.Context(), hub.model)); err != nil {
			t.Error(err)
		}
	}
}

func TestAnInterruptedDownloadIsNotHeldAgainstTheHub(t *testing.T) {
	hub := newHub(t)
	ctx, cancel := context.WithCancel(t.Context())
	hub.answer("/", func(http.ResponseWriter, *http.Request) { cancel() })
	if err := NewStore("", nil).Ensure(ctx, hub.model); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	hub.fault.Store(nil)
	if err := NewStore("", nil).Ensure(t.Context(), hub.model); err != nil {
		t.Error(err)
	}
}

func TestAMirrorsPasswordStaysOutOfErrors(t *testing.T) {
	hub := newHub(t)
	hub.answer("/", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	t.Setenv("HF_ENDPOINT", strings.Replace(hub.URL, "//", "//me:hunter2@", 1))
	err := NewStore("", nil).Ensure(t.Context(), hub.model)
	if wantUnavailable(t, err, "did not answer"); strings.Contains(fmt.Sprint(err), "me:") {
		t.Errorf("got %v", err)
	}
}
