//go:build !linux

package testphone

import "syscall"

func diesWithTest() *syscall.SysProcAttr { return nil }
