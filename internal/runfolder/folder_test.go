package runfolder

import (
	"encoding/json"
	"image"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"mobagent/agent"
	"mobagent/screen"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// noise is a frame that does not compress.
func noise(width, height int) *screen.Frame {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix)
	return screen.NewFrame(picture)
}

func start(t testing.TB, options Options) *Folder {
	t.Helper()
	folder, err := Create(options)
	must(t, err)
	folder.BeginFlow("a.flow")
	return folder
}

// catchUp waits until the background has done all that it was given.
func (f *Folder) catchUp() {
	done := make(chan struct{})
	f.tasks <- func() { close(done) }
	<-done
}

// onDisk reads the folder as it is, and requires every frame that it names to be there.
func onDisk(t *testing.T, dir string) (record Record, report string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, recordFile))
	must(t, err)
	must(t, json.Unmarshal(data, &record))
	for _, flow := range record.Flows {
		for _, step := range flow.Steps {
			for _, picture := range []*Picture{step.Before, step.After, flow.Failure} {
				if picture != nil {
					_, err := screen.Load(filepath.Join(dir, picture.File))
					must(t, err)
				}
			}
		}
	}
	data, err = os.ReadFile(filepath.Join(dir, reportFile))
	must(t, err)
	if !strings.HasSuffix(strings.TrimSpace(string(data)), "</html>") {
		t.Fatal("the report is cut short")
	}
	return record, string(data)
}

func finish(t *testing.T, folder *Folder, status agent.Status) (record Record, report string) {
	t.Helper()
	_, err := folder.Close(status)
	must(t, err)
	return onDisk(t, folder.dir)
}

func sizeOf(t *testing.T, dir string) (bytes int64, files int) {
	t.Helper()
	must(t, filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		bytes, files = bytes+info.Size(), files+1
		return err
	}))
	return bytes, files
}

func passed(frame *screen.Frame) agent.StepEnded {
	return agent.StepEnded{StepResult: agent.StepResult{Step: "press back", Status: agent.Passed}, After: frame}
}

func failed(frame *screen.Frame) agent.StepEnded {
	return agent.StepEnded{StepResult: agent.StepResult{Step: `tap "Buy"`, Status: agent.Failed, Error: "nothing matches"}, After: frame}
}

func TestAFailuresScreenIsExactAndTheOthersAreSmall(t *testing.T) {
	folder, shared := start(t, Options{Dir: filepath.Join(t.TempDir(), "new", "run")}), noise(720, 1600)
	folder.Observe(passed(shared))
	folder.Observe(failed(shared))
	failure := folder.EndFlow(agent.Result{Flow: "a.flow", Status: agent.Failed})
	record, _ := finish(t, folder, agent.Failed)

	steps := record.Flows[0].Steps
	if record.Format != Format || record.Status != agent.Failed || steps[0].After.File != steps[1].After.File {
		t.Errorf("got %+v", record)
	}
	if exact, err := screen.Load(failure); err != nil || string(exact.Pixels.Pix) != string(shared.Pixels.Pix) {
		t.Errorf("the failure's screen is not exact: %v", err)
	}
	if small, err := screen.Load(filepath.Join(folder.dir, steps[0].After.File)); err != nil || small.Bounds().Dx() != 360 {
		t.Errorf("an ordinary frame is not halved: %v", err)
	}
	if _, files := sizeOf(t, folder.dir); files != 4 {
		t.Errorf("%d files, want the record, the report and two frames", files)
	}
}

func TestARunThatNeverEndsLeavesItsRecord(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := start(t, Options{Dir: t.TempDir()})
		defer folder.Close(agent.Passed)
		folder.Observe(passed(noise(8, 8)))
		time.Sleep(2 * shortestPause)
		synctest.Wait()
		record, report := onDisk(t, folder.dir)
		if record.Status != Running || record.Flows[0].Steps[0].After == nil || !strings.Contains(report, "unfinished") || !strings.Contains(report, "press back") {
			t.Errorf("got %+v", record)
		}
	})
}

