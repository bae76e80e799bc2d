package android

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"mobagent/executor/android/adb"
)

const permissionPrefix = "android.permission."

// permissionWords holds what Android's prompts call each group of permissions.
var permissionWords = map[string][]string{
	"activity":      {"ACTIVITY_RECOGNITION"},
	"bluetooth":     {"BLUETOOTH_SCAN", "BLUETOOTH_CONNECT", "BLUETOOTH_ADVERTISE"},
	"calendar":      {"READ_CALENDAR", "WRITE_CALENDAR"},
	"call-log":      {"READ_CALL_LOG", "WRITE_CALL_LOG"},
	"camera":        {"CAMERA"},
	"contacts":      {"READ_CONTACTS", "WRITE_CONTACTS", "GET_ACCOUNTS"},
	"location":      {"ACCESS_COARSE_LOCATION", "ACCESS_FINE_LOCATION"},
	"microphone":    {"RECORD_AUDIO"},
	"notifications": {"POST_NOTIFICATIONS"},
	"phone":         {"READ_PHONE_STATE", "READ_PHONE_NUMBERS", "CALL_PHONE", "ANSWER_PHONE_CALLS"},
	"sensors":       {"BODY_SENSORS"},
	"sms":           {"READ_SMS", "RECEIVE_SMS", "SEND_SMS", "RECEIVE_MMS"},
	"storage":       {"READ_EXTERNAL_STORAGE", "WRITE_EXTERNAL_STORAGE", "READ_MEDIA_IMAGES", "READ_MEDIA_VIDEO", "READ_MEDIA_AUDIO"},
}

var (
	permissionName = regexp.MustCompile(`^[A-Za-z][\w.-]*$`)
	// The lists of `dumpsys package`. The second holds, before Android 10, only those that are granted.
	requestedList = regexp.MustCompile(`(?m)^ *requested permissions:\n((?: +\w+\.[\w.]+.*(?:\n|$))*)`)
	runtimeList   = regexp.MustCompile(`(?m)^ *runtime permissions:\n((?: +\w+\.[\w.]+.*(?:\n|$))*)`)
	listedName    = regexp.MustCompile(`(?m)^ +([\w.]+)`)
)

// Grant gives an app permissions, so that it does not prompt for them. With none, it gives all that it would prompt for.
func (d *Device) Grant(ctx context.Context, name string, permissions ...string) error {
	if i := slices.IndexFunc(permissions, func(p string) bool { return !permissionName.MatchString(p) }); i >= 0 {
		return fmt.Errorf("%q is no permission\n  %s", permissions[i], permissionHelp())
	}
	pkg, err := d.installedPackage(ctx, name)
	if err != nil {
		return err
	}
	out, err := d.runf(ctx, "dumpsys package %s", adb.Quote(pkg))
	if err != nil {
		return err
	}
	requested, runtime := listed(requestedList, out.text()), listed(runtimeList, out.text())
	if len(permissions) == 0 {
		if len(requested)+len(runtime) == 0 && !strings.Contains(out.text(), "Package [") {
			return fmt.Errorf("the device does not say what %s asks for\n  %s", pkg, permissionHelp())
		}
		return d.grantAll(ctx, pkg, promptedFor(requested, runtime), true)
	}
	for _, permission := range permissions {
		members, isWord := permissionsOf(permission)
		if len(requested) > 0 {
			// From Android 14, `pm grant` keeps quiet about this.
			members = slices.DeleteFunc(members, func(p string) bool { return !slices.Contains(requested, p) && !slices.Contains(runtime, p) })
			if len(members) == 0 {
				return fmt.Errorf("%s does not ask for the permission %s\n  %s", pkg, permission, permissionHelp())
			}
		}
		if err := d.grantAll(ctx, pkg, members, isWord); err != nil {
			return err
		}
	}
	return nil
}

// grantAll passes, if lenient, over a permission that this Android does not prompt for, so that one flow suits all versions.
func (d *Device) grantAll(ctx context.Context, pkg string, permissions []string, lenient bool) error {
	unrequested := 0
	for _, permission := range permissions {
		doing := "granting " + permission + " to " + pkg
		out, err := d.act(ctx, doing, adb.Command{Line: "pm grant " + adb.Quote(pkg) + " " + adb.Quote(permission)}, nil)
		switch text := out.text(); {
		case err != nil:
			return err
		case strings.Contains(text, "GRANT_RUNTIME_PERMISSIONS"):
			return fmt.Errorf("%s is denied to adb on this device\n  %s", doing, securityRemedy)
		case lenient && (strings.Contains(text, "Unknown permission") || strings.Contains(text, "not a changeable")):
		case lenient && strings.Contains(text, "has not requested") && unrequested < len(permissions)-1:
			unrequested++
		case out.failure() != "":
			return out.check(doing)
		}
	}
	return nil
}

// permissionsOf returns the full names that a word or a short name stands for.
func permissionsOf(name string) (permissions []string, isWord bool) {
	if strings.Contains(name, ".") {
		return []string{name}, false
	}
	members, isWord := permissionWords[strings.ToLower(name)]
	if !isWord {
		members = []string{strings.ToUpper(strings.ReplaceAll(name, "-", "_"))}
	}
	for _, member := range members {
		permissions = append(permissions, permissionPrefix+member)
	}
	return permissions, isWord
}

// promptedFor leaves out what no prompt would give, such as READ_LOGS, though `pm grant` would.
func promptedFor(requested, runtime []string) []string {
	for word := range permissionWords {
		members, _ := permissionsOf(word)
		runtime = append(runtime, slices.DeleteFunc(members, func(p string) bool { return !slices.Contains(requested, p) })...)
	}
	slices.Sort(runtime)
	return slices.Compact(runtime)
}

func listed(list *regexp.Regexp, dump string) (names []string) {
	for _, match := range listedName.FindAllStringSubmatch(field(list, dump), -1) {
		names = append(names, match[1])
	}
	return names
}

func permissionHelp() string {
	return "Name a permission as Android does, or by one of: " + strings.Join(slices.Sorted(maps.Keys(permissionWords)), ", ")
}
