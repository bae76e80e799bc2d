package worker_test

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"mobagent/internal/farm"
	"mobagent/internal/farm/farmtest"
	"mobagent/internal/farm/worker"
)

func TestNoJobWaitsBehindOneThatNoDeviceCanTake(t *testing.T) {
	t.Parallel()
	client, phones := farmtest.Client(t, farmtest.Serve(t)), newBench("a")
	jobs := farmtest.Submit(t, client, job("first", "pass", "serial=b"), job("second", "pass"))
	hire(t, client, phones, worker.Options{Name: "w"})
	expect(t, farmtest.Await(t, client, jobs[1])[0], farm.Passed, 1)
	phones.with(func() { phones.ids["b"] = "a new phone" })
	expect(t, farmtest.Await(t, client, jobs[0])[0], farm.Passed, 1)
	if got := phones.starts(); !slices.Equal(got, []string{"second@a", "first@b"}) {
		t.Error(got)
	}
}

func TestALongQueueDoesNotHoldUpAnother(t *testing.T) {
	t.Parallel()
	client, phones := farmtest.Client(t, farmtest.Serve(t)), newBench("a")
	hire(t, client, phones, worker.Options{Name: "w"})
	jobs := farmtest.Submit(t, client, append([]farm.Job{job("gate", "hold")}, slices.Repeat([]farm.Job{job("many", "pass")}, 200)...)...)
	phones.awaitStarts(t, 1)
	jobs = append(jobs, farmtest.Submit(t, client, job("one", "pass", "serial=a"))...)
	close(phones.release)
	farmtest.Await(t, client, jobs...)
	if place := slices.Index(phones.starts(), "one@a"); place > 100 {
		t.Errorf("it ran as number %d", place)
	}
}

func TestADeviceThatSeveralSeeRunsOneJobAtATime(t *testing.T) {
	t.Parallel()
	address, phones := farmtest.Serve(t), newBench("cable")
	phones.ids["wifi"] = phones.ids["cable"]
	client := farmtest.Client(t, address)
	stop := map[string]func(){}
	for _, name := range []string{"one", "two"} {
		stop[name] = hire(t, farmtest.Client(t, address), phones, worker.Options{Name: name})
	}
	jobs := farmtest.Submit(t, client, job("held", "hold"), job("next", "pass"))
	var owner string
	farmtest.Until(t, "three stand by", func() bool {
		workers, _ := client.Workers(t.Context())
		standing := 0
		for _, w := range workers {
			for _, device := range w.Devices {
				if strings.HasPrefix(device.Trouble, "standing by") {
					standing++
				} else if device.Job != "" {
					owner = w.Name
				}
			}
		}
		return standing == 3 && owner != "" && len(phones.starts()) > 0
	})
	stop[owner]()
	ended := farmtest.Await(t, client, jobs...)
	expect(t, ended[0], farm.Interrupted, 1)
	if expect(t, ended[1], farm.Passed, 1); ended[1].Latest().Worker == owner || phones.clashes > 0 {
		t.Errorf("%s ran the next job, with %d clashes", ended[1].Latest().Worker, phones.clashes)
	}
}

func TestAWorkerThatIsCutOffStopsBeforeAnotherStarts(t *testing.T) {
	t.Parallel()
	address, phones := farmtest.Serve(t), newBench("a", "b")
	client, link := farmtest.Client(t, address), farmtest.NewLink(t, address)
	hire(t, farmtest.Client(t, link.Address), phones, worker.Options{Name: "far", Lease: 4 * time.Second})
	jobs := farmtest.Submit(t, client, job("once", "hold"), repeatable(job("again", "hold")))
	phones.awaitStarts(t, 2)
	hire(t, client, phones, worker.Options{Name: "near"})
	link.Mute.Store(true)
	phones.awaitStarts(t, 3)
	close(phones.release)
	ended := farmtest.Await(t, client, jobs...)
	expect(t, ended[0], farm.Interrupted, 1)
	if expect(t, ended[1], farm.Passed, 2); phones.clashes > 0 {
		t.Error("both workers used a phone at once")
	}

	// Back in touch, it can change nothing that was settled, and joins anew.
	link.Mute.Store(false)
	farmtest.Until(t, "it stands by", func() bool {
		workers, _ := client.Workers(t.Context())
		return len(workers) == 2 && len(workers[0].Devices) == 2 && workers[0].Devices[0].Trouble != ""
	})
	if now := farmtest.Await(t, client, jobs...); now[0].Latest() != ended[0].Latest() || now[1].Latest() != ended[1].Latest() {
		t.Errorf("the jobs changed to %+v", now)
	}
}

