package inspector

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"mobagent/executor"
	"mobagent/executor/android"
	"mobagent/executor/browser"
	"mobagent/internal/live"
	"mobagent/internal/testphone"
	"mobagent/perception"
	"mobagent/screen"
)

// patience is only ever spent by a test that fails.
const patience = 2 * time.Minute

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var sharedEngine = sync.OnceValues(func() (*perception.Engine, error) {
	return perception.New(context.Background(), perception.Options{ModelDir: os.Getenv("MOBAGENT_MODELS")})
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

func openPhone(t *testing.T, profile testphone.Profile) (*testphone.Phone, executor.Device) {
	t.Helper()
	phone := testphone.Start(t, profile)
	device := must(android.Open(t.Context(), android.Options{Server: phone.Address}))
	t.Cleanup(func() { _ = device.Close() })
	return phone, device
}

func openBrowser(t *testing.T, url string) *browser.Browser {
	t.Helper()
	device, err := browser.Start(t.Context(), browser.Options{Viewport: browser.Viewport{Width: 360, Height: 640, Scale: 1.5}})
	if err != nil {
		t.Fatalf("%v; `make test` installs it", err)
	}
	t.Cleanup(func() { _ = device.Close() })
	if err := device.Open(t.Context(), url); err != nil {
		t.Fatal(err)
	}
	return device
}

// A desk is an inspector on a flow in a folder of its own, and a client that does what the page does.
type desk struct {
	*Inspector
	t      *testing.T
	folder string
	close  func() (string, error)

	mu     sync.Mutex
	screen screenEvent
	flow   flowEvent
	state  statusEvent
}

func newDesk(t *testing.T, device executor.Device, options Options) *desk {
	t.Helper()
	engine, err := sharedEngine()
	if err != nil {
		t.Fatalf("%v; run `make test`", err)
	}
	options.Agent.Looker = engine.Watch()
	d := &desk{t: t, folder: t.TempDir()}
	d.Inspector = must(Start(t.Context(), device, must(Open(filepath.Join(d.folder, "first.flow"))), options))
	d.close = sync.OnceValues(d.Close)
	t.Cleanup(func() {
		if _, err := d.close(); err != nil {
			t.Error(err)
		}
		http.DefaultClient.CloseIdleConnections()
	})
	return d
}

func (d *desk) address(path string) string { return strings.Replace(d.URL(), "/?", "/"+path+"?", 1) }

// listen follows the events until the function that it returns is called.
func (d *desk) listen() (hangUp func()) {
	ctx, cancel := context.WithCancel(d.t.Context())
	reply, err := http.DefaultClient.Do(must(http.NewRequestWithContext(ctx, http.MethodGet, d.address("api/events"), nil)))
	if err != nil {
		d.t.Fatal(err)
	}
	var reading sync.WaitGroup
	reading.Go(func() {
		lines, name := bufio.NewScanner(reply.Body), ""
		for lines.Buffer(nil, maxRequest); lines.Scan(); {
			if data, is := strings.CutPrefix(lines.Text(), "data: "); is {
				d.receive(topic(name), []byte(data))
			}
			name = strings.TrimPrefix(lines.Text(), "event: ")
		}
	})
	return func() {
		cancel()
		reading.Wait()
		_ = reply.Body.Close()
	}
}

func (d *desk) receive(name topic, data []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch name {
	case screenTopic:
		d.screen = decoded[screenEvent](data)
	case flowTopic:
		d.flow = decoded[flowEvent](data)
	case statusTopic:
		d.state = decoded[statusEvent](data)
	}
}

func decoded[T any](data []byte) T {
	value := new(T)
	return *must(value, json.Unmarshal(data, value))
}

// until waits for the events so far to meet a condition.
func (d *desk) until(what string, holds func() bool) {
	d.t.Helper()
	eventually(d.t, what, func() bool {
		d.mu.Lock()
		defer d.mu.Unlock()
		return holds()
	})
}

// clickOn waits for a label to show, with the tree if one is asked for, and returns what the page would send for a click on it.
func (d *desk) clickOn(label string) (click map[string]any) {
	d.t.Helper()
	d.until(label+" on the screen", func() bool {
		elements := d.screen.Maps[live.Fused]
		i := slices.IndexFunc(elements, func(e screen.Element) bool { return e.Label == label })
		if i < 0 || d.screen.Tree == treePending {
			return false
		}
		at := screen.Center(elements[i].Bounds)
		click = map[string]any{
			"view": d.screen.ID, "earlier": d.screen.ID, "sight": live.Fused, "element": i + 1, "x": at.X, "y": at.Y, "verb": "tap", "record": true,
		}
		return true
	})
	d.post("hold", click)
	return click
}

func (d *desk) post(path string, body any) (code int, reply string) {
	d.t.Helper()
	request := must(http.NewRequestWithContext(d.t.Context(), http.MethodPost, d.address("api/"+path), bytes.NewReader(must(json.Marshal(body)))))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	return response.StatusCode, strings.TrimSpace(string(must(io.ReadAll(response.Body))))
}

func (d *desk) said() (said outcome) {
	d.status.update(func(e *statusEvent) { said = e.Outcome })
	return said
}

// do posts steps, and fails the test unless they end as wanted.
func (d *desk) do(path string, body any, passes bool) {
	d.t.Helper()
	if code, reply := d.post(path, body); (reply == `{"passed":true}`) != passes {
		d.t.Fatalf("%s %v: %d %s; the page says %+v", path, body, code, reply, d.said())
	}
}

func (d *desk) text() string {
	d.draft.mu.Lock()
	defer d.draft.mu.Unlock()
	return d.draft.text
}

func (d *desk) write(text string) {
	d.t.Helper()
	if err := d.draft.update(func() error { return d.draft.setText(text) }); err != nil {
		d.t.Fatal(err)
	}
}

func TestClosingStopsARunAndKeepsUnsavedEdits(t *testing.T) {
	d := newDesk(t, &stillDevice{}, Options{})
	d.write("wait 10m\n")
	var running sync.WaitGroup
	running.Go(func() { d.post("run", nothing{}) })
	eventually(t, "the run to begin", func() bool { return d.said().Tone == working })
	rescued, err := d.close()
	running.Wait()
	if err != nil || rescued != filepath.Join(d.folder, "first.flow.unsaved") || string(must(os.ReadFile(rescued))) != "wait 10m\n" {
		t.Errorf("Close returned %q, %v", rescued, err)
	}
}
