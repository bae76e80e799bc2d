package doctor

import (
	"cmp"
	"context"
	"time"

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
		return append(findings, deviceCheck{options: c.options, withTree: true}.Examine(ctx)...)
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
	// withTree is not for every attached device: a dump can disturb another tool that is driving one.
	withTree bool
}

func (c deviceCheck) Examine(ctx context.Context) []Finding {
	device, err := android.Open(ctx, c.options)
	if err != nil {
		return []Finding{problem("device", Failed, err)}
	}
	defer device.Close()
	status, err := device.Status(ctx)
	if err != nil {
		return []Finding{problem("device", Failed, err)}
	}
	findings := []Finding{
		ok("device", "%s, Android %s", device.Serial(), cmp.Or(status.Release, "of unknown version")),
		tryScreen(ctx, device, status), tryInput(ctx, device), tryKeyboard(ctx, device),
	}
	if c.withTree {
		findings = append(findings, tryTree(ctx, device))
	}
	return findings
}

func tryScreen(ctx context.Context, device *android.Device, status android.Status) Finding {
	const name = "screen"
	began := time.Now()
	frame, err := device.Capture(ctx)
	switch {
	case err != nil:
		return problem(name, Failed, err)
	case status.Asleep:
		return Finding{name, Failed, "the screen is off", `Wake the device; "Stay awake" in its Developer options keeps it so`}
	case status.Locked:
		return Finding{name, Failed, "the screen is locked", "Unlock the device"}
	case android.Black(frame):
		return Finding{name, Missing, "the capture is black", "The app in front may forbid captures; its UI tree can still be used"}
	}
	return ok(name, "%dx%d, captured in %d ms", frame.Bounds().Dx(), frame.Bounds().Dy(), time.Since(began).Milliseconds())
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

func tryTree(ctx context.Context, device *android.Device) Finding {
	began := time.Now()
	if _, err := device.Tree(ctx); err != nil {
		return problem("tree", Missing, err)
	}
	return ok("tree", "read in %d ms", time.Since(began).Milliseconds())
}
