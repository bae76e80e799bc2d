package adb_test

import (
	"strings"
	"testing"

	"mobagent/executor/android/adb"
	"mobagent/internal/testphone"
)

func TestServerFromEnv(t *testing.T) {
	for _, test := range []struct{ socket, address, port, want string }{
		{want: "127.0.0.1:5037"},
		{port: "5038", want: "127.0.0.1:5038"},
		{address: "farm.example", want: "farm.example:5037"},
		{address: "::1", port: "9", want: "[::1]:9"},
		{socket: "tcp:7", address: "farm.example", port: "9", want: "127.0.0.1:7"},
		{socket: "tcp:farm.example:7", want: "farm.example:7"},
		{socket: "tcp:[::1]:7", want: "[::1]:7"},
		{socket: "localfilesystem:/run/adb.sock", want: "/run/adb.sock"},
		{socket: "localabstract:adb", want: "@adb"},
		{socket: "vsock:1:2", want: "ADB_SERVER_SOCKET is"},
		{socket: "tcp:farm.example", want: "ADB_SERVER_SOCKET is"},
		{port: "70000", want: "ANDROID_ADB_SERVER_PORT is"},
	} {
		t.Setenv("ADB_SERVER_SOCKET", test.socket)
		t.Setenv("ANDROID_ADB_SERVER_ADDRESS", test.address)
		t.Setenv("ANDROID_ADB_SERVER_PORT", test.port)
		server, err := adb.ServerFromEnv()
		if server.Address != test.want && (err == nil || !strings.HasPrefix(err.Error(), test.want)) {
			t.Errorf("%+v gave %q, %v", test, server.Address, err)
		}
	}
}

func TestStartsALocalServer(t *testing.T) {
	testphone.NewServer(t).Setenv(t)
	server, err := adb.ServerFromEnv()
	if err != nil {
		t.Fatal(err)
	}
	if version, err := server.Version(t.Context()); err != nil || version < 41 {
		t.Errorf("version %d, %v", version, err)
	}
}

func TestSaysHowToGetAdb(t *testing.T) {
	server := adb.Server{Address: testphone.NewServer(t).Address}
	for _, name := range []string{"PATH", "HOME", "ANDROID_HOME", "ANDROID_SDK_ROOT"} {
		t.Setenv(name, t.TempDir())
	}
	if _, err := server.Devices(t.Context()); err == nil || !strings.Contains(err.Error(), "apt install adb") {
		t.Errorf("got %v", err)
	}
}
