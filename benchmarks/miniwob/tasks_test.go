package main

import (
	"strings"
	"testing"

	"mobagent/planner/llm"
)

func TestEachFlowGetsItsVariablesFromItsGoal(t *testing.T) {
	tasks, err := loadTasks("")
	if err != nil || len(tasks) < 20 {
		t.Fatal(len(tasks), err)
	}
	for _, task := range tasks {
		values := map[string]string{}
		for _, name := range task.goal.SubexpNames() {
			values[name] = "1"
		}
		if err := task.steps.Check(values, nil); err != nil {
			t.Error(err)
		}
	}
}

func TestTheScoreboardAveragesOverEpisodes(t *testing.T) {
	var board scoreboard
	board.add("a", "goal", outcome{won: true, claimed: true, used: llm.Usage{Calls: 1, Input: 100}})
	board.add("b", "goal", outcome{claimed: true, used: llm.Usage{Calls: 2, Input: 300}})
	var out strings.Builder
	if board.print(&out); !strings.Contains(out.String(), "| all | 1/2, 1.5 calls, 200 tokens, 1 wrongly done |") {
		t.Error(out.String())
	}
}
