package browser

import "testing"

func TestNewTabsComeToTheFront(t *testing.T) {
	b := startOwn(t, Options{})
	must(t, b.Open(t.Context(), serve(t, map[string]string{
		"/": `<body style="background:blue"><p><a id=link href=/new target=_blank>Link</a>
<p><button id=script onclick="window.open('/new')">Script</button><p><button id=popup onclick="window.open('/new', '', 'width=200,height=200')">Popup</button>`,
		"/new": `<body style="background:red"><script>log.push(screen.width, navigator.maxTouchPoints); alert('at once')</script><button onclick="window.close()">Close</button>`,
	})))
	for i, opener := range []string{"#link", "#script", "#popup", "#link"} {
		tapOn(t, b, opener)
		wantPath(t, b, "/new")
		if frame := capture(t, b); shade(frame, 700, 1500) != "1 0 0" {
			t.Errorf("%s: the new tab's frame has colour %s", opener, shade(frame, 700, 1500))
		}
		wantValue(t, b, "[log, innerWidth, innerHeight]", "360,5,360,800")
		if i%2 == 0 {
			must(t, b.Press(t.Context(), "back"))
		} else {
			tapOn(t, b, "button")
		}
		wantPath(t, b, "/")
		if got := shade(capture(t, b), 700, 1500); got != "0 0 1" {
			t.Errorf("%s: the first tab's frame has colour %s", opener, got)
		}
	}
}
