package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"mobagent/internal/farm/access"
	"mobagent/internal/farm/server"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:  "serve",
		Usage: "keep the queue and the results, on a NATS server of its own",
		Description: examples(
			`mobagent farm serve`,
			`mobagent farm serve --listen 0.0.0.0:4222 --keys keys/server.pem`,
			`mobagent farm serve --listen 0.0.0.0:4222 --keys keys/server.pem --cluster 0.0.0.0:6222 --peer b:6222,c:6222`,
		),
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "listen", Value: access.DefaultAddress, Usage: "take workers and submitters at `HOST:PORT`"},
			&cli.StringFlag{Name: "dir", EnvVars: []string{"MOBAGENT_FARM_DIR"}, Value: "farm-data", Usage: "keep the data in `DIR`", TakesFile: true},
			&cli.StringFlag{Name: "keys", Usage: "the `FILE` server.pem from 'farm keys'; required off loopback", TakesFile: true},
			&cli.StringFlag{Name: "cluster", Usage: "take the cluster's other servers at `HOST:PORT`"},
			&cli.StringSliceFlag{Name: "peer", Usage: "the other servers' cluster `ADDRESSES`, with commas between them"},
		}, storageFlags()...),
		Action: serveFarm,
	}
}

func serveFarm(c *cli.Context) error {
	if c.Args().Present() {
		return usagef("farm serve takes no arguments")
	}
	log := timedLog(c.App.ErrWriter)
	running, err := server.Start(c.Context, server.Options{
		Listen: c.String("listen"), Dir: c.String("dir"), Keys: c.String("keys"), Cluster: c.String("cluster"), Log: log,
		Peers: strings.Fields(strings.ReplaceAll(strings.Join(c.StringSlice("peer"), " "), ",", " ")),
	})
	if errors.Is(err, server.ErrCannotStart) {
		return unavailable(err)
	} else if err != nil {
		return badInput(err)
	}
	defer running.Close()
	if c.IsSet("cluster") {
		log("waiting for the cluster's other servers")
	}
	return unavailable(running.Tend(c.Context, storageOf(c), func() {
		_, _ = fmt.Fprintf(c.App.Writer, "the farm is at nats://%s, with its data in %s\n", running.Address(), c.String("dir"))
	}))
}
