//go:build unix

package main

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"mobagent/internal/farm/farmtest"
	"mobagent/internal/scriptedmodel"
	"mobagent/internal/testphone"
	"mobagent/perception/sprite"
)

func TestFarmRunsEachKindOfJob(t *testing.T) {
	t.Parallel()
	const password, key = "correct-horse-77", "sk-0123456789abcdef"
	address := farmtest.FreeAddress(t)
	rig := newFarmRig(t, address)
	rig.start("status").exits(exitUnavailable).says("mobagent farm serve", 1)
	rig.start("serve", "--listen", address).says("the farm is at", 1)
	model := scriptedmodel.Start(t, `{"steps":[{"action":"launch","text":"Settings"}],"status":"done","expect":"Display","answer":"opened"}`,
		`{"outcome":"as_expected","goal_met":true,"evidence":"Display"}`)
	rig.start("PASSWORD="+password, "OPENAI_API_KEY="+key, "OTHER=x", "worker", "--secret", "PASSWORD", "--metrics", "127.0.0.1:0", "--label", "lab=Berlin",
		"--model", "openai:scripted", "--base-url", model.URL+"/v1").says("no phone is attached", 1)
	old, phone := rig.adb.Attach(t, testphone.Profile{API: 30}), rig.adb.Attach(t, testphone.Profile{})

	phone.Update(func(s *testphone.State) { s.App = testphone.Notes })
	var save bytes.Buffer
	if err := png.Encode(&save, phone.Picture().SubImage(image.Rect(100, 400, 280, 480))); err != nil {
		t.Fatal(err)
	}
	tap := map[bool]string{true: "tap image:save.png", false: `tap "Save"`}[sprite.Available]
	rig.write("shared/save.png", save.String())
	rig.write("shared/save.flow", "hide-keyboard\n"+tap)
	rig.write("game.apk", string(testphone.APK("org.example.game")))
	rig.write("flows/notes.csv", "title\nMilk\n")
	rig.write("flows/notes.flow", `install ../game.apk
launch Notes
for row in notes.csv
  type "${row.title} ${PASSWORD}" into "Title"
  include ../shared/save.flow
  append "${row.title}" to saved.csv
end`)
	rig.write("flows/wrong.flow", `expect "Absent" timeout 0s`)
	results := rig.start("submit", "flows", "--label", "android=14", "--label", "lab=berlin", "--secret", "PASSWORD", "--json", "--junit", "junit.xml").
		exits(exitFailed).says("2 jobs: 1 passed, 1 failed", 1).says("Screen: runs/", 1).results()
	written, _ := os.ReadFile(filepath.Join(rig.dir, results[0].Files, "flows", "saved.csv"))
	junit, _ := os.ReadFile(filepath.Join(rig.dir, "junit.xml"))
	if s := phone.State(); !slices.Equal(s.Saved, []string{"Milk " + password}) || !slices.Contains(s.Installed, "org.example.game") || len(old.State().Touches) > 0 ||
		!strings.Contains(string(written), "Milk") || results[1].Status != "failed" || !strings.Contains(string(junit), `failures="1"`) {
		t.Errorf("saved %q, installed %q, wrote %q, %s", s.Saved, s.Installed, written, junit)
	}

	goal := rig.start("submit", "open the settings", "--device", old.Serial, "--json").exits(exitDone).results()[0]
	if goal.Answer != "opened" || old.State().App != testphone.Settings || model.Requests()[0].Header.Get("Authorization") != "Bearer "+key {
		t.Errorf("%+v", goal.Result)
	}
	rig.start("submit", "--bench", "--each", "--runs", "1", "--warmup", "0").exits(exitDone).says(old.Serial+"  Test Phone  11", 1).says(phone.Serial+"  Test Phone  14", 1)
	rig.start("submit", "-e", `type "${OTHER}"`, "--secret", "OTHER", "--detach").exits(exitDone).says("no device can take this", 1)
	rig.start("submit", "-e", `tap id:save`, "--vision-only").exits(exitUsage).says("needs the UI tree", 1)
	rig.start("submit", "x", "--base-url", model.URL).exits(exitUsage)
	rig.start("collect", "aaaaaaaaaa").exits(exitUsage).says("never submitted", 1)
	rig.start("status").exits(exitDone).says("secret.other=yes  0", 1).says("1 worker, 2 devices", 1)

	old.Unplug()
	farmtest.Until(t, "the phone is out of service", func() bool {
		return strings.Contains(rig.start("submit", "-e", "press home", "--device", old.Serial, "--detach").exits(exitDone).stderr.String(), "no device can")
	})

	// The queue's own files are among these, and so are the reports unpacked.
	files := os.DirFS(rig.dir)
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if data, _ := fs.ReadFile(files, name); bytes.Contains(data, []byte(password)) || bytes.Contains(data, []byte(key)) {
			t.Errorf("%s holds a secret", name)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestFarmOutlivesItsProcesses(t *testing.T) {
	t.Parallel()
	address := farmtest.FreeAddress(t)
	rig := newFarmRig(t, address)
	phone := rig.adb.Attach(t, testphone.Profile{Size: image.Pt(360, 640)})
	serve := func() *farmProcess { return rig.start("serve", "--listen", address).says("the farm is at", 1) }
	server := serve()

	// The submitter and the server die while the job is queued, and the server again while it runs.
	submit := rig.start("submit", "-e", "open https://farm.example/begin", "-e", `expect "Display" timeout 2m`, "--vision-only").says("no device can take", 1)
	id := strings.Fields(submit.stderr.String())[4]
	submit.kill()
	server.kill()
	server = serve()
	worker := rig.start("worker", "--metrics", "off", "--lease", "1m")
	farmtest.Until(t, "the job has begun", func() bool { return len(opened(phone)) > 0 })
	server.kill()
	phone.Update(func(s *testphone.State) { s.App = testphone.Settings })
	serve()
	if r := rig.start("collect", id, "--json").exits(exitDone).results()[0]; len(r.Steps) != 2 || len(opened(phone)) != 1 {
		t.Errorf("%+v, after %q", r.Result, opened(phone))
	}
	worker.signal(syscall.SIGTERM)
	worker.exits(exitDone)

	// The only worker freezes, is given up, and does nothing more when it thaws.
	worker = rig.start("worker", "--metrics", "off", "--lease", "3s")
	submit = rig.start("submit", "-e", "open https://farm.example/second", "-e", `expect "Save" timeout 2m`, "-e", "press home", "--vision-only", "--json")
	farmtest.Until(t, "the job has begun", func() bool { return len(opened(phone)) > 1 })
	worker.signal(syscall.SIGSTOP)
	r := submit.exits(exitFailed).results()[0]
	phone.Update(func(s *testphone.State) { s.App = testphone.Notes })
	worker.signal(syscall.SIGCONT)
	worker.says("joining again", 1)
	rig.start("status", r.Job).exits(exitDone).says("attempt 1: interrupted", 1)
	if r.Status != "interrupted" || len(phone.State().Keys) > 0 {
		t.Errorf("%+v, and the phone got %q", r.Result, phone.State().Keys)
	}
}
