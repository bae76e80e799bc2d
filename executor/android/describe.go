package android

import (
	"context"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"

	"mobagent/executor"
)

// Describe returns the device's make and version.
func (d *Device) Describe(ctx context.Context) (executor.Info, error) {
	outs, err := d.runAll(ctx, "getprop ro.product.manufacturer", "getprop ro.product.model",
		"getprop ro.build.version.release", "getprop ro.build.version.sdk", "getprop ro.serialno")
	if err != nil {
		return executor.Info{}, err
	}
	property := func(i int) string {
		if outs[i].failure() != "" {
			return ""
		}
		return printable(outs[i].text())
	}
	api, _ := strconv.Atoi(property(3))
	return executor.Info{Maker: property(0), Model: property(1), Android: property(2), API: api, SerialNumber: property(4)}, nil
}

// batteryTemperature is in tenths of a degree.
var batteryTemperature = regexp.MustCompile(`(?m)^\s*temperature: (-?\d{1,4})$`)

// Temperature returns the battery's, the one sensor that every phone reports in the same way; zero if it does not.
func (d *Device) Temperature(ctx context.Context) (float64, error) {
	out, err := d.runf(ctx, "dumpsys battery")
	tenths, _ := strconv.Atoi(field(batteryTemperature, out.text()))
	return float64(tenths) / 10, err
}

// Display says, for a person, how the latest frame relates to the device's display.
func (d *Device) Display() string {
	v := d.latestView()
	var parts []string
	for _, size := range []struct {
		name string
		image.Point
	}{{"panel", v.physical}, {"override", v.override}, {"frames", v.frame}, {"touches", v.tapSpace()}} {
		if size.X > 0 {
			parts = append(parts, fmt.Sprintf("%s %dx%d", size.name, size.X, size.Y))
		}
	}
	if v.display.panel != "" {
		parts = append(parts, fmt.Sprintf("on display %d of several", v.display.logical))
	}
	return strings.Join(parts, ", ")
}

// LackingSignals names what this device's dumpsys does not tell in any form that we know.
func (d *Device) LackingSignals(ctx context.Context) (lacking []string, err error) {
	dumps, err := d.runAll(ctx, "dumpsys window", "dumpsys input_method")
	if err != nil {
		return nil, err
	}
	app, _, err := d.Foreground(ctx)
	window, keyboard := dumps[0].text(), dumps[1].text()
	_, hasFlags := secureWindow(window)
	for _, signal := range []struct {
		name  string
		given bool
	}{
		{"the app in front", app != ""},
		{"the display's present size", displaySize(window, d.latestView().display.logical) != image.Point{}},
		{"which windows are secure", hasFlags},
		{"whether the keyboard is up", strings.Contains(keyboard, "mInputShown=") || windowVisibility.MatchString(keyboard)},
		{"when a keyboard has started", strings.Contains(keyboard, serviceHeading) || strings.Contains(keyboard, clientHeading)},
	} {
		if !signal.given {
			lacking = append(lacking, signal.name)
		}
	}
	return lacking, err
}
