package browser

import "os/exec"

// detach has nothing to set here. The browser exits by itself when its pipe to us closes.
func detach(*exec.Cmd) {}

// guardProfile does nothing here, so a killed process leaves its profile in the temporary folder.
func guardProfile(string) (dismiss func(removed bool), err error) { return func(bool) {}, nil }
