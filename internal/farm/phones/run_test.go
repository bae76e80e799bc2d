package phones_test

import (
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"mobagent/executor/android/adb"
	"mobagent/internal/farm"
	"mobagent/internal/farm/phones"
	"mobagent/internal/farm/worker"
	"mobagent/internal/fleet"
	"mobagent/internal/scriptedmodel"
	"mobagent/internal/testphone"
	"mobagent/perception"
	"mobagent/planner"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// TestRun gives the host jobs as they might be in the queue, whatever a submitter has checked.
func TestRun(t *testing.T) {
	phone := testphone.Start(t, testphone.Profile{Size: image.Pt(360, 640)})
	host := &phones.Host{
		Server: adb.Server{Address: phone.Address}, Metrics: worker.NewMetrics(), Secrets: map[string]string{"PIN": "hunter2"},
		Scheduler: must(fleet.NewScheduler(t.Context(), perception.Options{ModelDir: os.Getenv("MOBAGENT_MODELS")}, 1)),
	}
	defer host.Scheduler.Close()
	outer := t.TempDir()
	for name, text := range map[string]string{"private.csv": "a\nprivate\n", "private.flow": `fail "private"`} {
		if err := os.WriteFile(filepath.Join(outer, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	run := func(spec farm.Spec, guard func() error) farm.Outcome {
		dir := must(os.MkdirTemp(outer, ""))
		defer os.RemoveAll(dir)
		spec.Name, spec.VisionOnly = "job", true
		task := worker.Task{Serial: phone.Serial, Spec: spec, Folder: must(os.OpenRoot(dir)), Results: must(os.OpenRoot(t.TempDir())), Guard: guard}
		defer task.Folder.Close()
		defer task.Results.Close()
		return host.Run(ctx, task)
	}
	allow := func() error { return nil }

	const up, outside = "set up = \"..\"\n", "outside the job's folder"
	for _, c := range []struct {
		farm.Spec
		complaint string
	}{
		{farm.Spec{Steps: "include ../private.flow"}, outside},
		{farm.Spec{Steps: "include private.flow", Dir: ".."}, outside},
		{farm.Spec{Flow: "../private.flow"}, "escapes"},
		{farm.Spec{Steps: "screenshot " + outer + "/x.png"}, outside},
		{farm.Spec{Steps: up + "screenshot ${up}/x.png"}, outside},
		{farm.Spec{Steps: up + `append "x" to ${up}/x.csv`}, outside},
		{farm.Spec{Steps: up + "for row in ${up}/private.csv\nfail \"${row.a}\"\nend"}, outside},
		{farm.Spec{Steps: up + "tap image:${up}/x.png"}, outside},
		{farm.Spec{Steps: up + "expect screen ${up}/x.png"}, outside},
		{farm.Spec{Steps: up + "install ${up}/x.apk"}, outside},
		{farm.Spec{Steps: `fail "${PATH}"`, Secrets: []string{"PATH"}}, "offers no secret PATH"},
		{farm.Spec{Steps: `fail "${PIN}"`}, "has no value"},
		{farm.Spec{Steps: `fail "${PIN}"`, Secrets: []string{"PIN"}}, "•••"},
		{farm.Spec{Steps: `append "x" to ${PIN}.csv`, Secrets: []string{"PIN"}}, "a secret in its name"},
	} {
		if outcome := run(c.Spec, allow); outcome.State != farm.Failed || !strings.Contains(outcome.Error, c.complaint) || strings.Contains(outcome.Error, "hunter2") {
			t.Errorf("%s%s: %+v", c.Steps, c.Flow, outcome)
		}
	}

	t.Chdir(outer)
	model := scriptedmodel.Say(`{"steps":[{"action":"screenshot","name":"../x.png"}]}`)
	host.Goals = &planner.Options{Model: model, MaxSteps: 2}
	if outcome := run(farm.Spec{Goal: "save the screen as ../x.png", MaxSteps: 99}, allow); outcome.State != farm.Failed || len(model.Asked) > 4 ||
		!strings.Contains(model.Asked[1].Prompt, outside) {
		t.Errorf("after %d calls: %+v", len(model.Asked), outcome)
	}
	if beside := must(os.ReadDir(outer)); len(beside) != 2 || len(must(filepath.Glob(outer+"/../x.png"))) > 0 {
		t.Errorf("beside the job's folder: %v", beside)
	}

	// The guard alone stops the job, with its context still alive.
	outcome := run(farm.Spec{Steps: "press back\npress home"}, func() error {
		if len(phone.State().Keys) > 0 {
			time.AfterFunc(time.Second, cancel) // or it would wait for the phone to come back
			return errors.New("cut off")
		}
		return nil
	})
	if keys := phone.State().Keys; outcome.State == farm.Passed || outcome.Untouched || len(keys) != 1 {
		t.Errorf("%+v, after %q", outcome, keys)
	}
}

func TestAPhoneHasOneIDByAnyWay(t *testing.T) {
	server := testphone.StartServer(t)
	twin := testphone.Profile{SerialNumber: "0123456789ABCDEF"}
	one, other := server.Attach(t, twin), server.Attach(t, twin)
	alias := strings.Replace(one.Serial, "127.0.0.1", "localhost", 1)
	client := adb.Server{Address: server.Address}
	if err := client.Connect(t.Context(), alias); err != nil {
		t.Fatal(err)
	}
	id := func(serial string) string { return must((&phones.Host{Server: client}).ID(t.Context(), serial)) }
	if id(one.Serial) != id(alias) || id(one.Serial) == id(other.Serial) {
		t.Error(id(one.Serial), id(alias), id(other.Serial))
	}
}
