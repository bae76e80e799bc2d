// Package models runs ONNX models, and finds or downloads the pretrained ones.
package models

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	ort "github.com/yalue/onnxruntime_go"
)

// ErrUnavailable is wrapped by every error that means that a model, or a library that runs one, cannot be had.
var ErrUnavailable = errors.New("unavailable")

// Unavailable formats an error that wraps ErrUnavailable without adding to its words.
func Unavailable(format string, args ...any) error {
	return unavailableError{fmt.Errorf(format, args...)}
}

type unavailableError struct{ error }

func (e unavailableError) Unwrap() []error { return []error{ErrUnavailable, e.error} }

// RuntimeSetting is the environment variable that names ONNX Runtime's library.
const RuntimeSetting = "MOBAGENT_ONNXRUNTIME"

// neededMinor is the ORT_API_VERSION that the binding was compiled with: runtime 1.N offers every API up to N.
const neededMinor = 31

// A Runtime is the ONNX Runtime library that this process loaded.
type Runtime struct {
	Path, Version string
}

// StartRuntime loads ONNX Runtime with telemetry off, once. NewSession calls it.
func StartRuntime() (Runtime, error) { return startRuntime() }

var startRuntime = sync.OnceValues(func() (Runtime, error) {
	// The library reads this as it starts, before any call could turn telemetry off.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return Runtime{}, err
	}
	found, err := findRuntime(runtimeCandidates())
	if err != nil {
		return Runtime{}, err
	}
	if !ort.IsInitialized() {
		ort.SetSharedLibraryPath(found.Path)
		if err := ort.InitializeEnvironment(); err != nil {
			return Runtime{}, Unavailable("ONNX Runtime at %s did not start: %w", found.Path, err)
		}
	}
	return found, ort.DisableTelemetry()
})

// runtimeCandidates lists where to look, best first. A bare name is searched for by the system's loader.
func runtimeCandidates() []string {
	name, system := "libonnxruntime.so", []string{"libonnxruntime.so.1", "libonnxruntime.so"}
	switch runtime.GOOS {
	case "darwin":
		name, system = "libonnxruntime.dylib", []string{"libonnxruntime.dylib", "/opt/homebrew/lib/libonnxruntime.dylib"}
	case "windows":
		name, system = "onnxruntime.dll", []string{"onnxruntime.dll"}
	}
	if chosen := os.Getenv(RuntimeSetting); chosen != "" {
		if info, err := os.Stat(chosen); err == nil && info.IsDir() {
			chosen = filepath.Join(chosen, name)
		}
		// The system's loader would not look for a bare name in the working directory.
		if _, err := os.Stat(chosen); err == nil && filepath.Base(chosen) == chosen {
			chosen = "." + string(filepath.Separator) + chosen
		}
		return []string{chosen}
	}
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return system
	}
	beside := filepath.Dir(program)
	return append([]string{filepath.Join(beside, name), filepath.Join(beside, "..", "lib", "mobagent", name)}, system...)
}

func findRuntime(candidates []string) (Runtime, error) {
	var reasons []string
	for _, path := range candidates {
		version, err := libraryVersion(path)
		if err != nil {
			reasons = append(reasons, err.Error())
			continue
		}
		var major, minor int
		if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err == nil && (major > 1 || minor >= neededMinor) {
			return Runtime{Path: path, Version: version}, nil
		}
		reasons = append(reasons, fmt.Sprintf("%s: version %s is too old", path, version))
	}
	return Runtime{}, Unavailable("ONNX Runtime 1.%d or later is needed to see the screen and read its text, and could not be loaded\n  %s\n"+
		"  `make build` puts it beside mobagent; or set %s to the library's path", neededMinor, strings.Join(reasons, "\n  "), RuntimeSetting)
}

// Threads returns chosen if it is positive, and otherwise how many cores this process may use under its container's CPU limit.
func Threads(chosen int) int {
	if chosen > 0 {
		return chosen
	}
	return runtime.GOMAXPROCS(0)
}
