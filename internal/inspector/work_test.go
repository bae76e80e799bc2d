package inspector

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestStepsWriteOnlyInTheFlowsFolder(t *testing.T) {
	d := newDesk(t, &stillDevice{}, Options{})
	outside := filepath.Join(filepath.Dir(d.folder), "out.png")
	for _, text := range []string{"screenshot ../out.png", `screenshot "..\\out.png"`, `screenshot "` + outside + `"`, "set up = \"..\"\nscreenshot ${up}/out.png"} {
		d.write(text)
		_, reply := d.post("run", nothing{})
		if _, err := os.Stat(outside); err == nil || !strings.Contains(reply+d.said().Text, "only in the flow's folder") {
			t.Errorf("%q: %s, %+v", text, reply, d.said())
		}
		d.status.update(func(e *statusEvent) { e.say(outcome{}) })
	}
	d.do("step", stepRequest{Step: "screenshot shots/in.png"}, true)
	if _, err := os.Stat(filepath.Join(d.folder, "shots", "in.png")); err != nil {
		t.Error(err)
	}
}
