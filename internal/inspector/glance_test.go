package inspector

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"mobagent/internal/testphone"
)

// question has a button that stays where it is while the heading changes, and a count that can be set going.
const question = `<meta name="viewport" content="width=device-width"><body style="font: 24px sans-serif">
<p id="count">Gold 100</p><h2 id="ask">Keep the draft?</h2><button style="font: inherit; margin: 40px" onclick="taps++">Confirm</button>
<script>var taps = 0, gold = 100</script>`

func servePage(t *testing.T, html string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = fmt.Fprint(w, html)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAClickOnAStalePictureTouchesNothing(t *testing.T) {
	device := openBrowser(t, servePage(t, question))
	script := func(code string) (result int) {
		if err := device.Evaluate(t.Context(), code, &result); err != nil {
			t.Fatal(err)
		}
		return result
	}
	d := newDesk(t, device, Options{})
	defer d.listen()()
	refused := func(when string, click map[string]any) {
		t.Helper()
		d.do("touch", click, false)
		if said := d.said(); script("taps") != 0 || d.text() != "" || !strings.Contains(said.Text, "nothing was touched") {
			t.Fatalf("%s: %d taps, the flow is %q, and the page says %+v", when, script("taps"), d.text(), said)
		}
	}

	stale := d.clickOn("Confirm")
	script(`ask.textContent = 'Erase all notes?', 0`)
	refused("the same button under another question", stale)

	d.clickOn("Erase all notes?")
	hasty := d.clickOn("Confirm")
	hasty["earlier"] = stale["view"]
	refused("a question that came up as the button was pressed", hasty)

	stale["element"] = 0
	refused("a bare point", stale)

	script(`setInterval(() => count.textContent = 'Gold ' + ++gold, 300), 0`)
	eventually(t, "a click to get past the ticking count", func() bool {
		_, reply := d.post("touch", d.clickOn("Confirm"))
		return reply == `{"passed":true}`
	})
	if script("taps") != 1 || d.text() != "tap \"Confirm\"\n" {
		t.Errorf("%d taps, and the flow is %q", script("taps"), d.text())
	}
}

func TestAClickOnAPhoneWaitsForNoNewTree(t *testing.T) {
	phone, device := openPhone(t, testphone.Profile{})
	phone.Update(func(s *testphone.State) { s.App = testphone.Notes })
	d := newDesk(t, device, Options{})
	defer d.listen()()
	click := d.clickOn("Save")
	before := len(phone.State().Calls)
	d.do("touch", click, true)
	for _, call := range phone.State().Calls[before:] {
		if call[0] == "uiautomator" {
			t.Fatal("the tree was read again before the tap")
		} else if call[0] == "input" {
			break
		}
	}
	if want := "launch org.example.notes\ntap \"Save\"\n"; len(phone.State().Saved) != 1 || d.text() != want {
		t.Errorf("saved %q, and the flow is %q", phone.State().Saved, d.text())
	}

	phone.Update(func(s *testphone.State) { s.InArchive = true })
	row := d.clickOn("Note 3")
	phone.Update(func(s *testphone.State) { s.Scroll = 300 })
	if d.do("touch", row, false); phone.State().Opened != "" {
		t.Errorf("a list that had moved opened %q", phone.State().Opened)
	}
}
