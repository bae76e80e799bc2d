package android

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"mobagent/executor/android/adb"
)

const (
	launcherIntent = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER"
	// resumeFlags are a launcher's own: a new task, or the app's existing one as the user left it.
	resumeFlags = "0x10200000"
	// maxURL leaves room in a command for the words around the address.
	maxURL = adb.MaxLine - 100
)

var (
	packageName   = regexp.MustCompile(`^[A-Za-z]\w*(?:\.\w+)+$`)
	componentLine = regexp.MustCompile(`(?m)^\s*([A-Za-z][\w.]*)/([\w.$]+)\s*$`)
	urlScheme     = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)
)

// Launch brings an app to the front, by its package or its everyday name; fresh stops it first.
func (d *Device) Launch(ctx context.Context, name string, fresh bool) error {
	found, err := d.findApp(ctx, name)
	if err != nil {
		return err
	}
	if fresh {
		if err := d.forceStop(ctx, found.pkg); err != nil {
			return err
		}
	}
	if found.activity == "" {
		return d.launchWithMonkey(ctx, found.pkg)
	}
	component := adb.Quote(found.pkg + "/" + found.activity)
	return d.do(ctx, "launching "+found.pkg, "am start -W "+launcherIntent+" -f "+resumeFlags+" -n "+component)
}

// Package returns the package of the app that Launch would start for this name.
func (d *Device) Package(ctx context.Context, name string) (string, error) {
	found, err := d.findApp(ctx, name)
	return found.pkg, err
}

// Open hands a URL or deep link to the app that takes it.
func (d *Device) Open(ctx context.Context, url string) error {
	quoted := adb.Quote(url)
	switch {
	case !urlScheme.MatchString(url) || strings.ContainsRune(url, 0):
		return errors.New("this is not a URL: it must start with a scheme such as https://")
	case len(quoted) > maxURL:
		return fmt.Errorf("the URL is longer than the limit of %d bytes", maxURL)
	}
	return d.do(ctx, "opening the URL", "am start -W -a android.intent.action.VIEW -d "+quoted)
}

// findApp returns the app that a name means. Its activity is empty on a device that cannot tell.
func (d *Device) findApp(ctx context.Context, name string) (app, error) {
	if packageName.MatchString(name) {
		found, canTell, err := d.resolve(ctx, name)
		if err != nil || found.activity != "" || !canTell {
			return found, err
		}
	}
	apps, err := d.launchableApps(ctx)
	if err != nil {
		return app{}, err
	}
	found, err := matchApp(apps, name)
	if err == nil && found.activity == "" {
		found, _, err = d.resolve(ctx, found.pkg)
	}
	return found, err
}

// resolve asks for a package's main activity. For an app with several, Android offers its chooser, which is not the app.
func (d *Device) resolve(ctx context.Context, pkg string) (found app, canTell bool, err error) {
	out, err := d.runf(ctx, "cmd package resolve-activity --brief %s", adb.Quote(pkg))
	found.pkg = pkg
	if match := componentLine.FindStringSubmatch(out.text()); match != nil && match[1] == pkg {
		found.activity = match[2]
	}
	return found, !out.unsupported(), err
}

// launchWithMonkey serves Android 6 and before. Monkey turns auto-rotate on, so this puts the setting back.
func (d *Device) launchWithMonkey(ctx context.Context, pkg string) error {
	rotation, err := d.runf(ctx, "settings get system accelerometer_rotation")
	if err != nil {
		return err
	}
	err = d.do(ctx, "launching "+pkg, "monkey -p "+adb.Quote(pkg)+" -c android.intent.category.LAUNCHER 1")
	if rotation.text() == "0" {
		err = errors.Join(err, d.set(context.WithoutCancel(ctx), "locking the rotation again", "settings put system accelerometer_rotation 0"))
	}
	return err
}
