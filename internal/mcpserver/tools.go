package mcpserver

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type tool struct {
	name, title, description string
	parameters               []parameter
	// readOnly says that it touches nothing on the screen or the disk, and local that it reaches no app or site.
	readOnly, local bool
	run             func(context.Context, *call) error
}

type parameter struct {
	name, kind, description string
	required                bool
	// aliases are other names that a model may well guess. They are accepted, and cost no tokens in the schema.
	aliases []string
}

var (
	deviceParameter = parameter{
		name: "device", kind: "string", aliases: []string{"serial", "url", "device_id"},
		description: "A phone's serial, or a URL or HTML file to open in a browser. Default: the last used, or the only phone",
	}
	screenshotParameter = parameter{
		name: "screenshot", kind: "boolean", aliases: []string{"image", "include_screenshot"},
		description: "Also return a picture with the numbers drawn in",
	}
)

const actDescription = `Do a step on the screen. Waits for its target and for the screen to settle, then returns the verdict (changed or unchanged) and what changed. Steps:
tap "Sign in" | tap [5] | double-tap T | long-press T | type "text" into T [enter] | select "option" in T | scroll down [until T] | swipe left [on T] | drag T to T | press back|home|enter | launch APP | open URL | expect [not] T | read T as name | wait 1s
A target T is [number] from an answer, "whole label", contains "words", /regex/, icon:back, id:save, css:.row or at:50%,80%, and may add right-of|left-of|below|above|near T, or nth 2.`

func (s *server) tools() []tool {
	return []tool{
		{
			name: "list_devices", title: "List devices", readOnly: true, local: true, run: s.listDevices,
			description: "List the attached Android phones and the open browser.",
		},
		{
			name: "look", title: "Look at the screen", readOnly: true, run: s.look,
			description: `See the current screen as a list of elements: [number] kind "text" state @x%,y%.`,
			parameters:  []parameter{screenshotParameter, deviceParameter},
		},
		{
			name: "act", title: "Act on the screen", run: s.act, description: actDescription + s.variablesNote(),
			parameters: []parameter{
				{
					name: "step", kind: "string", required: true, aliases: []string{"steps", "action", "command"},
					description: `Such as: tap "Sign in". Several lines run in order, until one fails`,
				},
				screenshotParameter, deviceParameter,
			},
		},
		{
			name: "find", title: "Find an element", readOnly: true, run: s.find,
			description: "Find where a target is on the screen, without touching it. Lists every match.",
			parameters: []parameter{
				{
					name: "target", kind: "string", required: true, aliases: []string{"query", "text", "label"},
					description: `As in act, such as: "Sign in", contains "total", icon:back`,
				},
				deviceParameter,
			},
		},
		{
			name: "run_flow", title: "Run a flow", run: s.runFlow,
			description: "Run a flow (act's steps, one a line) from the current screen and write an HTML report. Give path or text.",
			parameters: []parameter{
				{name: "path", kind: "string", aliases: []string{"file", "flow"}, description: "A .flow file"},
				{name: "text", kind: "string", aliases: []string{"steps", "source", "content"}, description: "The flow's steps, in place of a file"},
				{name: "variables", kind: "object", aliases: []string{"vars"}, description: "Values for ${name}"},
				deviceParameter,
			},
		},
		{
			name: "save_flow", title: "Save the session as a flow", local: true, run: s.saveFlow,
			description: "Save this session's successful steps as a flow file that replays with no model, and return its text.",
			parameters: []parameter{
				{name: "path", kind: "string", aliases: []string{"file", "name"}, description: "A .flow file in the project's folder; without it, only the text is returned"},
				{name: "overwrite", kind: "boolean", aliases: []string{"replace", "force"}, description: "Replace a file that exists"},
				{name: "reset", kind: "boolean", aliases: []string{"clear"}, description: "Then start a new, empty flow"},
			},
		},
	}
}

// variablesNote tells the model the names that it can type without knowing their values.
func (s *server) variablesNote() string {
	names := slices.Concat(slices.Sorted(maps.Keys(s.options.Agent.Secrets)), slices.Sorted(maps.Keys(s.options.Agent.Variables)))
	if len(names) == 0 {
		return ""
	}
	return "\nThe user's variables, for use inside quotes: ${" + strings.Join(names, "}, ${") + "}."
}

func (t tool) definition() *mcp.Tool {
	properties, required := map[string]any{}, []string{}
	for _, p := range t.parameters {
		property := map[string]any{"type": p.kind, "description": p.description}
		if p.kind == "object" {
			property["additionalProperties"] = map[string]any{"type": "string"}
		}
		if properties[p.name] = property; p.required {
			required = append(required, p.name)
		}
	}
	schema := map[string]any{"type": "object", "properties": properties}
	if len(required) > 0 {
		schema["required"] = required
	}
	return &mcp.Tool{Name: t.name, Description: t.description, InputSchema: schema, Annotations: &mcp.ToolAnnotations{
		Title: t.title, ReadOnlyHint: t.readOnly, IdempotentHint: t.readOnly, DestructiveHint: new(!t.readOnly), OpenWorldHint: new(!t.local),
	}}
}
