package browser

import (
	"strings"
	"testing"
)

func TestDialogsAreAnswered(t *testing.T) {
	site := serve(t, map[string]string{"/": `<script>alert('Hello\x1b'); onbeforeunload = e => e.preventDefault()</script>
<button onclick="log.push(confirm('Delete?'), prompt('Name?', 'Ada'))">Ask</button>`})
	for accept, want := range map[bool]string{false: "false,", true: "true,Ada"} {
		var progress strings.Builder
		b := startOwn(t, Options{AcceptDialogs: accept, Progress: &progress})
		must(t, b.Open(t.Context(), site))
		tapOn(t, b, "button")
		wantValue(t, b, "log", want)
		must(t, b.Open(t.Context(), "about:blank"))
		b.Close()
		if got := progress.String(); !strings.Contains(got, `alert dialog "Hello\x1b"`) || strings.Contains(got, "cancelled") == accept {
			t.Errorf("accept %v: progress is %q", accept, got)
		}
	}
}

func TestBrowsersOwnWindowsDoNotHoldThePage(t *testing.T) {
	for _, control := range []string{
		`<input id=x type=file>`, `<select id=x><option>A<option>B</select>`, `<input id=x type=date>`, `<input id=x type=color>`,
		`<button id=x onclick="print()">Print</button>`, `<a id=x download href="data:text/plain,hi">Save</a>`,
		`<button id=x onclick="navigator.geolocation.getCurrentPosition(() => {})">Where</button>`,
	} {
		t.Run(control, func(t *testing.T) {
			b := show(t, control+`<button id=next style="position:fixed;bottom:0;left:0" onclick="log.push('next')">Next</button>`)
			tapOn(t, b, "#x")
			capture(t, b)
			tapOn(t, b, "#next")
			wantValue(t, b, "log", "next")
		})
	}
}

func TestLeavingAPageDoesNotUseUpAnAnswer(t *testing.T) {
	b := show(t, `<button onclick="onbeforeunload = e => e.preventDefault()">Edit</button>`)
	tapOn(t, b, "button")
	wantValue(t, b, "!!onbeforeunload", "true")
	b.AnswerNextDialog(true, "Ada")
	wantValue(t, show(t, `<script>log.push(prompt('Name?'))</script>`), "log", "Ada")
}
