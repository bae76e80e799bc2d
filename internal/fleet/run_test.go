package fleet

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"mobagent/executor"
	"mobagent/internal/runfolder"
	"mobagent/internal/suite"
)

const press = "press back"

// drive runs jobs, and requires that the overview on the disk has each case once and links only to what is there.
func drive(ctx context.Context, t *testing.T, options Options, fakes []*fake, jobs []suite.Job) (endings string, summary runfolder.Summary, err error) {
	t.Helper()
	dir := t.TempDir()
	options.Suite.Folder.Dir, options.Suite.Agent.VisionOnly = dir, true
	outcome, err := Run(ctx, scheduler(t), phonesOf(fakes...), options, jobs...)
	data, _ := os.ReadFile(filepath.Join(dir, "run.json"))
	if unread := json.Unmarshal(data, &summary); unread != nil || len(summary.Flows) != len(outcome.Cases) {
		t.Fatalf("%v: %d cases, and the overview is %s", unread, len(outcome.Cases), data)
	}
	for _, entry := range summary.Flows {
		file, anchor, linked := strings.Cut(entry.Report, "#")
		if page, _ := os.ReadFile(filepath.Join(dir, file)); linked && !strings.Contains(string(page), `id="`+anchor+`"`) {
			t.Errorf("%s leads nowhere", entry.Report)
		}
	}
	for _, c := range outcome.Cases {
		endings += fmt.Sprintf("%s@%s %s; ", c.Name, c.Device, c.Ending())
	}
	return endings, summary, err
}

func TestASlowOrDeadPhoneHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	othersDone := make(chan struct{})
	quick, slow, dead := &fake{serial: "quick"}, &fake{serial: "slow", pressed: awaiting(othersDone)}, &fake{serial: "dead", opening: failing(errGone)}
	options := Options{Ended: func(c suite.Case) {
		if c.Device == "quick" && c.Name == "1" {
			close(othersDone)
		}
	}}
	got, summary, err := drive(t.Context(), t, options, []*fake{dead, slow, quick}, jobsOf(t, press, press))
	if want := "0@dead not run; 1@dead not run; 0@slow passed; 1@slow passed; 0@quick passed; 1@quick passed; "; got != want {
		t.Errorf("got %s", got)
	}
	if !suite.Unavailable(err) || err.Error() != "dead: "+errGone.Error() || summary.Devices[0].Error != errGone.Error() {
		t.Errorf("the error is %q, and the overview has %+v", err, summary.Devices[0])
	}
	if quick.closed.Load() != 1 || slow.closed.Load() != 1 {
		t.Error("a phone was left open")
	}
}

func TestShardsDoNotWaitForAPhoneThatHangs(t *testing.T) {
	t.Parallel()
	good := &fake{serial: "good"}
	fakes := []*fake{{serial: "mute", opening: awaiting(nil)}, {serial: "blind", shown: awaiting(nil)}, {serial: "dead", opening: failing(errGone)}, good}
	got, summary, err := drive(t.Context(), t, Options{Shard: true}, fakes, jobsOf(t, press, press))
	if got != "0@good passed; 1@good passed; " || err != nil || good.keys.Load() != 2 {
		t.Errorf("got %s%v", got, err)
	}
	for _, phone := range summary.Devices[:3] {
		if phone.Error == "" {
			t.Errorf("%s is not reported", phone.Serial)
		}
	}
}

