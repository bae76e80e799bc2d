// Package phones is a worker's Android phones, with one set of models for them all.
package phones

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"mobagent/executor/android"
	"mobagent/executor/android/adb"
	"mobagent/internal/farm"
	"mobagent/internal/farm/access"
	"mobagent/internal/farm/worker"
	"mobagent/internal/fleet"
	"mobagent/planner"
)

// A Host implements worker.Host.
type Host struct {
	// Server is the adb server.
	Server adb.Server
	// Only, unless empty, holds the serials of the phones to use.
	Only      []string
	Scheduler *fleet.Scheduler
	// Secrets are all that a job can ask for.
	Secrets map[string]string
	// Goals has the worker's models, and the limits on their use, which no job can raise.
	Goals   *planner.Options
	Metrics *worker.Metrics

	// unmarkable holds the serials of the phones that have refused a mark.
	unmarkable sync.Map
}

// Serials lists the phones that adb knows.
func (h *Host) Serials(ctx context.Context) (serials []string, err error) {
	entries, err := android.List(ctx, android.Options{Server: h.Server.Address})
	for _, entry := range entries {
		if len(h.Only) == 0 || slices.Contains(h.Only, entry.Serial) {
			serials = append(serials, entry.Serial)
		}
	}
	return serials, err
}

// markProperty is one that adb's shell may set, and that a restart clears.
const markProperty = "debug.mobagent.id"

var markPattern = regexp.MustCompile(`^[A-Z2-7]{26}$`)

// ID is a random mark that the first worker leaves on the phone. Nothing that a phone says of itself will do: emulators and
// cheap phones share their serial numbers, and one phone has several serials in adb.
func (h *Host) ID(ctx context.Context, serial string) (string, error) {
	shell, err := h.Server.Shell(ctx, serial)
	if err != nil {
		return "", h.explain(ctx, serial, err)
	}
	for tried := false; ; tried = true {
		said, err := shell.Run(ctx, adb.Command{Line: "getprop " + markProperty})
		if err != nil {
			return "", h.explain(ctx, serial, err)
		}
		if mark := strings.TrimSpace(string(said.Stdout)); markPattern.MatchString(mark) {
			return mark, nil
		}
		if _, refused := h.unmarkable.Load(serial); refused || tried {
			h.unmarkable.Store(serial, true)
			return h.address(serial), nil
		}
		// If two workers both find none, the loser learns of it when it asks again before its first job.
		line := fmt.Sprintf(`[ -n "$(getprop %s)" ] || setprop %[1]s %.26s`, markProperty, rand.Text())
		if _, err := shell.Run(ctx, adb.Command{Line: line}); err != nil {
			return "", h.explain(ctx, serial, err)
		}
	}
}

// address stands in for the mark of a phone that takes none.
func (h *Host) address(serial string) string {
	if phone, _, _ := net.SplitHostPort(serial); !access.IsLoopback(phone) && !strings.HasPrefix(serial, "emulator-") {
		return serial
	}
	machine, _, _ := net.SplitHostPort(h.Server.Address)
	if access.IsLoopback(machine) {
		machine, _ = os.Hostname() // without one, phones are only taken for the same too readily
	}
	return machine + "/" + serial
}

// explain prefers the words and the remedy that opening the phone would give.
func (h *Host) explain(ctx context.Context, serial string, cause error) error {
	phone, err := h.open(ctx, serial)
	if err != nil {
		return err
	}
	return errors.Join(cause, phone.Close())
}

func (h *Host) open(ctx context.Context, serial string) (*android.Device, error) {
	return android.Open(ctx, android.Options{Serial: serial, Server: h.Server.Address})
}

// Labels are what the phone says of itself, and the secrets that its jobs can have.
func (h *Host) Labels(ctx context.Context, serial string) (farm.Labels, error) {
	phone, err := h.open(ctx, serial)
	if err != nil {
		return nil, err
	}
	defer phone.Close()
	info, err := phone.Describe(ctx)
	labels := farm.Labels{"maker": info.Maker, "model": info.Model, "android": info.Android}
	if info.API > 0 {
		labels["api"] = strconv.Itoa(info.API)
	}
	maps.DeleteFunc(labels, func(key, value string) bool {
		_, _, unfit := farm.ParseLabel(key + "=" + value)
		return unfit != nil || len(value) > maxLabel
	})
	for name := range h.Secrets {
		labels[farm.SecretLabel(name)] = "yes"
	}
	return labels, err
}

// maxLabel is longer than any value of an Android property.
const maxLabel = 128
