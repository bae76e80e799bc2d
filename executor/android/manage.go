package android

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mobagent/executor/android/adb"
)

// Stop ends an app and all that it runs in the background.
func (d *Device) Stop(ctx context.Context, name string) error {
	pkg, err := d.installedPackage(ctx, name)
	if err != nil {
		return err
	}
	return d.forceStop(ctx, pkg)
}

func (d *Device) forceStop(ctx context.Context, pkg string) error {
	return d.do(ctx, "stopping "+pkg, "am force-stop "+adb.Quote(pkg))
}

// ClearData stops an app, deletes all that it has stored, and takes back its permissions.
// It takes a package, or the name of a well-known app.
func (d *Device) ClearData(ctx context.Context, name string) error {
	pkg, err := d.installedPackage(ctx, name)
	if err != nil {
		return err
	}
	// Android does not tell labels, and the one package that ends in "bank" need not be the app that was meant.
	if !strings.EqualFold(pkg, name) && !slices.Contains(knownApps[letters(name)], pkg) {
		return fmt.Errorf("%q may be %s, but data is not deleted on a guess\n  Write `clear-data %[2]s`", name, pkg)
	}
	doing := "clearing the data of " + pkg
	out, err := d.act(ctx, doing, adb.Command{Line: "pm clear " + adb.Quote(pkg), Timeout: actionTimeout}, nil)
	switch {
	case err != nil:
		return err
	case strings.Contains(out.text(), "CLEAR_APP_USER_DATA"):
		return fmt.Errorf("%s is denied to adb on this device\n  %s", doing, securityRemedy)
	case strings.HasPrefix(out.text(), "Failed"):
		return fmt.Errorf("%s failed on the device; Android protects some apps, such as device administrators", doing)
	}
	return out.check(doing)
}

// installedPackage is Package for any app, also one that no launcher shows. Android would pass over a misspelt one in silence.
func (d *Device) installedPackage(ctx context.Context, name string) (string, error) {
	if packageName.MatchString(name) {
		out, err := d.runf(ctx, "pm list packages %s", adb.Quote(name))
		if err != nil || slices.Contains(strings.Fields(out.text()), "package:"+name) {
			return name, err
		}
	}
	return d.Package(ctx, name)
}
