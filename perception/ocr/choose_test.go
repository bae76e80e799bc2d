package ocr

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mobagent/models"
)

// useHub puts a hub on loopback in the real one's place, and gives the test a cache of its own.
func useHub(t testing.TB, handler http.HandlerFunc) {
	hub := httptest.NewServer(handler)
	t.Cleanup(hub.Close)
	t.Setenv("HF_ENDPOINT", hub.URL)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
}

func testModels(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("MOBAGENT_MODELS")
	if dir == "" {
		t.Fatal("MOBAGENT_MODELS is not set; run `make test`")
	}
	return dir
}

// open uses the tests' models unless the options name a folder. Its hub has nothing.
func open(t testing.TB, options Options) *Reader {
	t.Helper()
	useHub(t, http.NotFound)
	if options.ModelDir == "" {
		options.ModelDir = testModels(t)
	}
	r, err := Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func TestFirstUseDownloadsEveryDefaultModelOnce(t *testing.T) {
	dir := testModels(t)
	useHub(t, func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, filepath.Join(dir, strings.Split(r.URL.Path, "/")[2], filepath.Base(r.URL.Path)))
	})
	for _, downloads := range []int{len(models.Defaults()), 0} {
		var progress strings.Builder
		r, err := Open(t.Context(), Options{Progress: &progress})
		if err != nil {
			t.Fatal(err)
		}
		wantTexts(t, r, dayStyle, Request{}, "Play")
		if _ = r.Close(); r.Name() != PPOCR || strings.Count(progress.String(), "downloading") != downloads {
			t.Errorf("%s, after %q", r.Name(), progress.String())
		}
	}
}

// folderWith links files of the tests' models into a new folder.
func folderWith(t *testing.T, links map[string]string) string {
	dir := t.TempDir()
	for name, target := range links {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.Symlink(filepath.Join(testModels(t), target), path)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAFolderWithOneTierIsEnough(t *testing.T) {
	for tier, model := range map[string]models.Model{"tiny": models.TinyReader, "small": models.SmallReader} {
		r := open(t, Options{Engine: PPOCR, ModelDir: folderWith(t, map[string]string{
			tier + "/rec/rec.onnx": model.Repo + "/inference.onnx", tier + "/rec/inference.yml": model.Repo + "/inference.yml",
		})})
		wantTexts(t, r, dayStyle, Request{Harder: true}, "Play")
	}
}

func TestOpenExplainsWhatIsWrong(t *testing.T) {
	useHub(t, http.NotFound)
	mismatched := folderWith(t, map[string]string{
		"tiny/rec/rec.onnx": models.TinyReader.Repo + "/inference.onnx", "tiny/rec/inference.yml": models.SmallReader.Repo + "/inference.yml",
	})
	for _, c := range []struct {
		options Options
		kind    error
		words   string
	}{
		{Options{Engine: "easyocr"}, ErrBadOption, "choose ppocr or tesseract"},
		{Options{Lang: "russian"}, ErrBadOption, `unknown language "russian"`},
		{Options{Engine: PPOCR}, models.ErrUnavailable, "404 Not Found"},
		{Options{Engine: PPOCR, Lang: "ar"}, models.ErrUnavailable, "--ocr tesseract"},
		{Options{Engine: PPOCR, ModelDir: mismatched}, models.ErrUnavailable, "from different models"},
	} {
		if _, err := Open(t.Context(), c.options); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%+v: got %v, want %q", c.options, err, c.words)
		}
	}
}
