package android

import (
	"context"
	"regexp"
	"strconv"
	"strings"
)

// A display has two ids. The zero value is the only display of an ordinary phone, which needs neither.
type display struct {
	panel   string // the 64-bit id that `screencap -d` takes
	logical int    // the small id that `input -d` takes
}

type displays struct {
	display display // the one to capture and touch
	// candidates lists the other panels of a device that does not say which is lit.
	candidates []display
}

var (
	logicalID = regexp.MustCompile(`(?:Display id|displayId) (\d+)`)
	panelID   = regexp.MustCompile(`uniqueId "local:(\d+)"`)
	litState  = regexp.MustCompile(`\bstate ON\b`)
	// flingerPanel leaves out virtual displays, whose lines name no hardware composer.
	flingerPanel = regexp.MustCompile(`(?m)^Display (\d+) \(HWC display`)
)

// findDisplays picks the lit panel of a foldable, whose default one may be dark.
func (d *Device) findDisplays(ctx context.Context) (displays, error) {
	out, err := d.runf(ctx, "cmd display get-displays")
	if err != nil {
		return displays{}, err
	}
	listed, lit := parseDisplays(out.text())
	if len(listed) > 1 {
		return displays{display: lit}, nil
	}

	// A foldable may list only its lit panel, and before Android 11 there is no list.
	if out, err = d.runf(ctx, "dumpsys SurfaceFlinger --display-id"); err != nil {
		return displays{}, err
	}
	var panels []display
	for _, match := range flingerPanel.FindAllStringSubmatch(out.text(), -1) {
		panels = append(panels, display{panel: match[1]})
	}
	switch {
	case len(panels) < 2:
		return displays{}, nil
	case len(listed) == 1:
		return displays{display: lit}, nil
	}
	return displays{display: panels[0], candidates: panels[1:]}, nil
}

// parseDisplays returns the physical displays, and the first that is lit, or else the first.
func parseDisplays(listing string) (listed []display, lit display) {
	found := false
	for line := range strings.Lines(listing) {
		panel := panelID.FindStringSubmatch(line)
		if panel == nil {
			continue
		}
		next := display{panel: panel[1]}
		if logical := logicalID.FindStringSubmatch(line); logical != nil {
			next.logical, _ = strconv.Atoi(logical[1])
		}
		if on := litState.MatchString(line); len(listed) == 0 || on && !found {
			lit, found = next, on
		}
		listed = append(listed, next)
	}
	return listed, lit
}