func TestALongRunIsBounded(t *testing.T) {
	const steps, earlyFailure = 100_000, 5000
	folder := start(t, Options{Dir: t.TempDir()})
	frame := noise(2, 2)
	for i := 1; i <= steps; i++ {
		if i%25 == 0 { // thousands of frames, to keep the test quick
			frame = noise(2, 2)
		}
		if i%backlog == 0 {
			folder.catchUp()
		}
		if folder.Observe(passed(frame)); i == earlyFailure {
			folder.Observe(failed(frame))
			folder.EndFlow(agent.Result{Status: agent.Failed})
			folder.BeginFlow("b.flow")
		}
	}
	folder.EndFlow(agent.Result{Status: agent.Passed})
	record, report := finish(t, folder, agent.Failed)

	first, second := record.Flows[0], record.Flows[1]
	if len(first.Steps) != keptFirst+leadUp || first.Steps[len(first.Steps)-1].Status != agent.Failed {
		t.Errorf("of the flow that failed, %d steps are kept", len(first.Steps))
	}
	if last := second.Steps[len(second.Steps)-1]; len(second.Steps) != keptLatest || second.StepCount != steps-earlyFailure || last.Number != second.StepCount || last.After == nil {
		t.Errorf("of %d steps, %d are kept", second.StepCount, len(second.Steps))
	}
	if bytes, files := sizeOf(t, folder.dir); bytes > 1<<20 || files > 30 {
		t.Errorf("%d bytes in %d files", bytes, files)
	}
	if !strings.Contains(report, "94600 steps left out") {
		t.Error("the report should say what it leaves out")
	}
}

func TestAFullDiskCostsFramesAndNotTheRecord(t *testing.T) {
	for _, room := range []int64{100 << 10, reserved + 200<<10} {
		dir := t.TempDir()
		folder, err := create(Options{Dir: dir}, func(path string, data []byte, mode fs.FileMode) error {
			used, _ := sizeOf(t, dir)
			if free := room - used; free < int64(len(data)) {
				_ = os.WriteFile(path, data[:free], mode)
				return &fs.PathError{Op: "write", Path: path, Err: syscall.ENOSPC}
			}
			return os.WriteFile(path, data, mode)
		})
		must(t, err)
		folder.BeginFlow("a.flow")
		for range 50 {
			folder.Observe(passed(noise(100, 100)))
			folder.catchUp()
		}
		folder.Observe(failed(noise(50, 50)))
		failure := folder.EndFlow(agent.Result{Status: agent.Failed})
		warning, err := folder.Close(agent.Failed)
		record, report := onDisk(t, dir)
		if !full(warning) || err != nil || failure == "" || len(record.Flows[0].Steps) != 51 || !strings.Contains(report, "no space left") {
			t.Errorf("with %d bytes of room: %v, %v, %q, %+v", room, warning, err, failure, record)
		}
	}
}

func TestAStalledDiskDoesNotHoldUpSteps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stalled := make(chan struct{})
		folder, err := create(Options{Dir: t.TempDir()}, func(path string, data []byte, mode fs.FileMode) error {
			<-stalled
			return os.WriteFile(path, data, mode)
		})
		must(t, err)
		folder.BeginFlow("a.flow")
		for range 100 {
			folder.Observe(passed(noise(2, 2)))
		}
		folder.Observe(failed(noise(2, 2)))
		close(stalled)
		record, _ := finish(t, folder, Interrupted)
		if steps := record.Flows[0].Steps; len(steps) != 101 || steps[backlog].After != nil || steps[100].After == nil {
			t.Errorf("got %d steps; only the first few and the failure should have frames", len(steps))
		}
	})
}

// BenchmarkStep is the work that one step of a phone's size gives the background.
func BenchmarkStep(b *testing.B) {
	folder := start(b, Options{Dir: b.TempDir()})
	defer folder.Close(agent.Passed)
	frames := []*screen.Frame{screen.NewFrame(image.NewGray(image.Rect(0, 0, 720, 1600))), screen.NewFrame(image.NewGray(image.Rect(0, 0, 720, 1600)))}
	for i := 0; b.Loop(); i++ {
		folder.Observe(passed(frames[i%2]))
		folder.catchUp()
	}
}
