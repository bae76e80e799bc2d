package testphone

import (
	"bufio"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"

	"mobagent/executor/android/adb"
)

// A Server is a real adb server that knows only test phones: it has its own port and key, and looks for no device.
type Server struct {
	// Address is its host and port.
	Address string
	home    string
	kill    func()
}

// NewServer reserves a port for a server without starting one, for tests of code that starts it.
func NewServer(t Owner) *Server {
	t.Helper()
	s := reserve(t)
	s.StopAtEnd(t)
	return s
}

// StopAtEnd stops whatever runs at the server's address when the test ends, such as a server that the product started.
func (s *Server) StopAtEnd(t Owner) {
	t.Helper()
	path := program(t, "adb")
	t.Cleanup(func() {
		kill := exec.Command(path, "kill-server")
		kill.Env = append(os.Environ(), s.Env()...)
		_ = kill.Run() // There may be none to stop.
	})
}

func reserve(t Owner) *Server {
	t.Helper()
	listener := listen(t)
	defer listener.Close()
	return &Server{Address: listener.Addr().String(), home: t.TempDir()}
}

// StartServer starts a server with no phone. It stops when the test ends.
func StartServer(t Owner) *Server {
	t.Helper()
	s := reserve(t)
	s.start(t)
	return s
}

// Kill ends the server as a crash would.
func (s *Server) Kill() { s.kill() }

// Restart replaces the server with one that, like any new one, knows nothing of the phones that it reached over TCP.
func (s *Server) Restart(t Owner) {
	t.Helper()
	s.kill()
	s.start(t)
}

func (s *Server) start(t Owner) {
	t.Helper()
	// On --reply-fd the server says "OK" once it takes requests.
	ready, reply, err := os.Pipe()
	if err != nil {
		t.Fatalf("%v", err)
	}
	defer ready.Close()
	process := exec.Command(program(t, "adb"), "-L", "tcp:"+s.port(), "fork-server", "server", "--reply-fd", "3")
	process.Env = append(os.Environ(), append(s.Env(), "HOME="+s.home, "TMPDIR="+s.home)...)
	process.ExtraFiles, process.SysProcAttr = []*os.File{reply}, diesWithTest()
	err = process.Start()
	_ = reply.Close()
	if err != nil {
		t.Fatalf("%v", err)
	}
	s.kill = sync.OnceFunc(func() {
		_ = process.Process.Kill()
		_ = process.Wait()
	})
	t.Cleanup(s.kill)
	if line, err := bufio.NewReader(ready).ReadString('\n'); line != "OK\n" {
		t.Fatalf("the adb server did not start at %s: %q, %v", s.Address, line, err)
	}
}

// Env returns the variables that send mobagent and adb to this server, and keep one that they start from real devices.
func (s *Server) Env() []string {
	return []string{
		"ADB_SERVER_SOCKET=tcp:" + s.port(), "ANDROID_ADB_SERVER_PORT=" + s.port(), "ANDROID_SERIAL=",
		"ADB_USB=0", "ADB_EMU=0", "ADB_MDNS=0", "ANDROID_SDK_HOME=" + s.home, "ANDROID_USER_HOME=" + s.home,
	}
}

// Setenv sets Env in this process until the test ends.
func (s *Server) Setenv(t interface{ Setenv(name, value string) }) {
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
