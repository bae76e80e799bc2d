package agent_test

import (
	"context"
	"image"
	"slices"
	"sync"
	"testing"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/executor/android"
	"mobagent/flow"
	"mobagent/internal/testphone"
	"mobagent/perception"
)

// engine holds the real models, which all tests on the test phone share.
var engine = sync.OnceValues(func() (*perception.Engine, error) {
	return perception.New(context.Background(), perception.Options{OCR: "ppocr", ModelDir: sight.ModelDir})
})

// open reaches a test phone through adb.
func open(t testing.TB, phone *testphone.Phone) executor.Device {
	t.Helper()
	device, err := android.Open(t.Context(), android.Options{Server: phone.Address, Serial: phone.Serial})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = device.Close() })
	return device
}

func run(t testing.TB, device executor.Device, options agent.Options, source string) (*agent.Result, error) {
	t.Helper()
	shared, err := engine()
	if err != nil {
		t.Fatalf("`make test` fetches the models: %v", err)
	}
	steps, err := flow.Parse("a.flow", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	options.Looker = shared.Watch()
	bot, err := agent.New(t.Context(), device, options)
	if err != nil {
		t.Fatal(err)
	}
	defer bot.Close()
	return bot.Run(t.Context(), steps)
}

// tour is a flow of the usual kind. Its `expect not` needs the tree.
const tour = `launch Notes
expect "New note"
type "Buy oat milk" into "Title"
tap "Pinned"
tap "Save"
expect "Saved"
expect not "Error"
hide-keyboard
tap "Archive"
scroll down until "Note 28"
tap "Note 28"
expect "Opened Note 28"
tap icon:back
expect "New note"
launch Settings
tap "Display"
tap "Dark theme"
tap icon:back
scroll down until "About phone"
tap "About phone"
expect "Android version"`

// BenchmarkTreeCost runs a flow with the tree and without, in turns, on a test phone with a real one's delays.
func BenchmarkTreeCost(b *testing.B) {
	server := testphone.StartServer(b)
	if _, err := run(b, open(b, server.Attach(b, testphone.Profile{})), agent.Options{}, tour); err != nil { // warms the models
		b.Fatal(err)
	}
	ms, dumps := map[bool]float64{}, 0
	for b.Loop() {
		for _, visionOnly := range []bool{true, false} {
			phone := server.Attach(b, testphone.Profile{Size: image.Pt(1080, 2400), Delays: testphone.Realistic})
			result, err := run(b, open(b, phone), agent.Options{VisionOnly: visionOnly}, tour)
			state := phone.State()
			if err != nil || !slices.Equal(state.Saved, []string{"Buy oat milk"}) || !state.Pinned || !state.DarkMode || state.Overlaps > 0 {
				b.Fatalf("%v, leaving %+v", err, state)
			}
			ms[visionOnly] += float64(result.MS)
			dumps += len(slices.DeleteFunc(state.Calls, func(call []string) bool { return call[0] != "uiautomator" }))
			if testing.Verbose() {
				for _, step := range result.Steps {
					b.Logf("%5d ms  %s", step.MS, step.Step)
				}
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ms[true]/1000/float64(b.N), "s-vision-only")
	b.ReportMetric(ms[false]/1000/float64(b.N), "s-with-tree")
	b.ReportMetric(100*(ms[false]/ms[true]-1), "%-slower")
	b.ReportMetric(float64(dumps)/float64(b.N), "dumps")
}
