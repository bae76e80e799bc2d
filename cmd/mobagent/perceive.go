package main

import (
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/perception"
	"mobagent/perception/annotate"
	"mobagent/screen"
)

func init() { register(perceiveCommand) }

func perceiveCommand() *cli.Command {
	return &cli.Command{
		Name:      "perceive",
		Usage:     "list the elements of screenshots, or of the live screen",
		ArgsUsage: "[IMAGE...]",
		Description: examples(
			`mobagent perceive screen.png --annotate boxes.png`,
			`mobagent perceive --json shots/*.png`,
			`mobagent perceive --url game.html --vision-only`,
		),
		Flags: slices.Concat([]cli.Flag{
			treeFlag(),
			&cli.StringFlag{Name: "annotate", Usage: "write the picture with numbered boxes to `OUT.png`"},
			&cli.BoolFlag{Name: "sequence", Usage: "the images are successive frames of one screen: redo only what changed", DisableDefaultText: true},
			visionOnlyFlag(), jsonFlag(),
		}, deviceFlags(), perceptionFlags(), unusedFlags("out", "timeout")),
		Action: perceive,
	}
}

func perceive(c *cli.Context) error {
	paths := c.Args().Slice()
	if len(paths) > 1 && c.IsSet("annotate") {
		return usagef("--annotate writes one picture, so give one image")
	}
	tree, err := readTree(c, paths)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		return perceiveLive(c)
	}
	loading := loadEngine(c)
	defer loading.abandon()
	var looker agent.Looker
	var unread []error
	for picture := range decodeAll(paths) {
		if picture.err != nil {
			unread = append(unread, picture.err)
			continue
		}
		if looker == nil {
			engine, err := loading.wait()
			if err != nil {
				return err
			}
			if looker = engine; c.Bool("sequence") {
				looker = engine.Watch()
			}
		}
		seen, err := looker.Look(c.Context, picture.frame, perception.Request{Tree: tree})
		if err != nil {
			return fmt.Errorf("%s: %w", picture.path, err)
		}
		named := *seen
		named.Source, named.Timing.Decode = picture.path, picture.took
		if err := showMap(c, picture.frame, &named); err != nil {
			return err
		}
	}
	return errors.Join(badInput(errors.Join(unread...)), c.Err())
}

func perceiveLive(c *cli.Context) error {
	return withLiveScreen(c, func(bot *agent.Agent, source string) error {
		frame, seen, err := bot.Look(c.Context)
		if err != nil {
			return err
		}
		named := *seen
		named.Source = source
		return showMap(c, frame, &named)
	})
}

// withLiveScreen calls use with an agent for the device that the flags name.
func withLiveScreen(c *cli.Context, use func(bot *agent.Agent, source string) error) error {
	rig, err := openRig(c, openDevice)
	if err != nil {
		return err
	}
	defer rig.close()
	bot, err := rig.agent(c, agent.Options{Observe: func(event agent.Event) { printEvent(c.App.ErrWriter, c.App.ErrWriter, event) }})
	if err != nil {
		return err
	}
	return use(bot, deviceName(c, rig.device))
}

func showMap(c *cli.Context, frame *screen.Frame, seen *screen.Map) error {
	if path := c.String("annotate"); path != "" {
		boxes, err := annotate.Draw(frame, seen.Elements)
		if err == nil {
			err = savePicture(path, boxes, c.Args().Slice())
		}
		if err != nil {
			return err
		}
	}
	if c.Bool("json") {
		return printJSON(c, seen)
	}
	return printMap(c.App.Writer, seen)
}

type decoded struct {
	path  string
	frame *screen.Frame
	took  time.Duration
	err   error
}

// decodeAll decodes an image on each core, then yields them. Decoding during a look would finish no sooner,
// and would count towards that look's time.
func decodeAll(paths []string) iter.Seq[decoded] {
	return func(yield func(decoded) bool) {
		const mostAtOnce = 4 // frames are large
		for batch := range slices.Chunk(paths, min(runtime.GOMAXPROCS(0), mostAtOnce)) {
			pictures := make([]decoded, len(batch))
			var decoding sync.WaitGroup
			for i, path := range batch {
				decoding.Go(func() {
					began := time.Now()
					frame, err := screen.Load(path)
					pictures[i] = decoded{path, frame, time.Since(began), err}
				})
			}
			decoding.Wait()
			for _, picture := range pictures {
				if !yield(picture) {
					return
				}
			}
		}
	}
}
