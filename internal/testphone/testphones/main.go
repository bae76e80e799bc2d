// Command testphones runs test phones behind an adb server of their own, so that a benchmark does not count their memory.
//
//	testphones -n 32 -realistic -- bin/mobagent bench --devices all
//
// With no command it prints the variables that lead to the server, a line each and then an empty line, and runs until
// it is interrupted.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"log"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"mobagent/internal/testphone"
)

func main() {
	log.SetFlags(0)
	names := slices.Sorted(maps.Keys(testphone.Profiles))
	count := flag.Int("n", 1, "how many phones")
	chosen := flag.String("profile", "android15", "profiles to take in turn, with commas: "+strings.Join(names, ", ")+"; mixed is all that take input")
	realistic := flag.Bool("realistic", false, "take as long as a phone on USB 2")
	bandwidth := flag.Float64("bandwidth", 0, "the link's speed in `MB/s`")
	var size image.Point
	flag.Func("size", "the panel's `WIDTHxHEIGHT`, in place of the profile's", func(text string) error {
		_, err := fmt.Sscanf(text, "%dx%d", &size.X, &size.Y)
		return err
	})
	flag.Parse()

	if *chosen == "mixed" {
		names = slices.DeleteFunc(names, func(name string) bool { return testphone.Profiles[name].RefusesInput })
	} else {
		names = strings.Split(*chosen, ",")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	p := &process{ctx: ctx}
	p.Cleanup(stop)
	server := testphone.StartServer(p)
	for i := range *count {
		profile, known := testphone.Profiles[names[i%len(names)]]
		if !known {
			p.Fatalf("there is no profile named %q", names[i%len(names)])
		}
		if *realistic {
			profile.Delays = testphone.Realistic
		}
		profile.Delays.Bandwidth = cmp.Or(int(*bandwidth*(1<<20)), profile.Delays.Bandwidth)
		if size != (image.Point{}) {
			profile.Size, profile.Override = size, image.Point{}
		}
		server.Attach(p, profile)
	}
	if flag.NArg() == 0 {
		fmt.Print(strings.Join(server.Env(), "\n"), "\n\n")
		<-ctx.Done()
		p.exit(0)
	}
	command := exec.CommandContext(ctx, flag.Arg(0), flag.Args()[1:]...)
	command.Env = append(os.Environ(), server.Env()...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		p.Fatalf("%v", err)
	}
	p.exit(command.ProcessState.ExitCode())
}

// A process owns phones as a test does.
type process struct {
	ctx      context.Context
	cleanups []func()
}

func (p *process) Helper()                  {}
func (p *process) Context() context.Context { return p.ctx }
func (p *process) Cleanup(cleanup func())   { p.cleanups = append(p.cleanups, cleanup) }

func (p *process) Fatalf(format string, args ...any) {
	log.Printf(format, args...)
	p.exit(1)
}

func (p *process) TempDir() string {
	folder, err := os.MkdirTemp("", "testphones")
	if err != nil {
		p.Fatalf("%v", err)
	}
	p.Cleanup(func() { _ = os.RemoveAll(folder) })
	return folder
}

func (p *process) exit(code int) {
	for _, cleanup := range slices.Backward(p.cleanups) {
		cleanup()
	}
	os.Exit(code)
}
