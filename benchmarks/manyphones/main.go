//go:build linux

// Command manyphones runs `mobagent run --devices` on more and more of the attached phones, and prints the throughput
// and the memory of that process. `make bench-phones` attaches test phones for it.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"mobagent/agent"
	"mobagent/benchmarks"
	"mobagent/executor/android"
)

func main() {
	log.SetFlags(0)
	least := flag.Int("from", 1, "after one phone, go on with this many")
	flag.Usage = func() { log.Print("usage: manyphones [-from N] MOBAGENT run FILE.flow [FLAG...]") }
	if flag.Parse(); flag.NArg() == 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := sweep(context.Background(), flag.Args(), *least); err != nil {
		log.Fatal(err)
	}
}

func sweep(ctx context.Context, command []string, least int) error {
	entries, err := android.List(ctx, android.Options{})
	if err != nil {
		return err
	} else if len(entries) == 0 {
		return android.ErrNoDevice
	}
	var serials []string
	for _, entry := range entries {
		serials = append(serials, entry.Serial)
	}
	fmt.Print(benchmarks.ThisMachine(), "\n\n",
		"| Phones | Steps a second | Step p50, ms | Step p95, ms | CPU a step, ms | Peak memory, MB | For each added phone, MB |\n",
		"|---|---|---|---|---|---|---|\n")
	var alone float64
	for count := 1; count <= len(serials); count = max(2*count, least) {
		r, err := measure(ctx, command, serials[:count])
		if err != nil {
			return fmt.Errorf("on %d phones: %w", count, err)
		}
		steps, added := float64(len(r.stepMS)), ""
		if count == 1 {
			alone = r.peakMB
		} else {
			added = fmt.Sprintf("%.0f", (r.peakMB-alone)/float64(count-1))
		}
		fmt.Printf("| %d | %.1f | %.0f | %.0f | %.0f | %.0f | %s |\n", count, steps/r.wall.Seconds(),
			benchmarks.Percentile(r.stepMS, 50), benchmarks.Percentile(r.stepMS, 95), benchmarks.Milliseconds(r.cpu)/steps, r.peakMB, added)
	}
	return nil
}

// A reading is of one process, from its start to its exit.
type reading struct {
	wall, cpu time.Duration
	peakMB    float64
	// stepMS has the steps that changed the screen.
	stepMS []float64
}

func measure(ctx context.Context, command, serials []string) (r reading, err error) {
	out, err := os.MkdirTemp("", "manyphones")
	if err != nil {
		return r, err
	}
	defer os.RemoveAll(out)
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Args = append(process.Args, "--devices", strings.Join(serials, ","), "--json", "--out", out)
	began := time.Now()
	lines, err := process.Output()
	if exit, is := errors.AsType[*exec.ExitError](err); is {
		return r, fmt.Errorf("%w\n%s", err, exit.Stderr)
	} else if err != nil {
		return r, err
	}
	state := process.ProcessState
	r = reading{wall: time.Since(began), cpu: state.UserTime() + state.SystemTime(), peakMB: float64(state.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / 1e6}
	for line := range bytes.Lines(lines) {
		var result agent.Result
		if err := json.Unmarshal(line, &result); err != nil {
			return r, err
		}
		for _, step := range result.Steps {
			if step.Verdict == "unchanged" {
				return r, fmt.Errorf("%s changed nothing, and would flatter the figures", step.Step)
			} else if step.Verdict != "" {
				r.stepMS = append(r.stepMS, float64(step.MS))
			}
		}
	}
	return r, nil
}
