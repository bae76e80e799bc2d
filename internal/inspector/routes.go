package inspector

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"net/http"

	"mobagent/agent"
)

// maxRequest holds the largest flow, however much of it JSON has to escape.
const maxRequest = 8 * maxFlowBytes

//go:embed page
var page embed.FS

// A conflict is a refusal because something was changed elsewhere. The page then offers a way out.
type conflict struct{ error }

// nothing is the body of a request or a reply that needs none.
type nothing struct{}

func (in *Inspector) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, page, "page/index.html") })
	mux.Handle("GET /page/{file}", http.FileServerFS(page))
	mux.Handle("GET /api/events", in.hub)
	mux.HandleFunc("GET /api/pictures/{id}", in.views.servePicture)
	for name, handler := range map[string]http.Handler{
		"hold": call(in, in.views.hold), "describe": call(in, in.describe), "cut": call(in, in.cut),
		"touch": call(in, in.touch), "sprite": call(in, in.useSprite), "stroke": call(in, in.stroke),
		"start": call(in, in.start), "step": call(in, in.step), "run": call(in, in.run), "stop": call(in, in.status.stop),
		"edit": call(in, in.draft.edit), "save": call(in, in.draft.save), "load": call(in, in.draft.load), "refresh": call(in, in.draft.refresh),
	} {
		mux.Handle("POST /api/"+name, handler)
	}
	return mux
}

// call serves a function as JSON in and JSON out. Its error is the reply's plain text.
func call[Request, Reply any](in *Inspector, serve func(context.Context, Request) (Reply, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest)).Decode(&request); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		reply, err := serve(r.Context(), request)
		if err != nil {
			code := http.StatusUnprocessableEntity
			if _, is := errors.AsType[conflict](err); is {
				code = http.StatusConflict
			}
			http.Error(w, agent.Redact(err.Error(), in.options.Agent.Secrets), code)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(reply) // the page has gone
	})
}
