package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mobagent/internal/testphone"
)

func TestInspectPrintsItsAddressAndServesTheFlowUntilInterrupted(t *testing.T) {
	testphone.Start(t, testphone.Profile{}).Setenv(t)
	path := filepath.Join(t.TempDir(), "notes.flow")
	if err := os.WriteFile(path, []byte("launch Notes\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, stdout := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		defer stdout.Close()
		exited <- execute(ctx, []string{"mobagent", "inspect", path, "--no-open"}, stdout, t.Output())
	}()
	address, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil || !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("it printed %q: %v", address, err)
	}
	reply, err := http.Get(strings.Replace(strings.TrimSpace(address), "/?", "/api/events?", 1))
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	if event, _ := bufio.NewReader(reply.Body).ReadString('}'); !strings.Contains(event, `"text":"launch Notes\n"`) {
		t.Errorf("the first event is %q", event)
	}
	if interrupt(); <-exited != exitDone {
		t.Error("Ctrl-C is the way to end it, and no failure")
	}
}

func TestInspectRefusesWhatItCannotEditBeforeOpeningADevice(t *testing.T) {
	testphone.StartServer(t).Setenv(t)
	for _, args := range [][]string{{"a.flow", "b.flow"}, {"page.html"}, {"nowhere/a.flow"}} {
		if code := execute(t.Context(), append([]string{"mobagent", "inspect"}, args...), io.Discard, t.Output()); code != exitUsage {
			t.Errorf("%v: exit code %d", args, code)
		}
	}
}
