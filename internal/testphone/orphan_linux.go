package testphone

import "syscall"

// diesWithTest keeps a server from outliving a test that panics or times out.
func diesWithTest() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
