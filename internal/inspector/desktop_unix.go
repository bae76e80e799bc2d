//go:build unix

package inspector

import (
	"os/exec"
	"syscall"
)

// detach keeps the Ctrl-C that ends the inspector from ending the user's browser too.
func detach(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
