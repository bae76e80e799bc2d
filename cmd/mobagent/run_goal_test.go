package main

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"mobagent/internal/scriptedmodel"
)

var scriptModels sync.Map

// modelCommand is `model FILE [CAPABILITY...]`, which serves the file's lines as replies at $MODEL and $OLLAMA_HOST,
// or `model asked`, which prints each request so far.
func modelCommand(t *testing.T, script *testscript.TestScript, args []string) {
	if args[0] != "asked" {
		server := scriptedmodel.Start(t, strings.Split(strings.TrimSpace(script.ReadFile(args[0])), "\n")...).Can(args[1:]...)
		scriptModels.Store(script, server)
		script.Setenv("MODEL", server.URL)
		script.Setenv("OLLAMA_HOST", server.URL)
		return
	}
	server, _ := scriptModels.Load(script)
	for _, r := range server.(*scriptedmodel.Server).Requests() {
		_, _ = fmt.Fprintf(script.Stdout(), "%s model=%s pictures=%d key=%s\n%s\n%s\n", r.Path, r.Body.Get("model"), r.Pictures, r.Header.Get("Authorization"), r.System, r.Prompt)
	}
}
