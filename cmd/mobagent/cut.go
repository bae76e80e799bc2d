package main

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/flow"
	"mobagent/perception/sprite"
	"mobagent/screen"
)

func init() { register(cutCommand) }

func cutCommand() *cli.Command {
	return &cli.Command{
		Name:      "cut",
		Usage:     "save a part of a screenshot or of the live screen as a sprite for image: targets",
		ArgsUsage: "TARGET|LEFT,TOP,RIGHT,BOTTOM [IMAGE]",
		Description: examples(
			`mobagent cut 'icon left-of "570"' --to coin.png`,
			`mobagent cut 40,120,104,184 shop.png --to coin.png`,
		),
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "to", Usage: "write the sprite to this PNG `FILE`"},
			&cli.BoolFlag{Name: "force", Usage: "replace the file if it exists", DisableDefaultText: true},
			visionOnlyFlag(), jsonFlag(),
		}, deviceFlags(), perceptionFlags()),
		Action: cutSprite,
	}
}

func cutSprite(c *cli.Context) error {
	path := c.String("to")
	if c.NArg() < 1 || c.NArg() > 2 || !strings.EqualFold(filepath.Ext(path), ".png") {
		return usagef("cut takes a target or a box, perhaps an image, and --to with a .png file\n" +
			"  For example: mobagent cut 40,120,104,184 shop.png --to coin.png")
	}
	if _, err := os.Lstat(path); err == nil && !c.Bool("force") {
		return usagef("%s exists; choose another name, or add --force to replace it", path)
	}
	frame, box, err := partToCut(c)
	if err != nil {
		return err
	}
	picture, matches, err := sprite.Cut(c.Context, frame, box)
	if _, bad := errors.AsType[sprite.BadCutError](err); bad {
		return badInput(err)
	} else if err != nil {
		return err
	}
	if err := savePicture(path, picture, c.Args().Tail()); err != nil {
		return err
	}
	if len(matches) > 1 {
		_, _ = fmt.Fprintf(c.App.ErrWriter, "It matches %d places on this screen: a step will need `nth` or a relation.\n", len(matches))
	}
	if c.Bool("json") {
		return printJSON(c, map[string]any{"sprite": path, "bounds": screen.BoxOf(box)})
	}
	_, err = fmt.Fprintf(c.App.Writer, "%s  %d×%d\n", screen.Target{By: screen.ByImage, Value: path}, box.Dx(), box.Dy())
	return err
}

// partToCut returns the screen and the box that the first argument names in it.
func partToCut(c *cli.Context) (frame *screen.Frame, box image.Rectangle, err error) {
	what := c.Args().First()
	if n, _ := fmt.Sscanf(strings.Trim(what, "[]"), "%d,%d,%d,%d", &box.Min.X, &box.Min.Y, &box.Max.X, &box.Max.Y); n == 4 {
		frame, _, err = screenToCut(c, false)
		return frame, box, err
	}
	target, err := flow.ParseTarget(what)
	if err != nil {
		return nil, box, usagef("cut %s: %w", what, err)
	}
	loading := loadEngine(c)
	defer loading.abandon()
	frame, tree, err := screenToCut(c, !c.Bool("vision-only"))
	if err != nil {
		return nil, box, err
	}
	engine, err := loading.wait()
	if err != nil {
		return nil, box, err
	}
	match, err := agent.FindIn(c.Context, engine, frame, tree, target)
	if err != nil {
		return nil, box, fmt.Errorf("cut %s: %w", target, err)
	}
	return frame, match.Bounds, nil
}

// screenToCut loads the image, or else captures the live screen.
func screenToCut(c *cli.Context, withTree bool) (frame *screen.Frame, tree *screen.Tree, err error) {
	if c.NArg() == 2 {
		frame, err = screen.Load(c.Args().Get(1))
		return frame, nil, badInput(err)
	}
	device, err := openDevice(c)
	if err != nil {
		return nil, nil, err
	}
	defer closeAll(device)
	if withTree {
		tree, _ = device.Tree(c.Context) // Games often give none, and then the pixels have to do.
	}
	frame, err = device.Capture(c.Context)
	return frame, tree, err
}
