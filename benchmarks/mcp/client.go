package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type arguments = map[string]any

// A client keeps its first failure, and makes no call after it.
type client struct {
	session *mcp.ClientSession
	pid     int
	calls   int
	err     error
}

func (b bench) connect(ctx context.Context, flags ...string) (*client, error) {
	server := exec.CommandContext(ctx, b.program, append([]string{"mcp", "--dir", b.dir}, flags...)...)
	server.Stderr, server.Env = os.Stderr, append(os.Environ(), "PHRASE=walnut-orbit-4471")
	session, err := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		return nil, err
	}
	return &client{session: session, pid: server.Process.Pid}, nil
}

// call returns the answer's text.
func (c *client) call(ctx context.Context, tool string, given arguments) string {
	text, failed := c.try(ctx, tool, given)
	if failed && c.err == nil {
		c.err = fmt.Errorf("%s %v: %s", tool, given, text)
	}
	return text
}

// try is for a call that is meant to fail.
func (c *client) try(ctx context.Context, tool string, given arguments) (text string, failed bool) {
	if c.err != nil {
		return "", true
	}
	c.calls++
	result, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: given})
	if err != nil {
		return err.Error(), true
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

var sellButton = regexp.MustCompile(`(\[\d+\]) button "Sell"`)

// sellLast is the step that taps the last such button of an answer by its number.
func sellLast(answer string) arguments {
	number := "[0]"
	for _, found := range sellButton.FindAllStringSubmatch(answer, -1) {
		number = found[1]
	}
	return arguments{"step": "tap " + number}
}
