package inspector

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestOnlyThePageWithItsTokenGetsIn(t *testing.T) {
	d := newDesk(t, &stillDevice{}, Options{})
	own, token := fmt.Sprint("127.0.0.1:", d.gate.port), "?token="+d.gate.token
	ticket := "/?ticket=" + d.gate.ticket
	for _, c := range []struct {
		name, method, path, host, origin string
		want                             int
	}{
		{"the page", "GET", "/" + token, own, "", 200},
		{"as localhost", "GET", "/" + token, fmt.Sprint("localhost:", d.gate.port), "", 200},
		{"its own request", "POST", "/api/stop" + token, own, "http://" + own, 200},
		{"a script", "GET", "/page/main.js", own, "", 200},
		{"no token", "GET", "/", own, "", 403},
		{"an empty token", "GET", "/?token=", own, "", 403},
		{"part of the token", "GET", "/" + token[:len(token)-1], own, "", 403},
		{"events without it", "GET", "/api/events", own, "", 403},
		{"a picture without it", "GET", "/api/pictures/1", own, "", 403},
		{"a step without it", "POST", "/api/step", own, "", 403},
		{"by way of the scripts", "POST", "/page/%2e%2e/api/stop", own, "", 404},
		{"a name that was pointed here", "GET", "/" + token, fmt.Sprint("site.example:", d.gate.port), "", 403},
		{"a script by that name", "GET", "/page/main.js", "site.example", "", 403},
		{"another site", "POST", "/api/stop" + token, own, "https://site.example", 403},
		{"another port", "POST", "/api/stop" + token, own, "http://127.0.0.1:1", 403},
		{"a sandboxed frame", "POST", "/api/stop" + token, own, "null", 403},
		{"a link to a step", "GET", "/api/step" + token, own, "", 405},
		{"the ticket", "GET", ticket, own, "", 303},
		{"the ticket again", "GET", ticket, own, "", 403},
	} {
		request := must(http.NewRequestWithContext(t.Context(), c.method, "http://"+own+c.path, strings.NewReader("{}")))
		if request.Host = c.host; c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		reply, err := http.DefaultTransport.RoundTrip(request)
		if err != nil {
			t.Fatal(err)
		}
		_ = reply.Body.Close()
		if reply.StatusCode != c.want || !strings.HasPrefix(reply.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: %s, want %d; headers %v", c.name, reply.Status, c.want, reply.Header)
		}
	}
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	d := newDesk(t, &stillDevice{}, Options{})
	defer d.listen()()
	d.until("a screen", func() bool { return d.screen.ID > 0 })
	type body = map[string]any
	for _, c := range []struct {
		path string
		body any
		want string
	}{
		{"touch", body{"view": 99}, "too old"},
		{"touch", body{"view": 1, "x": 96}, "off the 96×160 screen"},
		{"touch", body{"view": 1, "element": 7}, "no element 7"},
		{"touch", body{"view": 1, "verb": "install"}, `cannot "install"`},
		{"touch", body{"view": 1, "verb": "expect"}, "nothing there has a name"},
		{"touch", body{"view": 1, "verb": "read", "text": "n"}, "no text to read"},
		{"touch", body{"view": "one"}, "unmarshal"},
		{"stroke", body{"view": 1, "verb": "swipe", "path": []int{0, 0, -1, 0}}, "off the"},
		{"cut", body{"view": 1, "name": "a", "box": []int{0, 0, 50, 500}}, "no part of"},
		{"cut", body{"view": 1, "name": "a", "box": []int{0, 0, 50, 50}}, "plain"},
		{"cut", body{"view": 1, "name": "../a", "box": []int{0, 0, 50, 50}}, "no plain name"},
		{"step", body{"step": `tapp "x"`}, "tap"},
		{"start", body{"verb": "launch", "text": " "}, "name an app"},
		{"run", body{}, "no step to run"},
		{"run", body{"from": 3, "to": 9}, "lines 1 to 1"},
		{"edit", body{"revision": 1, "text": strings.Repeat("a", maxFlowBytes+1)}, "up to 256 KB"},
	} {
		if code, reply := d.post(c.path, c.body); code < 400 || !strings.Contains(reply, c.want) {
			t.Errorf("%s %.80v: %d %s; want %q", c.path, c.body, code, reply, c.want)
		}
	}
}
