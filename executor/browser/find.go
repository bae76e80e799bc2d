package browser

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"mobagent/executor"
)

// PathSetting is the environment variable that names the browser to use.
const PathSetting = "MOBAGENT_BROWSER"

// headlessShells are Chromium without its windows, which starts several times faster.
var headlessShells = []string{"chromium-headless-shell", "chrome-headless-shell"}

// Find returns the browser that a headless Start would run: path if it is given,
// else the one that PathSetting names, else the first on PATH or in the system's usual places.
func Find(path string) (string, error) { return find(path, false) }

func find(path string, headed bool) (string, error) {
	if path = cmp.Or(path, os.Getenv(PathSetting)); path != "" {
		found, err := exec.LookPath(path)
		if err != nil {
			return "", fmt.Errorf("%w: %q is not a program that can be run; give --browser or %s the path of Chromium or Chrome",
				executor.ErrUnavailable, path, PathSetting)
		}
		return found, nil
	}
	places := usualPlaces()
	if !headed {
		places = slices.Concat(headlessShells, places)
	}
	for _, place := range places {
		if found, err := exec.LookPath(place); err == nil {
			return found, nil
		}
	}
	return "", fmt.Errorf("%w: found no Chromium or Chrome; install one (on Debian: sudo apt install chromium), or set %s to its path",
		executor.ErrUnavailable, PathSetting)
}

func usualPlaces() []string {
	places := []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"}
	switch runtime.GOOS {
	case "darwin":
		for _, folder := range []string{"/", os.Getenv("HOME")} {
			for _, app := range []string{"Chromium", "Google Chrome"} {
				places = append(places, filepath.Join(folder, "Applications", app+".app", "Contents", "MacOS", app))
			}
		}
	case "windows":
		for _, app := range []string{`Chromium\Application\chrome.exe`, `Google\Chrome\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, folder := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				places = append(places, filepath.Join(os.Getenv(folder), app))
			}
		}
	default:
		places = append(places, "/usr/bin/chromium", "/opt/google/chrome/chrome", "/snap/bin/chromium")
	}
	return places
}
