package inspector

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
)

// A topic is the name of an event. Each event holds its topic's whole state, so a slow page skips to the latest.
type topic string

const (
	statusTopic topic = "status"
	flowTopic   topic = "flow"
	screenTopic topic = "screen"
)

// A hub pushes events to the open pages, and knows whether there are any.
type hub struct {
	mu     sync.Mutex
	latest map[topic]*[]byte
	pages  int
	// news is closed and replaced whenever latest or pages changes.
	news chan struct{}
	// deserted is called when the last page goes.
	deserted context.CancelFunc
}

func newHub() *hub {
	return &hub{latest: map[topic]*[]byte{}, news: make(chan struct{}), deserted: func() {}}
}

func (h *hub) update(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
	close(h.news)
	h.news = make(chan struct{})
}

func (h *hub) publish(name topic, state any) {
	data, _ := json.Marshal(state) // events hold only text and numbers
	h.update(func() {
		if name != screenTopic || h.pages > 0 {
			h.latest[name] = &data
		}
	})
}

// audience waits until a page is open, and returns a context that ends when none is.
func (h *hub) audience(ctx context.Context) (context.Context, error) {
	for ctx.Err() == nil {
		h.mu.Lock()
		if h.pages > 0 {
			defer h.mu.Unlock()
			ctx, h.deserted = context.WithCancel(ctx)
			return ctx, nil
		}
		news := h.news
		h.mu.Unlock()
		select {
		case <-news:
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}

// ServeHTTP sends server-sent events until the page goes.
func (h *hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.update(func() { h.pages++ })
	defer h.update(func() {
		if h.pages--; h.pages == 0 {
			h.deserted()
			delete(h.latest, screenTopic) // the next page must not be shown the screen of long ago
		}
	})
	w.Header().Set("Content-Type", "text/event-stream")
	sent := map[topic]*[]byte{}
	for {
		var events []byte
		h.mu.Lock()
		// The flow comes first, so that a page has a step's line by the time that the status lets the user edit again.
		for _, name := range []topic{flowTopic, statusTopic, screenTopic} {
			if data := h.latest[name]; data != nil && data != sent[name] {
				events, sent[name] = fmt.Appendf(events, "event: %s\ndata: %s\n\n", name, *data), data
			}
		}
		news := h.news
		h.mu.Unlock()
		if _, err := w.Write(events); err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-news:
		case <-r.Context().Done():
			return
		}
	}
}