func TestAJobWhoseAnswersAreLostEndsOnce(t *testing.T) {
	t.Parallel()
	address, phones := farmtest.Serve(t), newBench("a")
	client, link := farmtest.Client(t, address), farmtest.NewLink(t, address)
	hire(t, farmtest.Client(t, link.Address), phones, worker.Options{Name: "w", Lease: time.Minute})
	jobs := farmtest.Submit(t, client, slices.Repeat([]farm.Job{repeatable(job("j", "report"))}, 30)...)
	for _, after := range []int{5, 15} {
		phones.awaitStarts(t, after)
		link.Deaf.Store(true)
		time.Sleep(100 * time.Millisecond) // the length of the fault
		link.Deaf.Store(false)
	}
	for _, ended := range farmtest.Await(t, client, jobs...) {
		if expect(t, ended, farm.Passed, 1); ended.Latest().Results.Size == 0 {
			t.Errorf("%s has no results", ended.ID)
		}
	}
	if len(phones.starts()) != len(jobs) {
		t.Errorf("%d jobs started", len(phones.starts()))
	}
}

func TestCancellingAndLimits(t *testing.T) {
	t.Parallel()
	client, phones, metrics := farmtest.Client(t, farmtest.Serve(t)), newBench("a"), worker.NewMetrics()
	hire(t, client, phones, worker.Options{Name: "w", Metrics: metrics})
	limited := job("limited", "hold")
	limited.Spec.Limit = time.Millisecond
	jobs := farmtest.Submit(t, client, repeatable(job("running", "hold")), job("queued", "pass"), limited)
	phones.awaitStarts(t, 1)
	for _, i := range []int{1, 0} {
		if _, err := client.Cancel(t.Context(), jobs[i:i+1]); err != nil {
			t.Fatal(err)
		}
	}
	ended := farmtest.Await(t, client, jobs...)
	expect(t, ended[0], farm.Cancelled, 1)
	expect(t, ended[1], farm.Cancelled, 0)
	if expect(t, ended[2], farm.Failed, 1); !strings.Contains(ended[2].Latest().Error, "--limit") {
		t.Error(ended[2].Latest().Error)
	}

	url, stop, err := metrics.Serve("127.0.0.1:0", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	page, _ := io.ReadAll(response.Body)
	for _, line := range []string{`mobagent_jobs_total{state="cancelled"} 1`, `mobagent_jobs_total{state="failed"} 1`, "mobagent_lease_held 1", "mobagent_job_seconds_count 2"} {
		if !strings.Contains(string(page), line+"\n") {
			t.Errorf("the metrics lack %s", line)
		}
	}
}

func TestALostDeviceRests(t *testing.T) {
	t.Parallel()
	client, phones := farmtest.Client(t, farmtest.Serve(t)), newBench("a", "b", "c", "d")
	hire(t, client, phones, worker.Options{Name: "w"})
	ended := farmtest.Await(t, client, farmtest.Submit(t, client, job("once", "lose"), repeatable(job("again", "lose")))...)
	expect(t, ended[0], farm.Failed, 1)
	if expect(t, ended[1], farm.Interrupted, farm.MaxAttempts); ended[0].Code() != farm.CodeUnavailable {
		t.Errorf("exit code %d", ended[0].Code())
	}
	farmtest.Until(t, "a device is seen to rest", func() bool {
		workers, _ := client.Workers(t.Context())
		return slices.ContainsFunc(workers[0].Devices, func(d farm.Device) bool { return strings.HasPrefix(d.Trouble, "resting") })
	})
}

func TestAStoppingWorkerFinishesItsJobAndTakesNoOther(t *testing.T) {
	t.Parallel()
	client, phones := farmtest.Client(t, farmtest.Serve(t)), newBench("a")
	stop := hire(t, client, phones, worker.Options{Name: "w", Drain: time.Hour, Log: func(line string) {
		if strings.HasPrefix(line, "stopping") {
			close(phones.release)
		}
	}})
	jobs := farmtest.Submit(t, client, job("running", "hold"), job("queued", "pass"))
	phones.awaitStarts(t, 1)
	stop()
	now, err := client.Jobs(t.Context(), farm.Submission(jobs[0].ID))
	workers, fault := client.Workers(t.Context())
	if err != nil || fault != nil || len(workers) > 0 {
		t.Fatal(err, fault, workers)
	}
	expect(t, now[0], farm.Passed, 1)
	expect(t, now[1], farm.Queued, 0)
}
