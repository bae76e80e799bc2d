package server_test

import (
	"errors"
	"strings"
	"testing"

	"mobagent/internal/farm/server"
)

func TestWhatKeepsAServerFromStarting(t *testing.T) {
	dir := t.TempDir()
	first, err := server.Start(t.Context(), server.Options{Listen: "127.0.0.1:0", Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	for cause, c := range map[string]struct {
		server.Options
		sound bool
	}{
		"another one is using":   {server.Options{Listen: "127.0.0.1:0", Dir: dir}, true},
		"address already in use": {server.Options{Listen: first.Address(), Dir: t.TempDir()}, true},
		"HOST:PORT":              {server.Options{Listen: "4222"}, false},
		"--peer":                 {server.Options{Listen: "127.0.0.1:0", Cluster: "127.0.0.1:0"}, false},
	} {
		if _, err := server.Start(t.Context(), c.Options); err == nil || !strings.Contains(err.Error(), cause) || errors.Is(err, server.ErrCannotStart) != c.sound {
			t.Errorf("%v, want %q", err, cause)
		}
	}
}
