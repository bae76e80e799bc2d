package android

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"mobagent/executor"
	"mobagent/executor/android/adb"
)

// dumpTimeout is the 10 s that uiautomator waits for a still screen, and as much again to start and to write.
const dumpTimeout = 20 * time.Second

var (
	errNoRoot = errors.New("uiautomator found no window")
	errCutOff = errors.New("the dump broke off")
	errTaken  = errors.New("another automation tool holds the device's UiAutomation service (already registered)\n" +
		"  Stop it (Appium, uiautomator2, Maestro), or use --vision-only")

	emptyDump = regexp.MustCompile(`<hierarchy[^>]*/>`)
)

// A dumper runs one dump at a time: Android admits one UiAutomation client, and kills a second.
type dumper struct {
	turn    chan struct{}
	closed  chan struct{}
	closing sync.Once

	// The rest belongs to whoever has the turn.
	slow    time.Duration // what a failure must have cost to be remembered
	viaFile bool          // this device loses what is written to /dev/tty
	failed  failedDump
}

func newDumper() *dumper {
	return &dumper{turn: make(chan struct{}, 1), closed: make(chan struct{}), slow: slowFailure}
}

// inTurn runs job when no other is running. A job outlives a caller who gives up, because a dump that is cut off
// may go on holding the device's one connection.
func (q *dumper) inTurn(ctx context.Context, job func(context.Context) ([]byte, error)) ([]byte, error) {
	select {
	case q.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-q.closed:
		return nil, errors.New("the device is closed")
	}
	jobCtx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		select {
		case <-q.closed:
			cancel()
		case <-jobCtx.Done():
		}
	}()
	var dump []byte
	var err error
	done := make(chan struct{})
	go func() {
		dump, err = job(jobCtx)
		cancel()
		<-q.turn
		close(done)
	}()
	select {
	case <-done:
		return dump, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// close ends the running job and waits for it.
func (q *dumper) close() {
	q.closing.Do(func() {
		close(q.closed)
		q.turn <- struct{}{}
	})
}

// dump returns the XML of the active window. The terminal takes one round trip and leaves no file that could go stale.
func (d *Device) dump(ctx context.Context) ([]byte, error) {
	command := adb.Command{Line: "uiautomator dump /dev/tty", Terminal: true, Timeout: dumpTimeout}
	if d.dumps.viaFile {
		// The name is new each time, so that no earlier dump can be read in place of one that failed.
		file := scratchPrefix + rand.Text() + ".xml"
		command = adb.Command{Line: fmt.Sprintf("uiautomator dump %[1]s; cat %[1]s; rm -f %[1]s", file), Timeout: dumpTimeout}
	}
	// A dump that broke off may still be running, so none follows it unasked.
	var out output
	err := d.send(ctx, "the dump", func() (err error) {
		out.Result, err = d.shell.Run(ctx, command)
		return err
	})
	switch {
	case errors.Is(err, adb.ErrSilent):
		return nil, fmt.Errorf("uiautomator gave no answer for %v", dumpTimeout)
	case errors.Is(err, executor.ErrUncertain):
		return nil, errCutOff
	case err != nil:
		return nil, err
	case bytes.Contains(out.Stdout, []byte("</hierarchy>")), emptyDump.Match(out.Stdout):
		return out.Stdout, nil
	case bytes.Contains(out.Stdout, []byte("<hierarchy")):
		return nil, errCutOff
	}
	if !d.dumps.viaFile && out.failure() == "" {
		d.dumps.viaFile = true
		return d.dump(ctx)
	}
	return nil, dumpError(out)
}

func dumpError(out output) error {
	switch text := out.text(); {
	case strings.Contains(text, "could not get idle state"):
		return errors.New("uiautomator could not get idle state: the screen never stops moving")
	case strings.Contains(text, "null root node"):
		return errNoRoot
	case strings.Contains(text, "already registered"):
		return errTaken
	case strings.Contains(text, "Killed"):
		return errors.New("uiautomator was killed, as happens when another automation tool is running\n  Stop that, or use --vision-only")
	}
	return cmp.Or(out.check("uiautomator"), errors.New("uiautomator wrote no tree"))
}
