//go:build linux

package main

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/prometheus/procfs"

	"mobagent/internal/testphone"
)

// A browser's processes are known by the profile that their command lines name.
func processesNaming(t *testing.T, folder string) []procfs.Proc {
	all, err := procfs.AllProcs()
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(all, func(p procfs.Proc) bool {
		words, _ := p.CmdLine()
		return !strings.Contains(strings.Join(words, " "), "--user-data-dir="+folder)
	})
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never:", what)
		}
	}
}

func TestMCPLeavesNoBrowserBehindAndOutlivesOne(t *testing.T) {
	for _, ending := range []string{"input closed", "signal"} {
		temp, err := os.MkdirTemp("", "m") // Chromium's socket needs a short path
		if err != nil {
			t.Fatal(err)
		}
		defer os.RemoveAll(temp)
		server := exec.CommandContext(t.Context(), "mobagent", "mcp", "--url", "testdata/pages/shop.html", "--dir", t.TempDir())
		server.Env = append(os.Environ(), "TMPDIR="+temp)
		input, _ := server.StdinPipe()
		output, _ := server.StdoutPipe()
		if err := server.Start(); err != nil {
			t.Fatal(err)
		}
		waiting := make(chan struct{}, 10)
		// The SDK's client ends the session at the first byte of output that is not protocol.
		session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
			ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) { waiting <- struct{}{} },
		}).Connect(t.Context(), &mcp.IOTransport{Reader: output, Writer: input}, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer session.Close()
		call := func(tool string, arguments map[string]any) string {
			result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
			if err != nil {
				t.Fatal(err)
			}
			return result.Content[0].(*mcp.TextContent).Text
		}
		if ending == "signal" {
			call("act", map[string]any{"step": "wait 7ms"})
			for _, process := range processesNaming(t, temp) {
				_ = syscall.Kill(process.PID, syscall.SIGKILL)
			}
			eventually(t, "a new browser", func() bool { return strings.Contains(call("look", nil), "started afresh") })
			if saved := call("save_flow", nil); !strings.Contains(saved, "wait 7ms\nopen ") {
				t.Error("the flow is now", saved)
			}
		}
		long := &mcp.CallToolParams{Name: "act", Arguments: map[string]any{"step": "wait 1ms\nwait 1h"}}
		long.SetProgressToken(1)
		go func() { _, _ = session.CallTool(t.Context(), long) }()
		if <-waiting; len(processesNaming(t, temp)) == 0 {
			t.Fatal("no browser runs")
		}
		if ending == "signal" {
			_ = server.Process.Signal(syscall.SIGTERM)
		} else {
			input.Close()
		}
		if err := server.Wait(); err != nil {
			t.Error(ending, err)
		}
		eventually(t, "the browser's end", func() bool { return len(processesNaming(t, temp)) == 0 })
		if left, _ := filepath.Glob(filepath.Join(temp, "mobagent-*")); len(left) > 0 {
			t.Error(ending, "left", left)
		}
	}
}

func TestMCPServesTheInspectorsCommandLine(t *testing.T) {
	inspector := os.Getenv("MCP_INSPECTOR")
	if _, err := os.Stat(inspector); err != nil {
		t.Fatal("the MCP Inspector is missing; run `make test`")
	}
	phone, dir := testphone.Start(t, testphone.Profile{}), t.TempDir()
	ask := func(args ...string) (answer struct {
		Tools   []struct{ Name string }
		Content []struct{ Text, MimeType string }
		IsError bool
	}) {
		command := exec.CommandContext(t.Context(), inspector, append([]string{"--cli", "mobagent", "mcp", "--dir", dir}, args...)...)
		command.Env, command.Stderr = append(os.Environ(), phone.Env()...), os.Stderr
		output, err := command.Output()
		if err != nil || json.Unmarshal(output, &answer) != nil || answer.IsError {
			t.Fatalf("%v: %.2000s", err, output)
		}
		return answer
	}
	if tools := ask("--method", "tools/list").Tools; len(tools) != 6 {
		t.Error(tools)
	}
	content := ask("--method", "tools/call", "--tool-name", "act", "--tool-arg", `step=tap "Notes"`, "--tool-arg", "screenshot=true").Content
	if len(content) != 2 || !strings.Contains(content[0].Text, `button "Save"`) || content[1].MimeType != "image/jpeg" || phone.State().App != testphone.Notes {
		t.Error(content)
	}
}
