package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"mobagent/executor"
	"mobagent/executor/android"
)

// phoneCheck examines the adb server and each device on it.
type phoneCheck struct{ options android.Options }

func (c phoneCheck) Examine(ctx context.Context) []Finding {
	named := c.options.Serial != ""
	entries, err := android.List(ctx, c.options)
	if err != nil {
		status := Missing
		if named {
			status = Failed
		}
		return []Finding{problem("adb", status, err)}
	}
	findings := []Finding{ok("adb", "the server answers")}
	switch {
	case named:
		return append(findings, deviceCheck{options: c.options, closely: true}.Examine(ctx)...)
	case len(entries) == 0:
		return append(findings, problem("device", Missing, android.ErrNoDevice))
	}
	var devices []Check
	for _, entry := range entries {
		devices = append(devices, deviceCheck{options: android.Options{Server: c.options.Server, Serial: entry.Serial}})
	}
	return append(findings, Run(ctx, devices)...)
}

// deviceCheck tries one device without changing anything on it.
type deviceCheck struct {
	options android.Options
	// closely is not for every attached device: a dump can disturb another tool that is driving one.
	closely bool
}

func (c deviceCheck) Examine(ctx context.Context) []Finding {
	c.options.Reconnect = -1 // A link that drops is a finding.
	device, err := android.Open(ctx, c.options)
	if err != nil {
		return []Finding{problem("device", Failed, err)}
	}
	defer device.Close()
	info, err := device.Describe(ctx)
	if err != nil {
		return []Finding{problem("device", Failed, err)}
	}
	findings := []Finding{
		ok("device", "%s, %s", device.Serial(), describe(info)),
		tryScreen(ctx, device), tryInput(ctx, device), tryKeyboard(ctx, device),
	}
	if c.closely {
		findings = append(findings, selfTest(ctx, device)...)
	}
	return findings
}

func describe(info executor.Info) string {
	text := "Android " + cmp.Or(info.Android, "of unknown version")
	if info.API != 0 {
		text += fmt.Sprintf(" (API %d)", info.API)
	}
	return strings.TrimSuffix(text+", "+strings.TrimSpace(info.Maker+" "+info.Model), ", ")
}

func tryScreen(ctx context.Context, device *android.Device) Finding {
	const name = "screen"
	frame, err := device.Capture(ctx)
	if err == nil {
		err = device.Obstacle(ctx)
	}
	switch {
	case errors.Is(err, executor.ErrSecure):
		return problem(name, Missing, err)
	case err != nil:
		return problem(name, Failed, err)
	}
	return ok(name, "%dx%d, captured in %d ms", frame.Bounds().Dx(), frame.Bounds().Dy(), device.LastCapture().Total().Milliseconds())
}

func tryInput(ctx context.Context, device *android.Device) Finding {
	began := time.Now()
	if err := device.CheckInput(ctx); err != nil {
		return problem("input", Failed, err)
	}
	return ok("input", "accepted in %d ms", time.Since(began).Milliseconds())
}

func tryKeyboard(ctx context.Context, device *android.Device) Finding {
	if err := device.CheckADBKeyboard(ctx); err != nil {
		return problem("typing", Missing, err)
	}
	return ok("typing", "any script, through ADBKeyboard")
}
