package testphone

import (
	"encoding/base64"
	"slices"
	"strings"
	"time"
)

// mainActivities holds what each package starts with. One has a "$", which the shell eats unless it is quoted.
var mainActivities = map[string]string{
	Launcher: Launcher + ".Launcher", Notes: Notes + ".Main", Settings: Settings + ".Settings$Home",
}

func (p *Phone) cmd(c *call) {
	switch {
	case c.is("display get-displays") && p.state.API >= 30:
		p.state.listDisplays(c)
	case c.is("package resolve-activity --brief"):
		switch pkg := c.option("--brief"); pkg {
		case Notes:
			c.printf("priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=true\n%s/.Main", pkg)
		case Settings:
			c.printf("priority=0 preferredOrder=0 match=0x0 specificIndex=-1 isDefault=false\nandroid/com.android.internal.app.ResolverActivity")
		default:
			c.printf("No activity found")
		}
	case c.is("package query-activities"):
		c.printf("2 activities found:")
		for i, pkg := range []string{Settings, Notes} {
			c.printf("  Activity #%d:\n    priority=0 preferredOrder=0\n    ActivityInfo:\n      name=%s\n      packageName=%s\n"+
				"      labelRes=0x7f1 nonLocalizedLabel=null icon=0x0 banner=0x0\n      ApplicationInfo:\n        name=%[3]s.App\n        packageName=%[3]s",
				i, mainActivities[pkg], pkg)
		}
	default:
		c.fail(255, "Unknown command: %s", strings.Join(c.args, " "))
	}
}

func (p *Phone) am(c *call) {
	switch {
	case c.is("start"):
		p.state.startActivity(c)
	case c.is("force-stop"):
		p.state.stop(c.option("force-stop"))
	case c.is("broadcast"):
		p.state.broadcast(c)
	default:
		c.fail(255, "Unknown command: %s", strings.Join(c.args, " "))
	}
}

// broadcast says that it is complete whether or not the keyboard listened.
func (s *State) broadcast(c *call) {
	if c.args[len(c.args)-1] == "msg" {
		c.fail(255, "java.lang.IllegalArgumentException: Argument expected after \"msg\"")
		return
	}
	text, err := base64.StdEncoding.DecodeString(c.option("msg"))
	switch action := c.option("-a"); {
	case s.Keyboard != ADBKeyboard || !s.keyboardBound():
	case action == "ADB_INPUT_B64" && err == nil:
		s.insert(string(text))
	case action == "ADB_CLEAR_TEXT" && s.Focused:
		s.Title, s.Caret = "", 0
	}
	c.printf("Broadcasting: Intent { act=%s (has extras) }\nBroadcast completed: result=0", c.option("-a"))
}

// startActivity exits 0 whatever happens. Notes takes web addresses and its own scheme.
func (s *State) startActivity(c *call) {
	url, component := c.option("-d"), c.option("-n")
	c.printf("Starting: Intent { act=%s dat=%s cmp=%s }", c.option("-a"), url, component)
	waits, complain := slices.Contains(c.args, "-W"), c.printf
	if !waits {
		complain = func(format string, args ...any) { c.fail(0, format, args...) }
	}
	pkg, activity, _ := strings.Cut(component, "/")
	switch scheme, _, _ := strings.Cut(url, ":"); {
	case scheme == "https" || scheme == "http" || scheme == "notes":
		pkg, s.URL = Notes, url
	case component == "":
		complain("Error: Activity not started, unable to resolve Intent { dat=%s }", url)
		return
	case activity == "" || mainActivities[pkg] != activity && mainActivities[pkg] != pkg+activity:
		complain("Error type 3\nError: Activity class {%s} does not exist.", component)
		return
	}
	if s.App == pkg {
		complain("Warning: Activity not started, its current task has been brought to the front")
	}
	if s.show(pkg); waits {
		c.printf("Status: ok\nComplete")
	}
}

func (p *Phone) monkey(c *call) {
	p.state.AutoRotate = true
	if pkg := c.option("-p"); mainActivities[pkg] != "" {
		p.state.show(pkg)
		c.printf("Events injected: 1")
	} else {
		c.printf("** No activities found to run, monkey aborted.")
	}
}

func (p *Phone) ime(c *call) {
	s := &p.state
	usable := []string{StockKeyboard}
	if s.HasADBKeyboard && (s.ADBKeyboardEnabled || !c.is("set") && !c.is("list -s")) {
		usable = append(usable, ADBKeyboard)
	}
	switch id := strings.Join(c.args[min(1, len(c.args)):], " "); {
	case c.is("list"):
		c.printf("%s", strings.Join(usable, "\n"))
	case !slices.Contains(usable, id):
		c.fail(255, "Unknown input method %s cannot be selected for user #0", id)
	case c.is("set"):
		s.Keyboard, s.switchedAt = id, time.Now()
		c.printf("Input method %s selected for user #0", id)
	case id == ADBKeyboard:
		if s.ADBKeyboardEnabled = c.is("enable"); !s.ADBKeyboardEnabled {
			s.Keyboard = StockKeyboard
		}
		c.printf("Input method %s: now %sd for user #0", id, c.args[0])
	}
}
