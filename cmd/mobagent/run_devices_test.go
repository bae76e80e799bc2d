package main

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"mobagent/internal/testphone"
)

// phonesCommand is `phones NAME...`, which attaches a phone of each model to one server and sets $NAME to its serial.
// The one named UNAUTHORISED is so.
func phonesCommand(t *testing.T, script *testscript.TestScript, names []string) {
	server := testphone.StartServer(t)
	for _, name := range names {
		script.Setenv(name, server.Attach(t, testphone.Profile{Model: name, Unauthorized: name == "UNAUTHORISED"}).Serial)
	}
	for _, setting := range server.Env() {
		name, value, _ := strings.Cut(setting, "=")
		script.Setenv(name, value)
	}
}
