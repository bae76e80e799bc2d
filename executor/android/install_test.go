package android

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mobagent/executor"
	"mobagent/internal/testphone"
)

func file(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, content, 0o600))
	return path
}

func apkFile(t *testing.T, pkg string) string {
	return file(t, "it's $(my), app.apk", testphone.APK(pkg))
}

func TestInstallingAgainKeepsTheData(t *testing.T) {
	phone, device := open(t, testphone.Profile{API: 23})
	phone.Update(func(s *testphone.State) { s.Saved = []string{"kept"} })
	for _, pkg := range []string{"org.example.game", "org.example.game", testphone.Notes} {
		must(t, device.Install(t.Context(), apkFile(t, pkg)))
	}
	if state := phone.State(); !slices.Equal(state.Installed, []string{"org.example.game"}) || len(state.Saved) != 1 {
		t.Errorf("installed %q, leaving %q", state.Installed, state.Saved)
	}
}

func TestAFailedInstallIsExplainedAndLeavesNoFile(t *testing.T) {
	phone, device := open(t, testphone.Profile{})
	for path, words := range map[string]string{
		"absent.apk": "absent.apk: no such file", t.TempDir(): "not a file", file(t, "a.apk", nil): "empty",
		file(t, "a.XAPK", []byte("PK")): "bundletool", file(t, "a.apk", []byte("<html>")): "not an APK, or is damaged",
	} {
		wantError(t, device.Install(t.Context(), path), false, words)
	}
	apk := apkFile(t, "org.example.game")
	for words, fault := range map[string]func(*testphone.State){
		"another key":                 func(s *testphone.State) { s.InstallFault = "INSTALL_FAILED_UPDATE_INCOMPATIBLE: signatures differ" },
		"INSTALL_FAILED_X":            func(s *testphone.State) { s.InstallFault = "INSTALL_FAILED_X" },
		"Install via USB":             func(s *testphone.State) { s.RefusesInput = true },
		"No space left":               func(s *testphone.State) { s.StorageFull = true },
		executor.ErrUncertain.Error(): func(s *testphone.State) { s.InstallFault, s.DropCableAt = "unheard", "pm install" },
	} {
		phone.Update(func(s *testphone.State) { s.InstallFault, s.RefusesInput, s.StorageFull = "", false, false })
		phone.Update(fault)
		wantError(t, device.Install(t.Context(), apk), false, words)
	}
	if installed := phone.State().Installed; len(installed) > 0 || phone.Files() > 0 {
		t.Errorf("installed %q, and left %d files", installed, phone.Files())
	}
}
