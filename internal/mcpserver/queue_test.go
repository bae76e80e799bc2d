package mcpserver

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mobagent/executor/android"
	"mobagent/internal/testphone"
	"mobagent/perception"
)

func TestCallsSentTogetherRunInOrder(t *testing.T) {
	const calls = 30
	phone := testphone.Start(t, testphone.Profile{})
	options := Options{
		Engine: func(context.Context) (*perception.Engine, error) { return engine() },
		Phone:  func(string, io.Writer) android.Options { return android.Options{Server: phone.Address} },
	}
	options.Agent.VisionOnly = true
	sent := `{"jsonrpc":"2.0","id":"hello","method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test"}}}` + "\n"
	for i := range calls {
		// Each passes only straight after the one before it.
		steps := fmt.Sprintf(`set? n = 0\nexpect ${n} == %d\nset n = ${n} + 1`, i)
		sent += fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"act","arguments":{"step":"%s"}}}`+"\n", i, steps)
	}
	input, send := io.Pipe()
	answers, output := io.Pipe()
	served := make(chan error)
	go func() { served <- Serve(t.Context(), &mcp.IOTransport{Reader: input, Writer: output}, options) }()
	go func() { _, _ = io.WriteString(send, sent) }()
	lines := bufio.NewScanner(answers)
	for range calls + 1 {
		if !lines.Scan() || strings.Contains(strings.ToLower(lines.Text()), "error") {
			t.Error("the answer is", lines.Text())
		}
	}
	send.Close()
	if err := <-served; err != nil {
		t.Error(err)
	}
}
