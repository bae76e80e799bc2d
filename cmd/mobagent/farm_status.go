package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/urfave/cli/v2"

	"mobagent/internal/farm"
	"mobagent/internal/runfolder"
)

// recentChanges is some hundred jobs' worth, at three changes each.
const recentChanges = 300

func statusCommand() *cli.Command {
	return &cli.Command{
		Name:        "status",
		Usage:       "show the workers, their devices and the queue, or some jobs",
		ArgsUsage:   "[ID]...",
		Description: examples(`mobagent farm status`, `mobagent farm status --jobs`, `mobagent farm status k3vq7abzmx-2 --json`),
		Flags: append([]cli.Flag{
			&cli.BoolFlag{Name: "jobs", Usage: "list the jobs that changed last", DisableDefaultText: true},
			jsonFlag(),
		}, connectionFlags()...),
		Action: func(c *cli.Context) error {
			return withFarm(c, func(client *farm.Client) error { return showStatus(c, client) })
		},
	}
}

func showStatus(c *cli.Context, client *farm.Client) error {
	// There may be nobody else left to notice that a worker has died.
	client.ReapOverdue(c.Context)
	var jobs []farm.Job
	var err error
	switch {
	case c.Args().Present():
		jobs, err = client.Jobs(c.Context, c.Args().Slice()...)
	case c.Bool("jobs"):
		jobs, err = client.Recent(c.Context, recentChanges)
	default:
		status, err := client.Status(c.Context)
		if err != nil {
			return err
		} else if c.Bool("json") {
			return printJSON(c, status)
		}
		return printStatus(c.App.Writer, status)
	}
	if err != nil {
		return err
	}
	return printJobs(c, jobs)
}

func printStatus(to io.Writer, status *farm.Status) error {
	workers, devices := [][]string{{"WORKER", "DEVICES", "BUSY", "HEARD"}}, [][]string{{"DEVICE", "WORKER", "STATE", "LABELS"}}
	var running, waiting int
	for _, worker := range status.Workers {
		busy := 0
		for _, device := range worker.Devices {
			state, labels := cmp.Or(device.Trouble, "idle"), maps.Clone(device.Labels)
			if device.Job != "" {
				state, busy = "running "+device.Job, busy+1
			} else if worker.Silent > worker.Lease {
				state = "out of touch"
			}
			delete(labels, farm.SerialLabel)
			delete(labels, farm.WorkerLabel)
			devices = append(devices, []string{device.Serial, worker.Name, state, labels.String()})
		}
		running += busy
		workers = append(workers, []string{worker.Name, strconv.Itoa(len(worker.Devices)), strconv.Itoa(busy), worker.Silent.Round(time.Second).String() + " ago"})
	}
	queues := [][]string{{"QUEUED", "FOR", "DEVICES THAT MATCH"}}
	for _, queue := range status.Queues {
		queues, waiting = append(queues, []string{strconv.Itoa(queue.Jobs), queue.Selector.String(), strconv.Itoa(queue.Devices)}), waiting+queue.Jobs
	}
	for _, rows := range [][][]string{workers, devices, queues} {
		if len(rows) > 1 {
			printRows(to, append(rows, nil))
		}
	}
	_, err := fmt.Fprintf(to, "%s, %s; %d running, %d queued\nstored: %s and %.1f MB of files, each for %g h, with %s\n",
		runfolder.Plural(len(workers)-1, "worker"), runfolder.Plural(len(devices)-1, "device"), running, waiting,
		runfolder.Plural(int(status.Jobs), "job"), float64(status.Bytes)/1e6, status.Keep.Hours(), runfolder.Plural(status.Replicas, "replica"))
	return err
}

// printRows writes a table whose cells may hold anything.
func printRows(to io.Writer, rows [][]string) {
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = cmp.Or(printable(strings.Join(strings.Fields(cell), " ")), "-")
		}
		_, _ = fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	_ = table.Flush() // the line after it reports a closed output
}
