package browser

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFindOrder(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"google-chrome", "chromium-headless-shell", "from-setting", "from-flag"} {
		must(t, os.WriteFile(filepath.Join(folder, name), nil, 0o700))
	}
	t.Setenv("PATH", folder)
	for _, c := range []struct {
		flag, setting string
		headed        bool
		want          string
	}{
		{want: "chromium-headless-shell"},
		{headed: true, want: "google-chrome"},
		{setting: "from-setting", want: "from-setting"},
		{flag: "from-flag", setting: "from-setting", want: "from-flag"},
	} {
		t.Setenv(PathSetting, c.setting)
		if got, err := find(c.flag, c.headed); got != filepath.Join(folder, c.want) {
			t.Errorf("%+v gave %q, %v", c, got, err)
		}
	}
}
