package agent_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/screen"
)

// A stuck device has a tree that never comes.
type stuck struct{ *kiosk }

func (stuck) Tree(ctx context.Context) (*screen.Tree, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestCancellingEndsEveryCallAndLeavesNoGoroutine(t *testing.T) {
	shared, err := engine()
	if err != nil {
		t.Fatal(err)
	}
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	for _, source := range []string{`tap "Gone"`, `expect not "Start"`, `tap id:gone`, "wait 1h", "repeat 1000000\nset n = 1\nend"} {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		bot, err := agent.New(ctx, stuck{&kiosk{text: "Start"}}, agent.Options{Timeout: time.Hour, Looker: shared.Watch()})
		if err != nil {
			t.Fatal(err)
		}
		steps, err := flow.Parse("a.flow", []byte(source))
		if err != nil {
			t.Fatal(err)
		}
		if result, err := bot.Run(ctx, steps); !errors.Is(err, context.DeadlineExceeded) || result.Status != agent.Failed {
			t.Errorf("%s: %v", source, err)
		}
		cancel()
	}
}

// residentMB is the process's memory outside Go's heap too.
func residentMB(t *testing.T) int {
	t.Helper()
	debug.FreeOSMemory()
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		t.Skip("only Linux tells its memory this way")
	}
	var size, resident int
	if _, err := fmt.Sscan(string(statm), &size, &resident); err != nil {
		t.Fatal(err)
	}
	return resident * os.Getpagesize() >> 20
}

func TestCloseFreesAllThatNewAndRunTook(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	steps, err := flow.Parse("a.flow", []byte(`expect "Start"`))
	if err != nil {
		t.Fatal(err)
	}
	var resident []int
	for range 8 {
		bot, err := agent.New(t.Context(), stuck{&kiosk{text: "Start"}}, agent.Options{Perception: sight})
		if err != nil {
			t.Fatal(err)
		}
		// The run leaves its request for the tree behind.
		if _, err := bot.Run(context.WithoutCancel(t.Context()), steps); err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(bot.Close(), bot.Close()); err != nil {
			t.Fatal(err)
		}
		if _, err := bot.Run(t.Context(), steps); !errors.Is(err, agent.ErrClosed) {
			t.Fatalf("a run after Close gave %v", err)
		}
		resident = append(resident, residentMB(t))
	}
	t.Log(resident)
	// One set of models is over 20 MB, so keeping each would add over 100.
	if grown := resident[len(resident)-1] - resident[2]; grown > 60 {
		t.Errorf("memory grew by %d MB: %v", grown, resident)
	}
}

func TestNewNeedsADevice(t *testing.T) {
	if _, err := agent.New(t.Context(), nil, agent.Options{}); err == nil || !strings.Contains(err.Error(), "needs a device") {
		t.Error(err)
	}
}
