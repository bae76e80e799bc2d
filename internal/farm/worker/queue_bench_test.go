//go:build unix

package worker_test

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"mobagent/internal/farm"
	"mobagent/internal/farm/farmtest"
	"mobagent/internal/farm/server"
	"mobagent/internal/farm/worker"
)

// BenchmarkQueue times the farm alone: each job does nothing but store a small report. Servers, workers and the
// submitter share the process, so its CPU time is that of them all.
func BenchmarkQueue(b *testing.B) {
	for _, shape := range []struct{ servers, workers, devices int }{{1, 3, 32}, {3, 3, 32}, {3, 30, 32}} {
		b.Run(fmt.Sprintf("servers=%d/devices=%d", shape.servers, shape.workers*shape.devices), func(b *testing.B) {
			if b.N == 1 {
				return // the trial run, which is not worth a cluster
			}
			address := cluster(b, shape.servers)
			client := farmtest.Client(b, address)
			for w := range shape.workers {
				var serials []string
				for d := range shape.devices {
					serials = append(serials, fmt.Sprint(w, "-", d))
				}
				hire(b, farmtest.Client(b, address), newBench(serials...), worker.Options{Name: fmt.Sprint(w), Log: func(string) {}})
			}
			farmtest.Until(b, "all devices are ready", func() bool {
				workers, _ := client.Workers(b.Context())
				return len(farm.Matching(workers, nil)) == shape.workers*shape.devices
			})
			before := cpuTime(b)
			b.ResetTimer()
			for _, ended := range farmtest.Await(b, client, farmtest.Submit(b, client, slices.Repeat([]farm.Job{job("j", "report")}, b.N)...)...) {
				if ended.State != farm.Passed || len(ended.Attempts) != 1 {
					b.Fatalf("%+v", ended)
				}
			}
			b.StopTimer()
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "jobs/s")
			b.ReportMetric((cpuTime(b)-before).Seconds()*1000/float64(b.N), "cpu-ms/job")
		})
	}
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func cluster(b *testing.B, size int) string {
	if size == 1 {
		return farmtest.Serve(b)
	}
	var routes, addresses []string
	for range size {
		routes = append(routes, farmtest.FreeAddress(b))
	}
	for _, route := range routes {
		running, err := server.Start(b.Context(), server.Options{Listen: "127.0.0.1:0", Dir: b.TempDir(), Cluster: route, Peers: routes})
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(running.Close)
		addresses = append(addresses, running.Address())
	}
	return strings.Join(addresses, ",")
}
