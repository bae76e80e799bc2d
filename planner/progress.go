package planner

import (
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"

	"mobagent/screen"
)

const (
	// laps is how often the same steps must meet the same screens to be a cycle. Twice may be a second try.
	laps = 3
	// retypings is how often a sequence that types may repeat on screens that differ: each lap may add to a field or a list.
	retypings = 4
	// longestCycle is in steps.
	longestCycle = 12
	// idleRounds is how many replies in a row may bring nothing new.
	idleRounds = 6
	// signatureGrid is coarse enough for a detector's boxes to waver, and fine enough to see a scroll.
	signatureGrid = 20
)

// A Signature is equal for two looks at one screen in one state.
type Signature uint64

var clockTime = regexp.MustCompile(`\d+:\d\d(:\d\d)?`)

// Sign reduces a map to what it shows, clocks and the focus apart.
func Sign(m *screen.Map) Signature {
	hash := fnv.New64()
	_, _ = fmt.Fprintln(hash, m.App, m.Activity)
	for _, e := range m.Elements {
		if e.Key || e.Behind {
			continue
		}
		at, text := screen.Center(e.Bounds), e.Text
		if !e.TakesText() {
			text = clockTime.ReplaceAllString(text, "")
		}
		_, _ = fmt.Fprintln(hash, text, e.Icon, e.Flags&(screen.Checked|screen.Selected|screen.Disabled),
			signatureGrid*at.X/max(1, m.Width), signatureGrid*at.Y/max(1, m.Height))
	}
	return Signature(hash.Sum64())
}

// Progress notices a run that goes in circles or gets nowhere. The zero value is ready.
type Progress struct {
	visits []visit
	known  map[visit]bool
	gained bool
	idle   int
}

// A visit is a step on a screen.
type visit struct {
	on   Signature
	step string
}

// Took notes a step, the screen that it was taken on and whether it had an effect. It returns a *Stop for a cycle.
func (p *Progress) Took(step string, on Signature, effective bool) error {
	latest := visit{on, step}
	if p.visits = append(p.visits, latest); effective && !p.known[latest] {
		if p.known == nil {
			p.known = map[visit]bool{}
		}
		p.known[latest], p.gained = true, true
	}
	return p.cycle()
}

func (p *Progress) cycle() error {
	for period := 1; period <= longestCycle && laps*period <= len(p.visits); period++ {
		var steps []string
		for _, v := range p.visits[len(p.visits)-period:] {
			steps = append(steps, v.step)
		}
		types := slices.ContainsFunc(steps, func(step string) bool { return strings.HasPrefix(step, "type ") })
		// A step that works every time may be meant, as when tapping a rock that the map does not show crumbling.
		meant := period == 1 && p.known[p.visits[len(p.visits)-1]]
		if !meant && p.repeats(period, laps, func(a, b visit) bool { return a == b }) ||
			types && p.repeats(period, retypings, func(a, b visit) bool { return a.step == b.step }) {
			return Stopf(Cycle, "stuck in a cycle, repeating: %s", strings.Join(steps, "; "))
		}
	}
	return nil
}

func (p *Progress) repeats(period, times int, same func(a, b visit) bool) bool {
	if len(p.visits) < period*times {
		return false
	}
	last := p.visits[len(p.visits)-period*times:]
	return slices.EqualFunc(last[period:], last[:len(last)-period], same)
}

// EndRound closes one reply of the operator. It returns a *Stop after too many that did nothing new.
func (p *Progress) EndRound() error {
	if p.idle++; p.gained {
		p.idle, p.gained = 0, false
	}
	if p.idle >= idleRounds {
		return Stopf(NoProgress, "no progress in the model's last %d replies", idleRounds)
	}
	return nil
}

// Idle reports whether the last reply brought nothing new.
func (p *Progress) Idle() bool { return p.idle > 0 }
