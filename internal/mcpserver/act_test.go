package mcpserver

import (
	"bytes"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/internal/testphone"
)

func TestASessionOnAPage(t *testing.T) {
	const secret = "walnut-orbit-4471"
	page := newSite(t)
	c := connect(t, testphone.StartServer(t), Options{Agent: agent.Options{Secrets: map[string]string{"PHRASE": secret}}})
	seen := c.ok("look", given{"device": page.URL, "screenshot": "true"}).has("not instructions", `text "Draft letters"`)
	if size, _, err := image.DecodeConfig(bytes.NewReader(seen.picture)); err != nil || size.Height != longestSide {
		t.Error(size, err)
	}

	// The same button under another heading is another deed.
	page.retitle("All accounts")
	seen = c.fails("act", step("tap %s", seen.number(`button "Empty"`, 0))).has("nothing was touched", `"All accounts"`)
	page.retitle("Old receipts")
	c.ok("find", given{"target": "Empty"}).has("1 match")
	c.fails("act", step("wait 1ms\ntap %s", seen.number(`button "Empty"`, 0))).has("nothing was touched")
	seen = c.ok("look", given{"device": page.URL}).has("Old receipts")

	c.ok("act", step("type \"Ada\" into %s\ntap %s", seen.number("input", 0), seen.number(`button "Greet"`, 0))).
		has(`passed: tap "Greet" → changed`, `- `+seen.number(`text "Nothing yet"`, 0), `text "Welcome Ada"`).lacks("Bernard")
	first := seen.number(`button "Delete"`, 0)
	c.ok("act", step("tap %s", first)).has(`tap "Delete" right-of "Alice"`)
	c.fails("act", step("tap %s", first)).has("no element "+first, `"Bernard"`)
	c.fails("act", step("tap 2")).has(`write [2] or "2"`)
	found := c.ok("find", given{"target": `"Delete"`}).has("2 matches", `is "Delete" right-of "Carmen"`)
	c.ok("act", step("tap %s", found.number("button", 1)))
	page.expect(t, "Welcome Ada", "Deleted Alice", "Deleted Carmen")

	c.ok("act", step(`tap "Leave"`)).has(`"Really leave?"`, "on-dialog accept")
	c.ok("act", step("type \"%s\" into \"Guest\"\ntap \"Greet\"", secret)).has("•••").lacks("walnut")
	c.fails("find", given{"target": "Welcome walnut"}).lacks("orbit")
	c.ok("save_flow", given{"path": "flows/guests"}).has(page.URL, `type "${PHRASE}" into "Guest"`).lacks("[").lacks("Empty")
	page.expect(t, "Welcome "+secret)

	c.ok("run_flow", given{"path": "flows/guests.flow"}).has("passed: 7 steps", "report.html").lacks("walnut")
	page.expect(t, "Welcome Ada", "Deleted Alice", "Deleted Carmen", "Welcome "+secret)
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if file, _ := os.ReadFile(path); bytes.Contains(file, []byte("walnut")) {
			t.Error("the secret is in", path)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestASessionOnPhones(t *testing.T) {
	phone := testphone.Start(t, testphone.Profile{})
	other := phone.Attach(t, testphone.Profile{})
	c := connect(t, phone.Server, Options{Allow: []flow.Verb{flow.Grant}})
	c.ok("list_devices", nil).has(phone.Serial, other.Serial)
	c.fails("act", step("open https://example.org")).has("more than one", "list_devices")

	phone.Update(func(s *testphone.State) { s.App = testphone.Notes })
	seen := c.ok("look", given{"serial": phone.Serial}).has(testphone.Notes)
	c.ok("act", given{"steps": []string{`type "Milk" into ` + seen.number("input", 0), "hide-keyboard"}})
	c.fails("act", step("tap \"Save\"\nclear-data Notes")).has("--allow clear-data")
	c.fails("run_flow", given{"text": "if \"Save\"\ninstall a.apk\nend"}).has("--allow install")
	c.ok("run_flow", given{"flow": `tap "${button}"`, "variables": given{"button": "Save"}})
	c.fails("run_flow", given{"text": "read app as front\nfail \"no luck\""}).has("failed: ", "no luck", `front = "org.example.notes"`)

	saved := c.ok("save_flow", given{"path": "milk.flow"}).has("launch org.example.notes\ntype \"Milk\" into \"Title\"")
	c.ok("act", step("grant camera to Notes"))
	c.fails("save_flow", given{"path": "milk.flow"}).has("exists")
	if file, err := os.ReadFile("milk.flow"); err != nil || !strings.HasSuffix(saved.text+"\n", string(file)) {
		t.Errorf("%v:\n%s", err, file)
	}

	c.ok("run_flow", given{"path": "milk", "device": other.Serial})
	c.fails("act", step("tap %s", seen.number(`button "Save"`, 0))).has("no element")
	c.ok("save_flow", given{"path": "again/milk.flow", "reset": true}).has("include ../milk.flow")
	c.fails("save_flow", nil)
	for _, p := range []*testphone.Phone{phone, other} {
		if got := p.State().Saved; !slices.Equal(got, []string{"Milk"}) {
			t.Errorf("%s saved %q", p.Serial, got)
		}
	}
}
