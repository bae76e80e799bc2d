package benchmarks

import (
	"errors"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mobagent/benchmarks/screens"
	"mobagent/executor/browser"
	"mobagent/perception"
)

func newEngine(t *testing.T) *perception.Engine {
	t.Helper()
	engine, err := perception.New(t.Context(), perception.Options{OCR: "ppocr", ModelDir: os.Getenv("MOBAGENT_MODELS")})
	if err != nil {
		t.Fatalf("%v; `make test` sets up the runtime and the models", err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	return engine
}

func newBrowser(t *testing.T) *browser.Browser {
	t.Helper()
	page, err := browser.Start(t.Context(), browser.Options{})
	if err != nil {
		t.Fatalf("%v; `make test` installs Chromium", err)
	}
	t.Cleanup(func() { _ = page.Close() })
	return page
}

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestEveryStageOfAFolderIsSampledOncePerScreenAndRun(t *testing.T) {
	var file strings.Builder
	if err := png.Encode(&file, screens.Draw(screens.Spec{Width: 360, Height: 640, Lines: 5}).Frame.Pixels); err != nil {
		t.Fatal(err)
	}
	source, err := Files(folderOf(t, map[string]string{"a.png": file.String(), "B.PNG": file.String(), "._a.png": "", "notes.txt": ""}))
	if err != nil {
		t.Fatal(err)
	}
	r, err := Run(t.Context(), newEngine(t), source, Options{Runs: 3, Warmup: 1, Frames: 5})
	if err != nil {
		t.Fatal(err)
	}
	for group, stages := range map[string]string{
		Input: "decode", FirstLook: "detect read name fuse total", NextFrame: "detect read fuse total", Unchanged: "total", Verifying: "diff",
	} {
		for stage := range strings.FieldsSeq(stages) {
			if s := r.Find(group, stage); s == nil || len(s.Samples) != 6 || s.P50 <= 0 {
				t.Errorf("%s, %s: %+v", group, stage, s)
			}
		}
	}
	if s := r.Find(PixelDiff, fromMemory); s.GBPerSecond <= 0 || len(r.Memory) != 5 || r.Memory[4].MB <= 0 {
		t.Errorf("pixel diff %+v, memory %v", s, r.Memory)
	}
}

func TestADeviceIsTimedByItsCaptures(t *testing.T) {
	r, err := Run(t.Context(), newEngine(t), Live("blank", newBrowser(t)), Options{Runs: 2})
	if err != nil {
		t.Fatal(err)
	}
	if s := r.Find(Input, "capture"); s == nil || len(s.Samples) != 2 || r.Find(Input, "decode") != nil {
		t.Errorf("got %+v", r.Series)
	}
}

func TestBadSourcesAreNamed(t *testing.T) {
	if _, err := Files(t.TempDir()); err == nil || !strings.Contains(err.Error(), "holds no") {
		t.Errorf("an empty folder: %v", err)
	}
	source, _ := Files(folderOf(t, map[string]string{"cut.png": "\x89PNG"}))
	if _, err := Run(t.Context(), newEngine(t), source, Options{Runs: 1}); !errors.Is(err, ErrBadImage) || !strings.Contains(err.Error(), "cut.png") {
		t.Errorf("a cut image: %v", err)
	}
}

func TestVerdictsOfTheRealAgentMatchTheTruth(t *testing.T) {
	const taps = 12
	engine, page := newEngine(t), newBrowser(t)
	for _, scene := range []string{"still", "spinner"} {
		v, err := MeasureVerdicts(t.Context(), engine, page, taps, uint64(slices.Index(trialScenes, scene)), io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		judged := map[bool]int{}
		for _, trial := range v.Trials {
			// These run on the page's clock, which a loaded machine can hold up beyond any patience.
			if trial.Stray || slices.Contains([]string{"late", "pressed", "ripple"}, trial.Effect) {
				continue
			}
			if judged[trial.Changed]++; trial.Wrong() {
				t.Errorf("%+v", trial)
			}
		}
		if judged[false] == 0 || judged[true] == 0 {
			t.Errorf("too few taps could be judged: %+v", v.Trials)
		}
	}
}
