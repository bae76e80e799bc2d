package runfolder

import (
	"encoding/json"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"mobagent/agent"
	"mobagent/screen"
)

func frameOf(width, height int) *screen.Frame {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	picture.SetGray(1, 1, color.Gray{Y: 200})
	return screen.NewFrame(picture)
}

func create(t *testing.T, dir string) *Folder {
	t.Helper()
	folder, err := Create(dir, "phone")
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func closed(t *testing.T, folder *Folder) (record Record, report string) {
	t.Helper()
	if err := folder.Close(); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(folder.dir, "run.json"))
	if err == nil {
		err = json.Unmarshal(data, &record)
	}
	if err == nil {
		data, err = os.ReadFile(folder.Report())
	}
	if err != nil {
		t.Fatal(err)
	}
	return record, string(data)
}

func TestAFailedRunsRecord(t *testing.T) {
	folder, shared := create(t, filepath.Join(t.TempDir(), "new", "run")), frameOf(720, 1600)
	folder.Observe(agent.StepEnded{
		StepResult: agent.StepResult{Step: `tap "<script>"`, Status: agent.Passed, Verdict: "changed", Bounds: screen.Box{1, 2, 30, 40}},
		Before:     frameOf(720, 1600), After: shared, Touches: []image.Point{{15, 21}}, Changed: []image.Rectangle{image.Rect(0, 0, 9, 9)},
	})
	folder.Observe(agent.StepEnded{StepResult: agent.StepResult{Status: agent.Failed, Error: "<img src=x>"}, Before: shared, After: shared})
	failure := folder.EndFlow(agent.Result{Flow: "a.flow", Status: agent.Failed})
	record, report := closed(t, folder)

	steps := record.Flows[0].Steps
	if record.Format != Format || record.Status != agent.Failed || steps[0].After.File != steps[1].Before.File {
		t.Errorf("got %+v", record)
	}
	if exact, err := screen.Load(failure); err != nil || string(exact.Pixels.Pix) != string(shared.Pixels.Pix) {
		t.Errorf("the failure's screen is not exact: %v", err)
	}
	if small, err := screen.Load(filepath.Join(folder.dir, steps[0].Before.File)); err != nil || small.Bounds().Dx() != 360 {
		t.Errorf("an ordinary frame is not halved: %v", err)
	}
	if strings.Contains(report, "<script>") || strings.Contains(report, "<img src=x") || !strings.Contains(report, "&lt;script&gt;") {
		t.Error("text from the screen is not kept as text")
	}
}

func TestALongRunIsBounded(t *testing.T) {
	const steps = 1200
	folder := create(t, t.TempDir())
	for range steps {
		for len(folder.album.queue) == backlog {
			runtime.Gosched()
		}
		folder.Observe(agent.StepEnded{After: frameOf(2, 2)})
	}
	folder.EndFlow(agent.Result{Status: agent.Passed})
	record, report := closed(t, folder)
	files, err := os.ReadDir(filepath.Join(folder.dir, framesDir))
	if err != nil || len(files) != keptFirst+keptLatest {
		t.Errorf("%d frames, %v", len(files), err)
	}
	if kept := record.Flows[0].Steps; len(kept) != steps || kept[0].After == nil || kept[steps/2].After != nil || kept[steps-1].After == nil {
		t.Error("the record should have every step, and pictures at both ends only")
	}
	if !strings.Contains(report, "200 more steps") {
		t.Error("the report should say what it leaves out")
	}
}

func TestRunsAtOneTimeGetAFolderEach(t *testing.T) {
	t.Chdir(t.TempDir())
	seen := map[string]bool{}
	for range 4 {
		folder := create(t, "")
		seen[folder.dir] = true
		closed(t, folder)
	}
	if len(seen) != 4 {
		t.Errorf("got %v", seen)
	}
}
