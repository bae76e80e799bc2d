package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mobagent/planner/llm"
)

// A size is a screen to time the tools on. The larger has ten times the rows and the pixels.
type size struct {
	viewport string
	rows     int
}

var sizes = [2]size{{"360x800@2", 12}, {"1800x1600@2", 120}}

// A timings holds each call's times, and the tokens of its last answer.
type timings struct {
	order  []string
	times  map[string][]time.Duration
	tokens map[string]int
}

func (t *timings) add(name string, took time.Duration, answer string) {
	if t.times[name] == nil {
		t.order = append(t.order, name)
	}
	t.times[name], t.tokens[name] = append(t.times[name], took), llm.EstimateTokens(answer)
}

func (t *timings) medianMS(name string) float64 {
	sorted := slices.Sorted(slices.Values(t.times[name]))
	return sorted[len(sorted)/2].Seconds() * 1000
}

func (b bench) timeTools(ctx context.Context, rounds int) error {
	var both [len(sizes)]*timings
	for i, screen := range sizes {
		both[i] = &timings{times: map[string][]time.Duration{}, tokens: map[string]int{}}
		if err := b.timeOn(ctx, screen, rounds, both[i]); err != nil {
			return err
		}
	}
	small, large := both[0], both[1]
	fmt.Println("| Call | Small, ms | Ten times, ms | Ratio | Tokens, small | Tokens, ten times |\n|---|--:|--:|--:|--:|--:|")
	for _, name := range small.order {
		fmt.Printf("| %s | %.0f | %.0f | %.1f | %d | %d |\n", name, small.medianMS(name), large.medianMS(name),
			large.medianMS(name)/small.medianMS(name), small.tokens[name], large.tokens[name])
	}
	return nil
}

func (b bench) timeOn(ctx context.Context, screen size, rounds int, t *timings) error {
	began := time.Now()
	c, err := b.connect(ctx, "--url", b.page(screen.rows, 0), "--viewport", screen.viewport)
	if err != nil {
		return err
	}
	t.add("start to `initialize`", time.Since(began), "")
	first := c.call(ctx, "look", nil)
	t.add("start to the first `look`", time.Since(began), first)
	timed := func(name, tool string, given arguments) string {
		began := time.Now()
		answer := c.call(ctx, tool, given)
		t.add(name, time.Since(began), answer)
		return answer
	}
	for range rounds {
		timed("`list_devices`", "list_devices", nil)
		timed("`act`, a whole new list", "act", arguments{"step": `tap "Restock"`})
		timed("`look`, unchanged", "look", nil)
		seen := timed("`look` with a screenshot", "look", arguments{"screenshot": true})
		timed("`find`, one match", "find", arguments{"target": `"Restock"`})
		timed("`find`, a match on each row", "find", arguments{"target": `"Sell"`})
		timed("`act` by number, one text changes", "act", sellLast(seen))
		timed("`run_flow`, two steps", "run_flow", arguments{"text": "tap \"Sell\" nth 1\nexpect contains \"Sold\""})
		timed("`save_flow`", "save_flow", arguments{"path": "timed.flow", "overwrite": true, "reset": true})
	}
	return errors.Join(c.err, c.session.Close())
}
