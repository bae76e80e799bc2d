package mcpserver

import (
	"context"
	"encoding/json"
	"errors"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mobagent/agent"
	"mobagent/internal/testphone"
	"mobagent/perception"
	"mobagent/planner/llm"
)

func TestItAnswersWithNoModelsAndNoDevice(t *testing.T) {
	c := connect(t, testphone.StartServer(t), Options{Engine: func(ctx context.Context) (*perception.Engine, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}})
	list, err := c.ListTools(t.Context(), nil)
	if err != nil || len(list.Tools) != 6 {
		t.Fatal(list, err)
	}
	for _, tool := range list.Tools {
		if changes := tool.Name == "act" || tool.Name == "run_flow" || tool.Name == "save_flow"; tool.Annotations.ReadOnlyHint == changes {
			t.Errorf("%s: read-only is %t", tool.Name, changes)
		}
	}
	if text, _ := json.Marshal(list.Tools); llm.EstimateTokens(string(text)) > 1100 {
		t.Errorf("the tools cost %d tokens in every request", llm.EstimateTokens(string(text)))
	}
	c.ok("list_devices", nil).has("no device is attached", "URL")
	c.fails("look", nil).has("plug in", "URL")
	c.fails("look", given{"device": "pixel"}).has("pixel not found")
	c.fails("look", given{"device": "https://stranger.invalid/?code=1234"}).has("only act opens")
	c.fails("act", step("click Play")).has("`tap`")
	c.fails("save_flow", given{"path": "a.flow"}).has("no steps")
}

func TestCancellingStopsAStepAndFreesTheDevice(t *testing.T) {
	phone := testphone.Start(t, testphone.Profile{})
	c := connect(t, phone.Server, Options{Agent: agent.Options{VisionOnly: true}})
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-c.progress
		cancel()
	}()
	long := &mcp.CallToolParams{Name: "act", Arguments: step("launch Notes\nexpect \"Never\" timeout 1h\ntap \"Save\"")}
	long.SetProgressToken("long")
	if _, err := c.CallTool(ctx, long); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	c.ok("save_flow", nil).has("launch Notes").lacks("Never")
	if touches := phone.State().Touches; len(touches) > 0 {
		t.Error(touches)
	}
}
