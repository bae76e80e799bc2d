package planner

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func load(t *testing.T, path string) *Memory {
	t.Helper()
	m, err := LoadMemory(path)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTwoRunsShareAMemoryFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "memory.json")
	first, second := load(t, path), load(t, path)
	first.Note("one")
	second.Note("two")
	second.Set("coins", "5")
	if first.Save() != nil || second.Save() != nil || first.Save() != nil {
		t.Fatal("not saved")
	}
	if m := load(t, path); !slices.Equal(m.Notes, []string{"one", "two"}) || m.Values["coins"] != "5" {
		t.Errorf("%+v", m)
	}
}

func TestMemoryFiles(t *testing.T) {
	for text, valid := range map[string]bool{
		"": true, "\ufeff{\"notes\":[\"a\"]}\r\n": true, `{"name":"package"}`: false, "notes": false, `{"notes":[`: false, `{"version":9}`: false,
		`{"notes":["a"]} {"notes":["b"]}`: false, "{\"notes\":[\"caf\xe9\"]}": false,
	} {
		path := filepath.Join(t.TempDir(), "memory.json")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := LoadMemory(path); (err == nil) != valid {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestExamplesAreOfTheSameAppAndTheLikestGoal(t *testing.T) {
	var m Memory
	for _, run := range [][2]string{{"buy green tea", "shop"}, {"log out", "shop"}, {"rate it", "shop"}, {"buy black tea", "game"}} {
		m.Learn(Run{Goal: run[0], Apps: []string{run[1]}})
	}
	if got := m.examples("shop", "buy black tea"); len(got) != 2 || !strings.Contains(got[0], "green") || !strings.Contains(got[1], "rate") {
		t.Error(got)
	}
}

func TestMemoryIsNeverSavedTooLargeToLoad(t *testing.T) {
	path := filepath.Join(t.TempDir(), "memory.json")
	m := load(t, path)
	m.Note("kept")
	if err := m.Save(); err != nil {
		t.Fatal(err)
	}
	m.Set("page", strings.Repeat("<", maxMemoryBytes/5)) // six bytes each in JSON
	if err := m.Save(); err == nil || !slices.Equal(load(t, path).Notes, []string{"kept"}) {
		t.Errorf("got %v", err)
	}
}
