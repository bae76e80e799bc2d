package android

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// An app is a package that a launcher shows.
type app struct {
	pkg, activity string
	label         string // known only for the few apps whose name is not a translated resource
}

var (
	activityHeading = regexp.MustCompile(`Activity #\d+:`)
	packageField    = regexp.MustCompile(`\bpackageName=([\w.]+)`)
	activityField   = regexp.MustCompile(`(?m)^\s*name=([\w.$]+)`)
	labelField      = regexp.MustCompile(`\bnonLocalizedLabel=(.+?) icon=`)
	packageLine     = regexp.MustCompile(`(?m)^package:([\w.]+)`)
)

func (d *Device) launchableApps(ctx context.Context) ([]app, error) {
	out, err := d.runf(ctx, "cmd package query-activities %s", launcherIntent)
	if err == nil && out.unsupported() {
		out, err = d.runf(ctx, "pm list packages")
	}
	return parseApps(out.text()), err
}

// parseApps reads the long and the brief listing of activities, and a listing of packages. A package comes once.
func parseApps(listing string) []app {
	var apps []app
	seen := map[string]bool{"": true}
	add := func(next app) {
		if !seen[next.pkg] {
			seen[next.pkg], apps = true, append(apps, next)
		}
	}
	for _, block := range activityHeading.Split(listing, -1) {
		// The application's own name and package follow the activity's.
		activityInfo, _, _ := strings.Cut(block, "ApplicationInfo:")
		next := app{pkg: field(packageField, block), activity: field(activityField, activityInfo)}
		for _, label := range labelField.FindAllStringSubmatch(block, -1) {
			if next.label == "" && label[1] != "null" {
				next.label = label[1]
			}
		}
		add(next)
	}
	for _, match := range componentLine.FindAllStringSubmatch(listing, -1) {
		add(app{pkg: match[1], activity: match[2]})
	}
	for _, match := range packageLine.FindAllStringSubmatch(listing, -1) {
		add(app{pkg: match[1]})
	}
	return apps
}

// field returns the first group of the first match, or "".
func field(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// matchApp finds the one app that name means. Android does not give labels to the shell, so this reads package names.
func matchApp(apps []app, name string) (app, error) {
	word := letters(name)
	for _, means := range []func(app) bool{
		func(a app) bool { return strings.EqualFold(a.pkg, name) },
		func(a app) bool { return word != "" && letters(a.label) == word },
		func(a app) bool {
			return slices.Contains(knownApps[word], a.pkg) || !isKnown(a.pkg) && slices.Contains(packageWords(a.pkg), word)
		},
	} {
		switch matches := filter(apps, means); len(matches) {
		case 0:
		case 1:
			return matches[0], nil
		default:
			return app{}, fmt.Errorf("%d apps match %q: %s\n  Launch one by its package", len(matches), name, packages(matches))
		}
	}
	near := filter(apps, func(a app) bool { return word != "" && strings.Contains(letters(a.pkg), word) })
	if len(near) > 0 {
		return app{}, fmt.Errorf("no app is named %q\n  Launch it by its package; similar: %s", name, packages(near))
	}
	return app{}, fmt.Errorf("no app named %q is installed\n  Launch it by its package; `adb shell pm list packages` lists them", name)
}

// fillers are the parts of package names that say nothing about the app.
var fillers = []string{"android", "app", "apps", "mobile", "client", "main", "free", "release"}

// packageWords returns what an app might be called: "music" and "youtubemusic" for com.google.android.apps.youtube.music.
// The maker's name alone is not among them, since com.facebook.orca is not Facebook.
func packageWords(pkg string) []string {
	parts := slices.DeleteFunc(strings.Split(strings.ToLower(pkg), ".")[1:], func(part string) bool { return slices.Contains(fillers, part) })
	if len(parts) == 0 {
		return nil
	}
	last := letters(parts[len(parts)-1])
	words := []string{last, strings.TrimRight(last, "0123456789")}
	if len(parts) > 1 {
		words = append(words, letters(parts[len(parts)-2])+last, letters(parts[0])+last)
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

// letters keeps the letters and digits of text, in lower case.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

func filter(apps []app, keep func(app) bool) []app {
	return slices.DeleteFunc(slices.Clone(apps), func(a app) bool { return !keep(a) })
}

func packages(apps []app) string {
	const most = 8
	var names []string
	for _, a := range apps[:min(len(apps), most)] {
		names = append(names, a.pkg)
	}
	return strings.Join(names, ", ")
}
