package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"
)

// reports is how many lines a session's table has.
const reports = 15

var phoneLine = regexp.MustCompile(`(?m)^(\S+): Android phone`)

func (b bench) watchForLeaks(ctx context.Context, span time.Duration, duty float64) error {
	c, err := b.connect(ctx, "--secret", "PHRASE")
	if err != nil {
		return err
	}
	defer c.session.Close()
	phone := phoneLine.FindStringSubmatch(c.call(ctx, "list_devices", nil))
	if phone == nil {
		return errors.New("no test phone is attached; run `make leaks`")
	}
	fmt.Println("| Minute | Calls | Resident, MB | Threads | Descriptors | Child processes | Theirs, MB |\n|--:|--:|--:|--:|--:|--:|--:|")
	var samples []sample
	began := time.Now()
	for round, reported := 0, 0; time.Since(began) < span; round++ {
		start := time.Now()
		b.onPage(ctx, c, round)
		onPhone(ctx, c, phone[1], round)
		if c.err != nil {
			return c.err
		}
		select {
		case <-time.After(time.Duration(float64(time.Since(start)) * (1 - duty) / duty)):
		case <-ctx.Done():
			return ctx.Err()
		}
		now, err := measure(c.pid)
		if err != nil {
			return err
		}
		if samples = append(samples, now); time.Since(began) >= span*time.Duration(reported)/reports {
			reported++
			fmt.Printf("| %.0f | %d | %d | %d | %d | %d | %d |\n", time.Since(began).Minutes(), c.calls,
				now.residentMB, now.threads, now.descriptors, len(now.children), now.childrenMB)
		}
	}
	if err := errors.Join(growth(samples), c.session.Close()); err != nil {
		return err
	}
	if left := survivors(samples[len(samples)-1].children); len(left) > 0 {
		return fmt.Errorf("the processes %v outlived the server", left)
	}
	fmt.Printf("Nothing grew over %d calls, and no process was left.\n", c.calls)
	return nil
}

// onPage uses every tool on words that no earlier round has shown. It also has one call fail, and cancels another.
func (b bench) onPage(ctx context.Context, c *client, round int) {
	seen := c.call(ctx, "look", arguments{"device": b.page(8+round%5, round), "screenshot": true})
	c.call(ctx, "act", sellLast(seen))
	c.call(ctx, "act", arguments{"step": "tap \"Restock\"\ntype \"${PHRASE}\" into input"})
	c.try(ctx, "act", sellLast(seen))
	c.call(ctx, "find", arguments{"target": `"Sell"`})
	c.try(ctx, "find", arguments{"target": `"Absent"`})
	hurried, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
	defer cancel()
	c.try(hurried, "act", arguments{"step": `expect "Absent"`})
	c.call(ctx, "run_flow", arguments{"text": "tap \"Restock\"\ntap \"Sell\" nth 2\nread /Sold (\\d+)/ as sold"})
	c.call(ctx, "save_flow", arguments{"path": "page.flow", "overwrite": true})
}

func onPhone(ctx context.Context, c *client, serial string, round int) {
	c.call(ctx, "list_devices", nil)
	c.call(ctx, "act", arguments{"device": serial, "step": "launch Notes fresh"})
	c.call(ctx, "act", arguments{"step": fmt.Sprintf(`type "Round %d" into "Title"`, round)})
	c.call(ctx, "look", arguments{"screenshot": true})
	c.call(ctx, "run_flow", arguments{"text": fmt.Sprintf("hide-keyboard\ntap \"Archive\"\nscroll down until \"Note %d\"\npress home", 5+round%20)})
}

// growth compares the last third of a session with the one before it. The first is left out, as caches fill in it.
func growth(samples []sample) (err error) {
	third := len(samples) / 3
	if third < 3 {
		return fmt.Errorf("%d rounds are too few to judge by; make the session longer", len(samples))
	}
	for _, figure := range []struct {
		name string
		of   func(sample) int
		// slack is what the figure wavers by when nothing leaks: a few frames, a thread in a system call, a spare renderer.
		slack int
	}{
		{"resident memory in MB", func(s sample) int { return s.residentMB }, 20},
		{"threads", func(s sample) int { return s.threads }, 3},
		{"descriptors", func(s sample) int { return s.descriptors }, 2},
		{"child processes", func(s sample) int { return len(s.children) }, 1},
		{"the children's memory in MB", func(s sample) int { return s.childrenMB }, 80},
	} {
		median := func(part []sample) int {
			values := make([]int, len(part))
			for i, s := range part {
				values[i] = figure.of(s)
			}
			slices.Sort(values)
			return values[len(values)/2]
		}
		if was, is := median(samples[third:2*third]), median(samples[2*third:]); is > was+figure.slack {
			err = errors.Join(err, fmt.Errorf("%s grew from %d to %d", figure.name, was, is))
		}
	}
	return err
}
