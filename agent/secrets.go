package agent

import (
	"context"

	"mobagent/agent/internal/secret"
	"mobagent/screen"
)

// Redact replaces the secrets' values in a text that comes from elsewhere, such as a device's log.
func Redact(text string, named map[string]string) string { return secret.New(named).RedactExact(text) }

// withoutSecrets returns the frame with secrets painted out, or nil when there is no telling where they are.
func (a *Agent) withoutSecrets(ctx context.Context, frame *screen.Frame) *screen.Frame {
	return a.secrets.PaintOut(frame, func(lang string) (*screen.Map, error) {
		if a.view != nil && a.view.frame.Pixels == frame.Pixels {
			return a.view.elements, nil
		}
		seen, err := a.sight.look(ctx, frame, nil, need{lang: lang})
		if err != nil {
			return nil, err
		}
		return seen.elements, nil
	})
}
