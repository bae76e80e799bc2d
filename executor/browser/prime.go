package browser

import (
	"context"
	"encoding/json"
	"sync/atomic"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// A command is a protocol message to a tab.
type command struct {
	ID     int64  `json:"id"`
	Method string `json:"method"`
	Params any    `json:"params,omitempty"`
}

// A relay is a session whose commands travel inside the browser's own, and are not waited for.
type relay struct {
	browser cdp.Session
	id      target.SessionID
	sent    atomic.Int64
}

func (r *relay) Call(ctx context.Context, method string, params, _ any) error {
	message, err := json.Marshal(command{ID: r.sent.Add(1), Method: method, Params: params})
	if err != nil {
		return err
	}
	return r.browser.Call(ctx, "Target.sendMessageToTarget", map[string]any{"sessionId": r.id, "message": string(message)}, nil)
}

// prime gives a new tab its settings and a listener for dialogs before its first script runs. chromedp cannot:
// it waits for replies as it attaches, and a tab that a link opened gives none while it is held.
// Relays are deprecated in the protocol, so the caller must do without if this fails.
func (b *Browser) prime(t *tab, settings []command) error {
	reply, err := cdp.Call(t.alive, b.session, target.AttachToTarget, target.AttachToTargetParams{TargetID: t.id, Flatten: new(false)})
	if err != nil {
		return err
	}
	session := &relay{browser: b.session, id: reply.SessionID}
	listener := b.dialogListener(t, session)
	err = chromedp.ListenBrowser(t.alive, func(event any) {
		if relayed, ok := event.(*target.EventReceivedMessageFromTarget); ok && relayed.SessionID == session.id {
			var message cdproto.Message
			if json.Unmarshal([]byte(relayed.Message), &message) == nil && message.Method != "" {
				inner, _ := cdproto.UnmarshalMessage(&message) // an unknown event is no dialog
				listener(inner)
			}
		}
	})
	for _, c := range settings {
		if err == nil {
			err = session.Call(t.alive, c.Method, c.Params, nil)
		}
	}
	return err
}
