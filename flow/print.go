package flow

import (
	"fmt"
	"strings"

	"mobagent/screen"
)

// String writes the flow so that Parse gives its steps back.
func (f *Flow) String() string {
	var out strings.Builder
	for _, step := range f.Steps {
		out.WriteString(step.String() + "\n")
	}
	return out.String()
}

// String writes the step as a line of a flow.
func (s Step) String() string {
	var out strings.Builder
	out.WriteString(string(s.Verb))
	if s.Optional {
		out.WriteString("?")
	}
	add := func(present bool, words ...any) {
		for _, word := range words {
			if present {
				_, _ = fmt.Fprint(&out, " ", word)
			}
		}
	}
	switch s.Verb {
	case Launch, Open:
		add(true, screen.QuoteIfNeeded(s.Text))
	case Type:
		add(true, screen.Quote(s.Text))
		add(s.Target != nil, "into", s.Target)
	case Swipe, Scroll:
		add(s.To != nil, "from", s.Target)
		add(s.To == nil, s.Direction)
		add(s.To == nil && s.Target != nil, "on", s.Target)
	case Press:
		add(true, s.Key)
	case Wait:
		add(true, s.Duration)
	default:
		add(s.Not, "not")
		add(s.Target != nil, s.Target)
		add(s.Target == nil && s.Verb == Read, "app")
	}
	add(s.To != nil, "to", s.To)
	add(s.Until != nil, "until", s.Until)
	add(s.Variable != "", "as", s.Variable)
	add(s.Enter, "enter")
	add(s.Fresh, "fresh")
	add(s.Distance != screen.Length{}, "by", s.Distance)
	add(s.Duration != 0 && s.Verb != Wait, "for", s.Duration)
	add(s.Times != 0, "times", s.Times)
	add(s.Offset != screen.Position{}, "offset", s.Offset)
	add(s.Timeout != nil, "timeout", s.Timeout)
	return out.String()
}
