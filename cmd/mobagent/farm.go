package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"mobagent/internal/farm"
	"mobagent/internal/farm/access"
	"mobagent/internal/farm/parcel"
	"mobagent/internal/farm/submitter"
)

func init() { register(farmCommand) }

func farmCommand() *cli.Command {
	return &cli.Command{
		Name:  "farm",
		Usage: "queue jobs for the phones of many hosts",
		Description: examples(
			`mobagent farm serve`,
			`mobagent farm worker`,
			`mobagent farm submit flows/ --label android=15`,
			`mobagent farm status`,
		),
		Subcommands: []*cli.Command{
			serveCommand(), workerCommand(), submitCommand(), statusCommand(), collectCommand(), cancelCommand(),
			{
				Name:        "keys",
				Usage:       "make the two key files that a farm needs off loopback",
				ArgsUsage:   "DIR",
				Description: examples(`mobagent farm keys keys/`),
				Action:      writeKeys,
			},
		},
	}
}

func writeKeys(c *cli.Context) error {
	if c.NArg() != 1 {
		return usagef("name one folder for the keys, as in: mobagent farm keys keys/")
	}
	dir := c.Args().First()
	if err := access.WriteKeys(dir); err != nil {
		return badInput(err)
	}
	_, err := fmt.Fprintf(c.App.Writer, "Keep both files private. On each server:\n  mobagent farm serve --listen 0.0.0.0:4222 --keys %s\n"+
		"For workers and submitters:\n  export MOBAGENT_FARM_SERVER=HOST:4222 MOBAGENT_FARM_KEYS=%s\n",
		filepath.Join(dir, access.Server.File()), filepath.Join(dir, access.Client.File()))
	return err
}

// connectionFlags fill accessOptions. A token or a password comes only from the environment, as others can read a command line.
func connectionFlags() []cli.Flag {
	const ours, theirs = "The farm:", "Other NATS servers ($NATS_TOKEN, $NATS_USER and $NATS_PASSWORD count too):"
	file := func(name, variable, usage string) cli.Flag {
		return &cli.StringFlag{Name: name, EnvVars: []string{variable}, Usage: usage, Category: theirs, TakesFile: true}
	}
	return []cli.Flag{
		&cli.StringFlag{Name: "server", EnvVars: []string{"MOBAGENT_FARM_SERVER", "NATS_URL"}, Category: ours, Usage: "its servers' `URLS`, with commas between them", DefaultText: access.DefaultAddress},
		&cli.StringFlag{Name: "keys", EnvVars: []string{"MOBAGENT_FARM_KEYS"}, Category: ours, Usage: "the `FILE` client.pem from 'farm keys'", TakesFile: true},
		file("creds", "NATS_CREDS", "a user's credentials `FILE`"),
		file("nkey", "NATS_NKEY", "a `FILE` with a user's NKey seed"),
		file("tls-ca", "NATS_CA", "trust the certificates in `FILE`, and not the system's"),
		file("tls-cert", "NATS_CERT", "a client certificate's `FILE`"),
		file("tls-key", "NATS_KEY", "the `FILE` with its key"),
	}
}

// startingTime lets a script start the server and these commands all at once.
var startingTime = map[string]time.Duration{"worker": 5 * time.Second, "submit": 2 * time.Second}

func accessOptions(c *cli.Context) access.Options {
	return access.Options{
		Servers: c.String("server"), Keys: c.String("keys"), Creds: c.String("creds"), NKey: c.String("nkey"),
		CA: c.String("tls-ca"), Cert: c.String("tls-cert"), Key: c.String("tls-key"),
		Token: os.Getenv("NATS_TOKEN"), User: os.Getenv("NATS_USER"), Password: os.Getenv("NATS_PASSWORD"),
		Notify: timedLog(c.App.ErrWriter), Patience: startingTime[c.Command.Name],
	}
}

// storageFlags fill storageOf.
func storageFlags() []cli.Flag {
	return []cli.Flag{
		&cli.IntFlag{Name: "replicas", Usage: "keep `N` copies of everything", DefaultText: "as it is; at first 3 in a cluster", Action: func(_ *cli.Context, n int) error {
			if n < 1 || n > 5 {
				return usagef("--replicas must be from 1 to 5")
			}
			return nil
		}},
		&cli.DurationFlag{Name: "keep", Usage: "forget jobs and their files after this `DURATION`", DefaultText: "as it is; at first 168h", Action: func(_ *cli.Context, keep time.Duration) error {
			if keep < farm.MinKeep {
				return usagef("--keep must be at least 1h")
			}
			return nil
		}},
	}
}

func storageOf(c *cli.Context) farm.Storage {
	return farm.Storage{Replicas: c.Int("replicas"), Keep: c.Duration("keep")}
}

// withFarm connects for the length of use, and gives the farm's errors their exit codes.
func withFarm(c *cli.Context, use func(*farm.Client) error) error {
	conn, err := access.Connect(accessOptions(c))
	if errors.Is(err, access.ErrUnreachable) {
		return unavailable(err)
	} else if err != nil {
		return badInput(err)
	}
	defer conn.Close()
	client, err := farm.Open(c.Context, conn, storageOf(c))
	if err != nil {
		return unavailable(err)
	}
	switch err = use(client); {
	case errors.Is(err, farm.ErrNoJob), errors.Is(err, farm.ErrTooLarge), errors.Is(err, parcel.ErrTooLarge):
		return badInput(err)
	case errors.Is(err, farm.ErrUnreachable), errors.Is(err, farm.ErrFull), errors.Is(err, submitter.ErrNoDevice):
		return unavailable(err)
	}
	return err
}

// timedLog returns a log for several goroutines.
func timedLog(to io.Writer) func(string) {
	var turn sync.Mutex
	return func(line string) {
		turn.Lock()
		defer turn.Unlock()
		_, _ = fmt.Fprintln(to, time.Now().Format(time.TimeOnly), printable(line))
	}
}
