package main

import (
	"fmt"
	"strings"
	"testing"

	"mobagent/internal/testphone"
)

func TestDevicesAndDoctor(t *testing.T) {
	server := testphone.StartServer(t)
	server.Setenv(t)
	check := func(command string, code int, inStdout, inStderr string) {
		t.Helper()
		var stdout, stderr strings.Builder
		got := execute(t.Context(), strings.Fields("mobagent "+command), &stdout, &stderr)
		if got != code || !strings.Contains(stdout.String(), inStdout) || !strings.Contains(stderr.String(), inStderr) {
			t.Errorf("%s: exit code %d\n%s\n%s", command, got, &stdout, &stderr)
		}
	}
	check("devices", exitDone, "", "no Android device")
	check("devices extra", exitUsage, "", "no arguments")

	ready := server.Attach(t, testphone.Profile{})
	check("devices", exitDone, ready.Serial+"  device  Test_Phone\n", "")
	check("devices --json", exitDone, fmt.Sprintf(`{"serial":%q,"state":"device","model":"Test_Phone"`, ready.Serial), "")

	server.Attach(t, testphone.Profile{Unauthorized: true})
	check("devices", exitDone, "unauthorized", "Allow USB debugging")
	check("doctor", exitUnavailable, "Allow USB debugging", "")
	check("doctor --json --device "+ready.Serial, exitDone, `{"check":"tree","status":"ok"`, "")

	t.Setenv("ADB_SERVER_SOCKET", "nonsense")
	check("devices", exitUnavailable, "", "ADB_SERVER_SOCKET")
}
