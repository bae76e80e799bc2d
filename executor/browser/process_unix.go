//go:build unix

package browser

import (
	"os"
	"os/exec"
	"syscall"
)

// detach gives the browser a process group of its own, so that Ctrl-C reaches only us and one signal ends all of it.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// janitorScript waits for its input to end. It tries again because a dying browser may still write.
const janitorScript = `trap '' HUP INT TERM; read -r done && exit; for try in 1 2 3; do rm -rf "$1"; sleep 1; done`

// guardProfile starts a shell that removes the folder if this process dies, or fails to remove it.
func guardProfile(folder string) (dismiss func(removed bool), err error) {
	janitor := exec.Command("/bin/sh", "-c", janitorScript, "mobagent-janitor", folder) //nolint:noctx // it must outlive us
	janitor.Env = []string{"PATH=" + os.Getenv("PATH") + ":/usr/bin:/bin"}
	janitor.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, err := janitor.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := janitor.Start(); err != nil {
		return nil, err
	}
	return func(removed bool) {
		// These fail only if the janitor is gone already.
		if removed {
			_, _ = input.Write([]byte("\n"))
		}
		_ = input.Close()
		_ = janitor.Wait()
	}, nil
}
