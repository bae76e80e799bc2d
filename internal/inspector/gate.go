package inspector

import (
	"crypto/subtle"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
)

// policy lets the page use its own files and nothing else, and lets no string become markup or script.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// A gate keeps out other users of this machine, and the other sites in the user's browser.
// The token is no cookie, since a browser sends those to every port of a host.
type gate struct {
	port          int
	token, ticket string
	ticketUsed    atomic.Bool
}

func (g *gate) address(key, value string) string {
	return fmt.Sprintf("http://127.0.0.1:%d/?%s=%s", g.port, key, value)
}

func (g *gate) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer",
			"Cross-Origin-Resource-Policy": "same-origin", "Cross-Origin-Opener-Policy": "same-origin", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		has := func(key, secret string) bool {
			return subtle.ConstantTimeCompare([]byte(r.URL.Query().Get(key)), []byte(secret)) == 1
		}
		switch origin := r.Header.Get("Origin"); {
		case r.Host != fmt.Sprint("127.0.0.1:", g.port) && r.Host != fmt.Sprint("localhost:", g.port):
			// Any other name may be a site's own, which it has pointed at this machine.
			http.Error(w, fmt.Sprintf("the inspector answers only at 127.0.0.1:%d and localhost:%[1]d", g.port), http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "the inspector answers only its own page", http.StatusForbidden)
		case has("token", g.token), strings.HasPrefix(r.URL.Path, "/page/"): // scripts and styles are the same for everyone
			next.ServeHTTP(w, r)
		case has("ticket", g.ticket) && !g.ticketUsed.Swap(true):
			http.Redirect(w, r, "/?token="+g.token, http.StatusSeeOther)
		default:
			http.Error(w, "open the whole address that `mobagent inspect` printed, with its token; each start makes a new one", http.StatusForbidden)
		}
	})
}
