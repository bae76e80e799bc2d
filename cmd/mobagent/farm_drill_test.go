//go:build unix

package main

import (
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"mobagent/internal/farm"
	"mobagent/internal/farm/access"
	"mobagent/internal/farm/farmtest"
	"mobagent/internal/farm/submitter"
	"mobagent/internal/testphone"
)

var (
	drillJobs   = flag.Int("drill.jobs", 40, "how many jobs TestFarmDrill runs")
	drillPhones = flag.Int("drill.phones", 2, "how many phones each of its workers has")
	drillLease  = flag.Duration("drill.lease", 4*time.Second, "its workers' lease")
)

// TestFarmDrill runs jobs over three workers and three servers, with TLS, and kills one of each. Half the jobs are safe
// to repeat. Each opens a link as it begins and another as it ends, so the phones' own logs say what really ran.
func TestFarmDrill(t *testing.T) {
	t.Parallel()
	addresses := []string{farmtest.FreeAddress(t), farmtest.FreeAddress(t), farmtest.FreeAddress(t)}
	rig := newFarmRig(t, addresses...)
	rig.start("keys", "keys").exits(0)
	rig.env = append(rig.env, "MOBAGENT_FARM_KEYS=keys/client.pem")
	servers := startCluster(rig, addresses)

	// The second worker also sees the first one's phones, and takes them over.
	kinds := []string{"once", "again"}
	var phones []*testphone.Phone
	var workers []*farmProcess
	for i := range 3 {
		var serials []string
		for range *drillPhones {
			phones = append(phones, rig.adb.Attach(t, testphone.Profile{Size: image.Pt(240, 400)}))
		}
		args := []string{"worker", "--name", fmt.Sprint("host", i+1), "--lease", drillLease.String(), "--metrics", "off"}
		for n, phone := range phones[i/2*2**drillPhones:] {
			serials, args = append(serials, phone.Serial), append(args, "--label", "kind="+kinds[n%2]+"@"+phone.Serial)
		}
		workers = append(workers, rig.start(append(args, "--devices", strings.Join(serials, ","))...).says(": ready", *drillPhones))
	}
	for n := range *drillJobs {
		name := fmt.Sprintf("%s/%04d", kinds[n%2], n)
		rig.write(name+".flow", fmt.Sprintf("open https://farm.example/begin/%s\nopen https://farm.example/end/%[1]s\n", name))
	}

	began := time.Now()
	once := rig.start("submit", "once", "--label", "kind=once", "--vision-only", "--json")
	again := rig.start("submit", "again", "--label", "kind=again", "--vision-only", "--json", "--repeatable")
	finished := func() int { return strings.Count(once.stderr.String()+again.stderr.String(), " passed: ") }
	farmtest.Until(t, "a tenth have passed", func() bool { return finished() >= *drillJobs/10 })
	killInMidFlow(t, workers[0], phones[:*drillPhones])
	t.Logf("%5.1f s: killed the worker host1, after %d jobs", time.Since(began).Seconds(), finished())
	farmtest.Until(t, "a third have passed", func() bool { return finished() >= *drillJobs/3 })
	servers[jobsLeader(rig, addresses)].kill()
	t.Logf("%5.1f s: killed the server that led the jobs' stream, after %d jobs", time.Since(began).Seconds(), finished())
	for done := 0; !once.hasEnded() || !again.hasEnded(); done = finished() {
		farmtest.Until(t, "another job ends", func() bool { return finished() > done || once.hasEnded() && again.hasEnded() })
	}
	took := time.Since(began)

	results := append(once.exits(exitFailed).results(), again.results()...)
	t.Logf("%5.1f s: %s; %.1f jobs a second on %d phones", took.Seconds(), audit(rig, results, phones), float64(len(results))/took.Seconds(), len(phones))
	workers[1].says(": ready", 2**drillPhones)
	rig.start("status").exits(0).says(fmt.Sprintf("stored: %d jobs", *drillJobs), 1).says("3 replicas", 1)
}

