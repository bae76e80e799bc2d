// Package adb is a small client of the adb server's socket protocol: it lists devices and runs commands on them.
package adb

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const (
	defaultPort = "5037"
	// startTimeout covers a first start, at which the server makes its key and scans USB.
	startTimeout = 30 * time.Second
)

// A Server is an adb server, which need not be running yet.
type Server struct {
	// Address is a host and port, or the path of a Unix socket.
	Address string
}

// ServerFromEnv returns the server that the adb command would use, given the environment.
func ServerFromEnv() (Server, error) {
	host, port := os.Getenv("ANDROID_ADB_SERVER_ADDRESS"), cmp.Or(os.Getenv("ANDROID_ADB_SERVER_PORT"), defaultPort)
	problem := fmt.Errorf("ANDROID_ADB_SERVER_PORT is %q; it must be a number from 1 to 65535", port)
	if socket := os.Getenv("ADB_SERVER_SOCKET"); socket != "" {
		problem = fmt.Errorf("ADB_SERVER_SOCKET is %q; it must be tcp:PORT, tcp:HOST:PORT or localfilesystem:/PATH", socket)
		if kind, path, _ := strings.Cut(socket, ":"); kind == "localabstract" {
			return Server{Address: "@" + path}, nil
		} else if (kind == "localfilesystem" || kind == "local") && strings.HasPrefix(path, "/") {
			return Server{Address: path}, nil
		}
		address, isTCP := strings.CutPrefix(socket, "tcp:")
		if !isTCP {
			return Server{}, problem
		}
		colon := strings.LastIndexByte(address, ':')
		host, port = address[:max(colon, 0)], address[colon+1:]
	}
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return Server{}, problem
	}
	return Server{Address: net.JoinHostPort(cmp.Or(strings.Trim(host, "[]"), "127.0.0.1"), port)}, nil
}

// Version returns the version of the server's protocol, such as 41.
func (s Server) Version(ctx context.Context) (int, error) {
	reply, err := s.ask(ctx, "host:version")
	if err != nil {
		return 0, err
	}
	version, err := strconv.ParseUint(reply, 16, 16)
	if err != nil {
		return 0, fmt.Errorf("the adb server gave %.20q as its version", reply)
	}
	return int(version), nil
}

// Connect attaches the device that listens at a host and port, as `adb connect` does.
func (s Server) Connect(ctx context.Context, address string) error {
	reply, err := s.ask(ctx, "host:connect:"+address)
	if err == nil && !strings.HasPrefix(strings.TrimPrefix(reply, "already "), "connected to") {
		return Refusal(reply)
	}
	return err
}

// IsAddress reports whether a serial is that of a device that was attached with Connect.
func IsAddress(serial string) bool {
	_, port, err := net.SplitHostPort(serial)
	_, portErr := strconv.ParseUint(port, 10, 16)
	return err == nil && portErr == nil
}

// ask sends one request to the server itself and returns its answer.
func (s Server) ask(ctx context.Context, request string) (string, error) {
	c, err := s.dialOrStart(ctx)
	if err != nil {
		return "", err
	}
	defer c.Close()
	if err := call(c, request); err != nil {
		return "", err
	}
	return readString(c)
}

// dialOrStart connects to the server, first starting it if it is this machine's and is not running.
func (s Server) dialOrStart(ctx context.Context) (*conn, error) {
	c, err := dial(ctx, s.Address)
	host, port, _ := net.SplitHostPort(s.Address)
	if err != nil && ctx.Err() == nil && (host == "127.0.0.1" || host == "localhost") {
		if err := start(ctx, port); err != nil {
			return nil, fmt.Errorf("no adb server is running at %s, and %w", s.Address, err)
		}
		return dial(ctx, s.Address)
	}
	return c, err
}

func start(ctx context.Context, port string) error {
	program, err := Program()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, program, "-L", "tcp:"+port, "start-server")
	// Some builds leave the server holding the pipe that this reads.
	command.WaitDelay = time.Second
	if output, err := command.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("`adb start-server` failed: %w: %.300s", err, strings.TrimSpace(string(output)))
	}
	return nil
}

// Program returns the path of the adb command: the one on PATH, or the Android SDK's.
func Program() (string, error) {
	candidates := []string{"adb"}
	sdks := []string{os.Getenv("ANDROID_HOME"), os.Getenv("ANDROID_SDK_ROOT")}
	if home, err := os.UserHomeDir(); err == nil {
		sdks = append(sdks, filepath.Join(home, "Android", "Sdk"), filepath.Join(home, "Library", "Android", "sdk"))
	}
	for _, sdk := range sdks {
		if sdk != "" {
			candidates = append(candidates, filepath.Join(sdk, "platform-tools", "adb"))
		}
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", errors.New("adb is not installed\n  Install it (Debian: apt install adb; macOS: brew install android-platform-tools), or set ANDROID_HOME")
}
