package main

import (
	"errors"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"mobagent/executor/browser"
	"mobagent/internal/demo"
	"mobagent/internal/testphone"
	"mobagent/models"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"mobagent": main}) }

// TestScripts runs the real command on real parts: the models, Chromium, and the test phone behind adb's server.
func TestScripts(t *testing.T) {
	pages := httptest.NewServer(http.FileServer(http.Dir("testdata/pages")))
	t.Cleanup(pages.Close)
	game, err := demo.Serve(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { game.Close() })
	// Scripts that start no phone of their own see a server with none, never the user's.
	noPhones := testphone.StartServer(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			if strings.HasSuffix(env.WorkDir, "examples") {
				if err := os.CopyFS(env.WorkDir, os.DirFS("../../examples")); err != nil {
					return err
				}
			}
			env.Setenv("GAME", game.URL(4))
			if os.Getenv("MOBAGENT_MODELS") == "" {
				return errors.New("MOBAGENT_MODELS is not set; run `make test`")
			}
			for _, name := range []string{"MOBAGENT_MODELS", models.RuntimeSetting, browser.PathSetting, "TESSDATA_PREFIX"} {
				if value, set := os.LookupEnv(name); set {
					env.Setenv(name, value)
				}
			}
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("TMPDIR", os.TempDir()) // Chromium's socket needs a short path
			env.Setenv("PAGES", pages.URL)
			env.Vars = append(env.Vars, noPhones.Env()...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":  exits,
			"phone":  func(script *testscript.TestScript, _ bool, args []string) { phoneCommand(t, script, args) },
			"phones": func(script *testscript.TestScript, _ bool, args []string) { phonesCommand(t, script, args) },
			"model":  func(script *testscript.TestScript, _ bool, args []string) { modelCommand(t, script, args) },
		},
	})
}

// exits CODE ARGS... runs mobagent and requires its exit code.
func exits(script *testscript.TestScript, _ bool, args []string) {
	code, err := 0, script.Exec("mobagent", args[1:]...)
	if exit, is := errors.AsType[*exec.ExitError](err); is {
		code = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		script.Fatalf("exit code %d, want %s", code, args[0])
	}
}

var scriptPhones sync.Map

// phoneCommand is `phone start`, `phone fault` (its tree fails), `phone picture FILE`, or `phone state`, which prints it.
func phoneCommand(t *testing.T, script *testscript.TestScript, args []string) {
	if args[0] == "start" {
		phone := testphone.Start(t, testphone.Profile{})
		scriptPhones.Store(script, phone)
		for _, setting := range phone.Env() {
			name, value, _ := strings.Cut(setting, "=")
			script.Setenv(name, value)
		}
		return
	}
	stored, _ := scriptPhones.Load(script)
	phone := stored.(*testphone.Phone)
	switch args[0] {
	case "fault":
		phone.Update(func(s *testphone.State) { s.DumpFault = testphone.NeverIdle })
	case "picture":
		file, err := os.Create(script.MkAbs(args[1]))
		script.Check(err)
		script.Check(errors.Join(png.Encode(file, phone.Picture()), file.Close()))
	default:
		s := phone.State()
		_, _ = fmt.Fprintf(script.Stdout(), "saved=%q pinned=%v opened=%q touches=%d dumped=%v dark=%v\n",
			s.Saved, s.Pinned, s.Opened, len(s.Touches), strings.Contains(strings.Join(s.Commands, "\n"), "uiautomator"), s.DarkMode)
	}
}
