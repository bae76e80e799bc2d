package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"mobagent/planner/llm"
)

// A scoreboard has a row for each task, and a column for each player and sight.
type scoreboard struct {
	rows, columns []string
	cells         map[[2]string]tally
}

type tally struct {
	played, won, claimed int
	used                 llm.Usage
}

const total = "all"

func (s *scoreboard) add(row, column string, o outcome) {
	if s.cells == nil {
		s.cells = map[[2]string]tally{}
	}
	if !slices.Contains(s.rows, row) {
		s.rows = append(s.rows, row)
	}
	if !slices.Contains(s.columns, column) {
		s.columns = append(s.columns, column)
	}
	for _, key := range [][2]string{{row, column}, {total, column}} {
		t := s.cells[key]
		if t.played++; o.won {
			t.won++
		} else if o.claimed {
			t.claimed++
		}
		t.used.Add(o.used)
		s.cells[key] = t
	}
}

func (t tally) String() string {
	text := fmt.Sprintf("%d/%d", t.won, t.played)
	if t.used.Calls > 0 {
		text += fmt.Sprintf(", %.1f calls, %d tokens", float64(t.used.Calls)/float64(t.played), t.used.Tokens()/t.played)
	}
	if t.claimed > 0 {
		text += fmt.Sprintf(", %d wrongly done", t.claimed)
	}
	return text
}

// print writes a Markdown table of episodes won, and of calls and tokens an episode.
func (s *scoreboard) print(to io.Writer) {
	lines := []string{"| Task | " + strings.Join(s.columns, " | ") + " |", "|---|" + strings.Repeat("---|", len(s.columns))}
	for _, row := range append(s.rows, total) {
		line := "| " + row + " |"
		for _, column := range s.columns {
			line += fmt.Sprintf(" %s |", s.cells[[2]string{row, column}])
		}
		lines = append(lines, line)
	}
	_, _ = fmt.Fprintln(to, strings.Join(lines, "\n"))
}
