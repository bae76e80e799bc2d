//go:build unix && !linux

package browser

import "syscall"

// dieWithParent has nothing to set here. The browser exits by itself when its pipe to us closes.
func dieWithParent(*syscall.SysProcAttr) {}
