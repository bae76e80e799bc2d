package fleet

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"

	"mobagent/executor"
	"mobagent/executor/android"
)

// ErrTwin is wrapped by the error of opening a phone that is among the others under another serial, as when it is
// attached by both cable and Wi-Fi. Two flows at once on one screen would each tap on the other's.
var ErrTwin = errors.New("left out, as it is the same phone")

// openOnce opens a phone, unless one of the ready serials is a more direct way to it.
func openOnce(ctx context.Context, options android.Options, ready []string) (executor.Device, error) {
	phone, err := android.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	info, _ := phone.Describe(ctx) // a phone that does not say is taken for itself
	if twin := TwinOf(options.Serial, info.SerialNumber, ready); twin != "" {
		return nil, errors.Join(fmt.Errorf("%w as %s", ErrTwin, twin), phone.Close())
	}
	return phone, nil
}

// TwinOf returns the serial, among others, by which a phone is reached more directly; "" if there is none.
// Equal serial numbers alone prove nothing, since emulators and cheap phones all have the same.
func TwinOf(serial, serialNumber string, others []string) string {
	byCable := func(other string) bool { return other == serialNumber }
	// Wireless debugging announces a phone as adb-NUMBER-RANDOM._adb-tls-connect._tcp.
	announced := func(other string) bool {
		return serialNumber != "" && strings.HasPrefix(other, "adb-"+serialNumber+"-")
	}
	emulated := func(other string) bool { return other == emulatorAt(serial) }
	sorted := slices.Sorted(slices.Values(others))
	for _, way := range []func(string) bool{byCable, announced, emulated} {
		if i := slices.IndexFunc(sorted, way); i >= 0 && sorted[i] != serial {
			return sorted[i]
		} else if i >= 0 {
			break
		}
	}
	return ""
}

// emulatorAt names the emulator that would listen at a local address: adb's port is the one after its console's.
func emulatorAt(address string) string {
	host, port, _ := net.SplitHostPort(address)
	number, err := strconv.Atoi(port)
	if err != nil || host != "localhost" && host != "127.0.0.1" {
		return ""
	}
	return fmt.Sprint("emulator-", number-1)
}
