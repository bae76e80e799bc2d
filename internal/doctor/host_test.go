package doctor

import (
	"os"
	"path/filepath"
	"testing"

	"mobagent/executor/browser"
	"mobagent/models"
)

func TestAMachineThatIsSetUp(t *testing.T) {
	dir := os.Getenv("MOBAGENT_MODELS")
	if dir == "" {
		t.Fatal("MOBAGENT_MODELS is not set; run `make test`")
	}
	findings := Run(t.Context(), []Check{runtimeCheck{}, textCheck{dir}, browserCheck{}})
	want(t, findings, "onnxruntime", OK, "1.")
	want(t, findings, "ppocr", OK, dir)
	want(t, findings, "browser", OK, "")
}

func TestModelsThatAreAbsentOrDamaged(t *testing.T) {
	check := textCheck{t.TempDir()}
	want(t, []Finding{check.ppocr(t.Context())}, "ppocr", Missing, "mobagent models pull")
	if files, _ := os.ReadDir(check.modelDir); len(files) > 0 {
		t.Errorf("the check left %v", files)
	}

	damaged := filepath.Join(check.modelDir, "PP-OCRv6_rec_"+models.TinyReader.Name+".onnx")
	if err := os.WriteFile(damaged, []byte("cut"), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HF_ENDPOINT", "none:")
	want(t, []Finding{check.ppocr(t.Context())}, "ppocr", Missing, "")
}

func TestNoReaderAtAllIsAFailure(t *testing.T) {
	t.Setenv("TESSDATA_PREFIX", t.TempDir())
	findings := textCheck{t.TempDir()}.Examine(t.Context())
	want(t, findings, "ppocr", Failed, "mobagent models pull")
	want(t, findings, "tesseract", Missing, "")
}

func TestABrowserThatIsNotThere(t *testing.T) {
	t.Setenv(browser.PathSetting, filepath.Join(t.TempDir(), "chromium"))
	want(t, browserCheck{}.Examine(t.Context()), "browser", Missing, browser.PathSetting)
}
