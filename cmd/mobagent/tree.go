package main

import (
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"mobagent/screen"
)

func treeFlag() cli.Flag {
	return &cli.StringFlag{Name: "tree", Usage: "fuse the image with the UI dump in `FILE` (UIAutomator's or Appium's XML)"}
}

// readTree returns the tree that goes with the images; nil without --tree, or with --vision-only.
func readTree(c *cli.Context, images []string) (*screen.Tree, error) {
	switch {
	case len(images) > 0 && (c.IsSet("url") || c.IsSet("device")):
		return nil, usagef("give images or a live screen (--url, --device), not both")
	case !c.IsSet("tree"):
		return nil, nil
	case len(images) != 1:
		return nil, usagef("--tree describes one image, so give exactly one")
	case c.Bool("vision-only"):
		return nil, nil
	}
	file, err := os.Open(c.String("tree"))
	if err != nil {
		return nil, badInput(err)
	}
	defer closeAll(file)
	dump, err := io.ReadAll(io.LimitReader(file, screen.MaxTreeBytes+1))
	if err != nil {
		return nil, badInput(err)
	}
	tree, err := screen.ParseTree(dump)
	if err != nil {
		return nil, badInput(fmt.Errorf("%s: %w", file.Name(), err))
	}
	return tree, nil
}
