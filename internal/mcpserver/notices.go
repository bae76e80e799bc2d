package mcpserver

import (
	"fmt"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mobagent/agent"
)

const (
	// keptNotices bounds what a page that opens dialogs without end adds to an answer.
	keptNotices = 5
	// longestNotice is in runes.
	longestNotice = 400
)

// notices holds what no frame shows, such as a page's alert, until the next answer.
type notices struct {
	mu      sync.Mutex
	lines   []string
	secrets map[string]string
}

func (n *notices) Write(text []byte) (int, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(n.lines) < keptNotices {
		// Half a secret would no longer be recognised, so they go before it is cut.
		line := agent.Redact(strings.TrimSpace(string(text)), n.secrets)
		line = strings.Replace(line, "--accept-dialogs answers OK", "the step `on-dialog accept` beforehand answers OK", 1)
		n.lines = append(n.lines, fmt.Sprintf("Note: %.*s", longestNotice, line))
	}
	return len(text), nil
}

func (n *notices) take() (lines []string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	lines, n.lines = n.lines, nil
	return lines
}

// observe passes on an agent's notices, and reports each step to a client that asked for progress.
func (s *server) observe(event agent.Event) {
	switch event := event.(type) {
	case agent.Notice:
		_, _ = s.notices.Write([]byte(event)) // it takes everything
	case agent.StepEnded:
		if c := s.call; c != nil && c.request.Params.GetProgressToken() != nil {
			c.progress++
			c.report(&mcp.ProgressNotificationParams{ProgressToken: c.request.Params.GetProgressToken(), Progress: float64(c.progress), Message: event.Step})
		}
	}
}
