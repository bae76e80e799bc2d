package testphone

import (
	"bufio"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"

	"mobagent/executor/android/adb"
)

// A Server is a real adb server that knows only test phones: it has its own port and key, and looks for no device.
type Server struct {
	// Address is its host and port.
	Address string
	home    string
}

// NewServer reserves a port for a server without starting one, for tests of code that starts it.
// Whatever runs there is stopped when the test ends.
func NewServer(t testing.TB) *Server {
	t.Helper()
	s := reserve(t)
	path := program(t, "adb")
	t.Cleanup(func() {
		kill := exec.Command(path, "kill-server")
		kill.Env = append(os.Environ(), s.Env()...)
		if output, err := kill.CombinedOutput(); err != nil {
			t.Logf("adb kill-server: %v: %s", err, output)
		}
	})
	return s
}

func reserve(t testing.TB) *Server {
	t.Helper()
	listener := listen(t)
	defer listener.Close()
	return &Server{Address: listener.Addr().String(), home: t.TempDir()}
}

// StartServer starts a server with no phone. It stops when the test ends.
func StartServer(t testing.TB) *Server {
	t.Helper()
	s := reserve(t)
	// On --reply-fd the server says "OK" once it takes requests.
	ready, reply, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer ready.Close()
	process := exec.Command(program(t, "adb"), "-L", "tcp:"+s.port(), "fork-server", "server", "--reply-fd", "3")
	process.Env = append(os.Environ(), append(s.Env(), "HOME="+s.home, "TMPDIR="+s.home)...)
	process.ExtraFiles, process.SysProcAttr = []*os.File{reply}, diesWithTest()
	err = process.Start()
	_ = reply.Close()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = process.Process.Kill()
		_ = process.Wait()
	})
	if line, err := bufio.NewReader(ready).ReadString('\n'); line != "OK\n" {
		t.Fatalf("the adb server did not start at %s: %q, %v", s.Address, line, err)
	}
	return s
}

// Env returns the variables that send mobagent and adb to this server, and keep one that they start from real devices.
func (s *Server) Env() []string {
	return []string{
		"ADB_SERVER_SOCKET=tcp:" + s.port(), "ANDROID_ADB_SERVER_PORT=" + s.port(), "ANDROID_SERIAL=",
		"ADB_USB=0", "ADB_EMU=0", "ADB_MDNS=0", "ANDROID_SDK_HOME=" + s.home, "ANDROID_USER_HOME=" + s.home,
	}
}

// Setenv sets Env in this process until the test ends.
func (s *Server) Setenv(t testing.TB) {
	t.Helper()
	for _, variable := range s.Env() {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
}

func (s *Server) port() string {
	_, port, _ := net.SplitHostPort(s.Address)
	return port
}

func (s *Server) client() adb.Server { return adb.Server{Address: s.Address} }
