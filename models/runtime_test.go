package models

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func buildLibrary(t *testing.T, source string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "libonnxruntime.so")
	compile := exec.Command("cc", "-shared", "-fPIC", "-xc", "-o", path, "-")
	compile.Stdin = strings.NewReader(source)
	if output, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return path
}

func TestAnUnfitLibraryIsExplainedAndPassedOver(t *testing.T) {
	working, err := StartRuntime()
	if err != nil {
		t.Fatalf("%v; run `make test`", err)
	}
	if os.Getenv("ORT_DISABLE_TELEMETRY") != "1" {
		t.Error("telemetry was left on")
	}
	old := buildLibrary(t, `static const char *version(void) { return "1.18.0"; }
		static const void *base[] = {0, version};
		const void *OrtGetApiBase(void) { return base; }`)
	other, absent := buildLibrary(t, "int other;"), filepath.Join(t.TempDir(), "absent.so")

	_, err = findRuntime([]string{old, other, absent})
	for _, words := range []string{old + ": version 1.18.0 is too old", other + ": a library, but not", absent, "1.31 or later", RuntimeSetting} {
		wantUnavailable(t, err, words)
	}
	if found, err := findRuntime([]string{old, working.Path}); found != working {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestTheSettingIsTheOnlyPlaceTried(t *testing.T) {
	t.Setenv(RuntimeSetting, "/chosen/library.so")
	if got := runtimeCandidates(); !slices.Equal(got, []string{"/chosen/library.so"}) {
		t.Errorf("got %q", got)
	}
}

func TestTheSettingMayNameALibraryInTheWorkingDirectory(t *testing.T) {
	t.Chdir(filepath.Dir(buildLibrary(t, "int other;")))
	for _, chosen := range []string{".", "libonnxruntime.so"} {
		t.Setenv(RuntimeSetting, chosen)
		_, err := findRuntime(runtimeCandidates())
		wantUnavailable(t, err, "a library, but not")
	}
}