func TestWhatBecomesOfTheShardOfAPhoneThatDropsOut(t *testing.T) {
	t.Parallel()
	afterItsProbe := func(err error) func(context.Context, *fake) error {
		return func(_ context.Context, f *fake) error {
			if f.captures.Load() > 1 {
				return err
			}
			return nil
		}
	}
	uncertain := errors.Join(executor.ErrUncertain, errGone)
	for name, test := range map[string]struct {
		bad     *fake
		retries int
		want    string
	}{
		"before any action":            {&fake{shown: afterItsProbe(errGone)}, 0, "0@spare passed; "},
		"locked before any action":     {&fake{shown: afterItsProbe(executor.ErrLocked)}, 0, "0@spare passed; "},
		"in an action":                 {&fake{pressed: failing(errGone)}, 0, "0@bad failed; "},
		"in an action, with a retry":   {&fake{pressed: failing(errGone)}, 1, "0@spare flaky; "},
		"in an action of unknown fate": {&fake{pressed: failing(uncertain)}, 1, "0@bad failed; "},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The spare phone comes up only once the bad one has dropped out.
			dropped := make(chan struct{})
			drop := sync.OnceFunc(func() { close(dropped) })
			spare := &fake{serial: "spare", opening: awaiting(dropped)}
			test.bad.serial = "bad"
			options := Options{Shard: true, Suite: suite.Options{Retries: test.retries}, Notify: func(string, string) { drop() }}
			got, _, err := drive(t.Context(), t, options, []*fake{test.bad, spare}, jobsOf(t, "screenshot\n"+press))
			moved := strings.Contains(test.want, "spare")
			if got != test.want || (err == nil) != moved || (spare.keys.Load() == 1) != moved {
				t.Errorf("got %s%v, with %d keys on the spare", got, err, spare.keys.Load())
			}
		})
	}
}

func TestAShardMayWakeItsPhone(t *testing.T) {
	t.Parallel()
	sleeper := &fake{serial: "sleeper", shown: func(_ context.Context, f *fake) error {
		if f.keys.Load() == 0 {
			return executor.ErrAsleep
		}
		return nil
	}}
	if got, _, err := drive(t.Context(), t, Options{Shard: true}, []*fake{sleeper}, jobsOf(t, "press home")); got != "0@sleeper passed; " {
		t.Errorf("got %s%v", got, err)
	}
}

func TestShardsThatNoPhoneIsLeftForFail(t *testing.T) {
	t.Parallel()
	got, _, err := drive(t.Context(), t, Options{Shard: true}, []*fake{{serial: "only", pressed: failing(errGone)}}, jobsOf(t, press, press))
	if got != "0@only failed; 1@ not run; " || !errors.Is(err, errNoPhoneLeft) {
		t.Errorf("got %s%v", got, err)
	}
}

func TestAFlowThatNoPhoneCanRunIsBadInput(t *testing.T) {
	t.Parallel()
	for _, shard := range []bool{false, true} {
		a := &fake{serial: "a"}
		_, _, err := drive(t.Context(), t, Options{Shard: shard}, []*fake{a, {serial: "b"}}, jobsOf(t, press, `hover "A"`))
		if !errors.Is(err, suite.ErrRefused) || suite.Unavailable(err) || strings.Count(err.Error(), "needs a mouse") != 1 || a.keys.Load() > 0 {
			t.Errorf("sharded %v: %v", shard, err)
		}
	}
}

func TestAnInterruptedRunLeavesItsRecord(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	busy := &fake{serial: "busy", pressed: func(context.Context, *fake) error { interrupt(); return ctx.Err() }}
	got, summary, _ := drive(ctx, t, Options{}, []*fake{busy, {serial: "mute", opening: awaiting(nil)}}, jobsOf(t, press, press))
	if got != "0@busy failed; 1@busy not run; 0@mute not run; 1@mute not run; " || summary.Status != runfolder.Interrupted {
		t.Errorf("got %s%s", got, summary.Status)
	}
}

func TestATwinIsNoFailure(t *testing.T) {
	t.Parallel()
	got, _, err := drive(t.Context(), t, Options{}, []*fake{{serial: "cable"}, {serial: "wifi", opening: failing(ErrTwin)}}, jobsOf(t, press))
	if got != "0@cable passed; " || err != nil {
		t.Errorf("got %s%v", got, err)
	}
}

func TestTheOverviewKeepsSecrets(t *testing.T) {
	t.Parallel()
	var options Options
	options.Suite.Agent.Secrets = map[string]string{"PIN": "hunter22"}
	leak := failing(fmt.Errorf("%w: input text hunter22", executor.ErrUnavailable))
	_, summary, _ := drive(t.Context(), t, options, []*fake{{serial: "a", pressed: leak}, {serial: "b", opening: leak}}, jobsOf(t, press, press))
	if text := fmt.Sprint(summary); strings.Contains(text, "hunter22") || !strings.Contains(text, "input text •••") {
		t.Error(text)
	}
}
