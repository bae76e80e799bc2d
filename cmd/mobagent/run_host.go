package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"

	"github.com/urfave/cli/v2"

	"mobagent/executor/android"
	"mobagent/internal/fleet"
)

func devicesFlag(purpose string) cli.Flag {
	return &cli.StringFlag{Name: "devices", Usage: purpose + ": all, or `SERIALS` with commas between them"}
}

// checkDevices refuses what makes no sense with --devices, or without.
func checkDevices(c *cli.Context) error {
	if !c.IsSet("devices") {
		if c.Bool("shard") {
			return usagef("--shard shares flows among phones; add --devices all")
		}
		return nil
	}
	for _, flag := range []string{"device", "url", "viewport", "headed", "browser", "accept-dialogs", "record", "baseline", "growth", "frames", "verdicts"} {
		if c.IsSet(flag) {
			return usagef("--%s is not for several phones; leave out either it or --devices", flag)
		}
	}
	switch {
	case c.Count("devices") > 1:
		return usagef("give --devices once, with commas between the serials")
	case c.Bool("shard") && c.IsSet("e") && c.Args().Present():
		return usagef("with --shard, the steps of -e would not follow the flow before them; put them into its file")
	}
	return nil
}

// A host is the phones that --devices names, and the models that they share.
type host struct {
	phones    []fleet.Phone
	scheduler *fleet.Scheduler
	// output keeps the phones' lines whole.
	output sync.Mutex
}

func openHost(c *cli.Context) (_ *host, err error) {
	h := new(host)
	h.phones, err = fleet.Attached(c.Context, c.String("devices"), func(serial string) android.Options {
		return phoneOptions(c, serial, h.labelled(serial, c.App.ErrWriter))
	})
	if errors.Is(err, fleet.ErrSelection) {
		return nil, usagef("--devices: %w", err)
	} else if err != nil {
		return nil, err
	}
	keepHeapTight(len(h.phones))
	h.scheduler, err = fleet.NewScheduler(c.Context, perceptionOptions(c), len(h.phones))
	return h, err
}

// keepHeapTight collects sooner where there are many phones: a tenth of their heap is already several frames.
func keepHeapTight(phones int) {
	const many, percent = 8, 10
	if phones >= many && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

// labelled starts each line with the phone's serial, in a column as wide as the longest.
func (h *host) labelled(serial string, to io.Writer) io.Writer {
	width := 0
	for _, phone := range h.phones {
		width = max(width, len(phone.Serial))
	}
	return labelWriter{to, fmt.Sprintf("%-*s | ", width, printable(serial)), &h.output}
}

// A labelWriter takes whole lines.
type labelWriter struct {
	to    io.Writer
	label string
	turn  *sync.Mutex
}

func (w labelWriter) Write(text []byte) (int, error) {
	var labelled []byte
	for line := range bytes.Lines(text) {
		labelled = append(append(labelled, w.label...), line...)
	}
	w.turn.Lock()
	defer w.turn.Unlock()
	_, err := w.to.Write(labelled)
	return len(text), err
}
