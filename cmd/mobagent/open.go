package main

import (
	"errors"
	"io"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/executor/android"
	"mobagent/executor/browser"
	"mobagent/perception"
)

// openDevice opens what deviceFlags name: a browser on --url, or else a phone.
func openDevice(c *cli.Context) (executor.Device, error) {
	if !c.IsSet("url") {
		for _, flag := range []string{"viewport", "headed", "browser", "accept-dialogs"} {
			if c.IsSet(flag) {
				return nil, usagef("--%s is for a browser; add --url", flag)
			}
		}
		phone, err := android.Open(c.Context, phoneOptions(c, c.String("device"), c.App.ErrWriter))
		if err != nil {
			return nil, err
		}
		return phone, nil
	}
	if c.IsSet("press") {
		return nil, usagef("--press is for a phone; in a browser, add `for 100ms` to a tap")
	}
	if c.IsSet("device") {
		return nil, usagef("give --device for a phone or --url for a browser, not both")
	}
	address, err := browser.ResolveURL(c.String("url"))
	if err != nil {
		return nil, badInput(err)
	}
	return openBrowser(c, address)
}

// phoneOptions are what the flags say about a phone, whose news goes to progress.
func phoneOptions(c *cli.Context, serial string, progress io.Writer) android.Options {
	return android.Options{Serial: serial, Press: c.Duration("press"), Progress: progress}
}

func browserOptions(c *cli.Context) (browser.Options, error) {
	viewport, err := browser.ParseViewport(c.String("viewport"))
	return browser.Options{
		Path: c.String("browser"), Viewport: viewport, Headed: c.Bool("headed"),
		AcceptDialogs: c.Bool("accept-dialogs"), Progress: c.App.ErrWriter,
	}, badInput(err)
}

// openBrowser starts a browser as its flags say, and shows a URL in it.
func openBrowser(c *cli.Context, address string) (executor.Device, error) {
	options, err := browserOptions(c)
	if err != nil {
		return nil, err
	}
	page, err := browser.Start(c.Context, options)
	if err != nil {
		return nil, err
	}
	if err := page.Open(c.Context, address); err != nil {
		return nil, errors.Join(err, page.Close())
	}
	return page, nil
}

// deviceName is what maps and reports call the device.
func deviceName(c *cli.Context, device executor.Device) string {
	if phone, is := device.(*android.Device); is {
		return phone.String()
	}
	if c.IsSet("url") {
		return browser.WithoutPassword(c.String("url"))
	}
	return "browser"
}

func perceptionOptions(c *cli.Context) perception.Options {
	return perception.Options{
		OCR: c.String("ocr"), Lang: c.String("lang"), ModelDir: c.String("models"),
		Threads: c.Int("threads"), DetectorFile: c.String("detector"), Progress: c.App.ErrWriter,
	}
}

func openEngine(c *cli.Context) (*perception.Engine, error) {
	return perception.New(c.Context, perceptionOptions(c))
}

// A rig is a device and the models to see it with.
type rig struct {
	device executor.Device
	engine *perception.Engine
	// judge, if set, can fail a flow whose steps all passed.
	judge func(*agent.Result) error
}

// openRig loads the models while open gets the device ready.
func openRig(c *cli.Context, open func(*cli.Context) (executor.Device, error)) (*rig, error) {
	loading := loadEngine(c)
	device, err := open(c)
	if err != nil {
		loading.abandon()
		return nil, err
	}
	engine, err := loading.wait()
	if err != nil {
		return nil, errors.Join(err, device.Close())
	}
	return &rig{device: device, engine: engine}, nil
}

func (r *rig) close() { closeAll(r.device, r.engine) }

// closeAll lets go of things at a command's end, when a failure to do so no longer changes its result.
func closeAll(things ...io.Closer) {
	for _, thing := range things {
		_ = thing.Close()
	}
}

// agent returns an agent for the rig, with the shared flags added to options.
func (r *rig) agent(c *cli.Context, options agent.Options) (*agent.Agent, error) {
	options.Looker = r.engine.Watch()
	return agent.New(c.Context, r.device, withSharedFlags(c, options))
}

// withSharedFlags adds --vision-only and --timeout to an agent's options.
func withSharedFlags(c *cli.Context, options agent.Options) agent.Options {
	options.VisionOnly = options.VisionOnly || c.Bool("vision-only")
	if c.IsSet("timeout") {
		options.Timeout = max(c.Duration("timeout"), 1) // zero would mean the default
	}
	return options
}
