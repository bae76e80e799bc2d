//go:build !unix

package inspector

import "os/exec"

func detach(*exec.Cmd) {}