// startCluster returns the servers by their names.
func startCluster(rig *farmRig, addresses []string) map[string]*farmProcess {
	routes := []string{farmtest.FreeAddress(rig.t), farmtest.FreeAddress(rig.t), farmtest.FreeAddress(rig.t)}
	var started []*farmProcess
	for i, address := range addresses {
		started = append(started, rig.start("serve", "--listen", address, "--dir", fmt.Sprint("data", i), "--keys", "keys/server.pem",
			"--cluster", routes[i], "--peer", strings.Join(routes, ",")))
	}
	servers := map[string]*farmProcess{}
	for i, server := range started {
		server.says("the farm is at", 1)
		name, err := os.ReadFile(filepath.Join(rig.dir, fmt.Sprint("data", i), "name"))
		if err != nil {
			rig.t.Fatal(err)
		}
		servers[string(name)] = server
	}
	return servers
}

func jobsLeader(rig *farmRig, addresses []string) (name string) {
	js, err := jetstream.New(farmtest.Connect(rig.t, access.Options{Servers: strings.Join(addresses, ","), Keys: filepath.Join(rig.dir, "keys")}))
	farmtest.Until(rig.t, "the jobs' stream has a leader", func() bool {
		var stream jetstream.Stream
		if stream, err = js.Stream(rig.t.Context(), "MOBAGENT_JOBS"); err == nil {
			name = stream.CachedInfo().Cluster.Leader
		}
		return name != ""
	})
	return name
}

// killInMidFlow has the worker's phones hang at the end of their jobs, and kills it once they all do.
func killInMidFlow(t *testing.T, worker *farmProcess, phones []*testphone.Phone) {
	var ending string
	farmtest.Until(t, "the command that ends a job is known", func() bool {
		for _, line := range phones[0].State().Commands {
			if start, _, ends := strings.Cut(line, "/end/"); ends {
				ending = start + "/end/"
			}
		}
		return ending != ""
	})
	sent := make([]int, len(phones))
	for i, phone := range phones {
		phone.Update(func(s *testphone.State) { s.HangAt, sent[i] = ending, len(s.Commands) })
		defer phone.Update(func(s *testphone.State) { s.HangAt = "" })
	}
	for i, phone := range phones {
		farmtest.Until(t, "the phone hangs", func() bool {
			return slices.ContainsFunc(phone.State().Commands[sent[i]:], func(line string) bool { return strings.HasPrefix(line, ending) })
		})
	}
	worker.kill()
}

// audit compares what the submitters were told with what the phones saw, and sums it up.
func audit(rig *farmRig, results []submitter.Result, phones []*testphone.Phone) string {
	t, begun, ended := rig.t, map[string][]string{}, map[string][]string{}
	for _, phone := range phones {
		links := opened(phone)
		for i, link := range links {
			if name, is := strings.CutPrefix(link, "begin/"); is {
				begun[name] = append(begun[name], phone.Serial)
			} else if name = strings.TrimPrefix(link, "end/"); i > 0 && links[i-1] == "begin/"+name {
				ended[name] = append(ended[name], phone.Serial)
			} else {
				t.Errorf("%s: another job ran in the middle of %s", phone.Serial, name)
			}
		}
	}
	reported, counts := map[string]bool{}, map[string]int{}
	for _, r := range results {
		name, state := strings.TrimSuffix(r.Flow, ".flow"), farm.State(r.Status)
		_, noReport := os.Stat(filepath.Join(rig.dir, r.Report))
		switch repeatable := strings.HasPrefix(name, "again"); {
		case reported[name]:
			t.Errorf("%s was reported twice", name)
		case len(begun[name]) > 1+r.Interruptions || !repeatable && r.Interruptions > 0:
			t.Errorf("%s began on %q, with %d interruptions", name, begun[name], r.Interruptions)
		case state == farm.Passed && (!slices.Contains(ended[name], r.Device) || r.Report == "" || noReport != nil):
			t.Errorf("%s passed on %s, but ended on %q, with the report %q", name, r.Device, ended[name], r.Report)
		case state != farm.Passed && (state != farm.Interrupted || repeatable && r.Interruptions+1 < farm.MaxAttempts):
			t.Errorf("%s is %s: %s", name, state, r.Error)
		case state == farm.Passed && r.Interruptions > 0:
			counts["again"]++
		default:
			counts[string(state)]++
		}
		reported[name] = true
	}
	if len(reported) != *drillJobs || counts["interrupted"] == 0 || counts["again"] == 0 {
		t.Errorf("%d of %d jobs were reported, and the kill must show in both kinds: %v", len(reported), *drillJobs, counts)
	}
	return fmt.Sprintf("%d jobs reported, once each: %d passed at once, %d passed after an interruption, %d interrupted and not repeated",
		len(reported), counts["passed"], counts["again"], counts["interrupted"])
}
