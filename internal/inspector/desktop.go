package inspector

import (
	"os"
	"os/exec"
	"runtime"
)

// opener returns the command that shows a URL in the user's browser, or nil where nobody would see it.
func opener(system string, getenv func(string) string) []string {
	switch {
	case getenv("SSH_CONNECTION") != "" || getenv("CI") != "":
		return nil
	case system == "darwin":
		return []string{"open"}
	case system == "windows":
		return []string{"rundll32", "url.dll,FileProtocolHandler"}
	case getenv("DISPLAY") != "" || getenv("WAYLAND_DISPLAY") != "":
		return []string{"xdg-open"}
	}
	return nil
}

// Show opens the page in the user's browser, if this is a desktop.
func (in *Inspector) Show() error {
	line := opener(runtime.GOOS, os.Getenv)
	if line == nil {
		return nil
	}
	command := exec.Command(line[0], append(line[1:], in.ticket())...)
	detach(command)
	if err := command.Start(); err != nil {
		return err
	}
	go func() { _ = command.Wait() }() // it may last as long as the browser does
	return nil
}
