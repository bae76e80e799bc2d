package mcpserver

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mobagent/flow"
	"mobagent/internal/live"
	"mobagent/screen"
)

var (
	// numberSyntax matches quoted text and patterns too, so that a number inside them is passed over.
	numberSyntax = regexp.MustCompile(`(?i)"(?:\\.|[^"\\])*"|“[^”]*”|\s'[^']*'|\s/(?:\\.|[^\\/])+/|` +
		`(^\s*(?:tap|double-tap|long-press|right-click|hover|drag|expect|read|scroll-to|focus)\??|` +
		`\s(?:into|in|on|to|from|not|right-of|left-of|above|below|near|within))\s+(\[\d{1,9}\]|#\d{1,9}\b|(?:element\s+)?\d{1,9}\b)`)
	// standIn is the id under which a number goes through the flow's parser.
	standIn = regexp.MustCompile(`^\[\[(\D*)(\d+)\]?\]\]$`)
)

// parseSteps reads steps in which an element's number can be a target: [5], or #5 or 5. No line of a flow has those.
func parseSteps(text string) ([]flow.Step, error) {
	steps, err := flow.Parse(live.Name, []byte(text))
	if err == nil {
		return steps.Steps, nil
	} else if len(text) > flow.MaxBytes {
		return nil, err
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if _, err := flow.ParseStep(line); err != nil {
			lines[i] = withStandIns(line)
		}
	}
	if steps, err = flow.Parse(live.Name, []byte(strings.Join(lines, "\n"))); err != nil {
		return nil, err
	}
	for _, outer := range steps.Steps {
		for step := range flow.Walk([]flow.Step{outer}) {
			if outer.IsBlock() && len(referencesIn(step)) > 0 {
				return nil, errors.New("a number means an element of one screen, so it cannot stand in a block; name the element by its text")
			}
		}
	}
	return steps.Steps, nil
}

func withStandIns(line string) string {
	var out strings.Builder
	done := 0
	for _, at := range numberSyntax.FindAllStringSubmatchIndex(line, -1) {
		if start, end := at[4], at[5]; start >= 0 && (end == len(line) || strings.ContainsRune(" \t\r", rune(line[end]))) {
			out.WriteString(line[done:start] + `id:"[[` + line[start:end] + `]]"`)
			done = end
		}
	}
	return out.String() + line[done:]
}

// A reference is a number in a step, and the part of a target that it stands for.
type reference struct {
	number int
	// bare says that it was written as 5, which on a keypad may have been meant as "5".
	bare bool
	part *screen.Target
}

func referencesIn(step *flow.Step) (references []reference) {
	for _, target := range step.Targets() {
		for part := range target.Parts {
			if found := standIn.FindStringSubmatch(part.Value); part.By == screen.ByID && found != nil {
				number, _ := strconv.Atoi(found[2]) // one too large names nothing
				references = append(references, reference{number: number, bare: found[1] == "", part: part})
			}
		}
	}
	return references
}

// resolve returns the entry that a reference means, among the matches of a find or in a listing.
func (r reference) resolve(l listing, found []entry) (entry, error) {
	digits := strconv.Itoa(r.number)
	e, known := l.lookUp(r.number)
	if !known {
		e, known = listing{entries: found}.lookUp(r.number)
	}
	// A keyboard's keys are in the map, though not listed.
	spelled := func(other screen.Element) bool {
		return cmp.Or(other.Text, other.Label) == digits && other.Bounds != e.element.Bounds
	}
	switch {
	case r.bare && l.screen != nil && slices.ContainsFunc(l.screen.Map.Elements, spelled):
		return e, fmt.Errorf(`%s could be an element's number or its text, so nothing was touched; write [%[1]s] or "%[1]s"`, digits)
	case r.part.String() != (screen.Target{By: screen.ByID, Value: r.part.Value}).String():
		return e, fmt.Errorf("[%s] means one element already, so it takes no conditions", digits)
	case !known:
		return e, fmt.Errorf("there is no element [%s] on the screen as it is now, so nothing was touched", digits)
	}
	return e, nil
}

// withoutNumbers returns a flow for checking, in which a label stands for each number.
func withoutNumbers(steps *flow.Flow) *flow.Flow {
	plain := *steps
	plain.Steps = slices.Clone(steps.Steps)
	for i, step := range plain.Steps {
		if len(referencesIn(&step)) > 0 {
			plain.Steps[i], _ = flow.ParseStep(step.String()) // a copy, as printing and parsing round-trip
			plain.Steps[i].Pos = step.Pos
		}
		for _, r := range referencesIn(&plain.Steps[i]) {
			r.part.By = screen.ByLabel
		}
	}
	return &plain
}
