package mcpserver

import (
	"fmt"
	"strings"
	"testing"
)

func TestArgumentsAreForgivenButNeverIgnored(t *testing.T) {
	tools := map[string]tool{}
	for _, tool := range new(server).tools() {
		tools[tool.name] = tool
	}
	for _, c := range []struct{ tool, given, want string }{
		{"look", ``, "map[]"},
		{"look", `{"screenshot": "true", "device": null}`, "map[screenshot:true]"},
		{"look", `{"url": "a.html", "device": ""}`, "map[device:a.html]"},
		{"act", `{"steps": ["back", "back"]}`, "map[step:back\nback]"},
		{"run_flow", `{"vars": "{\"n\": 12345678901}"}`, "map[variables:map[n:12345678901]]"},
		{"look", `{"phone": "a"}`, "look takes screenshot, device"},
		{"look", `{"url": "a", "serial": "b"}`, "device is given twice"},
		{"look", `{"screenshot": "perhaps"}`, "must be a JSON boolean"},
		{"act", `{"step": {"verb": "tap"}}`, "must be a JSON string"},
		{"act", `{"step": " "}`, "step is required"},
		{"act", `[1]`, "must be an object"},
	} {
		if got := fmt.Sprint(readArguments(tools[c.tool], []byte(c.given))); !strings.Contains(got, c.want) {
			t.Errorf("%s %s: got %s, want %s", c.tool, c.given, got, c.want)
		}
	}
}
