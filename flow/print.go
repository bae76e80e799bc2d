package flow

import (
	"fmt"
	"strings"

	"mobagent/screen"
)

// String writes the flow so that Parse gives its steps back.
func (f *Flow) String() string {
	var out strings.Builder
	if len(f.Tags) > 0 {
		out.WriteString("tags " + strings.Join(f.Tags, " ") + "\n")
	}
	writeSteps(&out, f.Steps, "")
	return out.String()
}

func writeSteps(out *strings.Builder, steps []Step, indent string) {
	for _, step := range steps {
		out.WriteString(indent + step.String() + "\n")
		if !step.IsBlock() {
			continue
		}
		writeSteps(out, step.Body, indent+"  ")
		for len(step.Else) == 1 && step.Else[0].Verb == If {
			step = step.Else[0]
			out.WriteString(indent + "else " + step.String() + "\n")
			writeSteps(out, step.Body, indent+"  ")
		}
		if len(step.Else) > 0 {
			out.WriteString(indent + "else\n")
			writeSteps(out, step.Else, indent+"  ")
		}
		out.WriteString(indent + "end\n")
	}
}

// A line is a step being written.
type line struct{ strings.Builder }

func (l *line) add(present bool, words ...any) {
	for _, word := range words {
		if present {
			_, _ = fmt.Fprint(l, " ", word)
		}
	}
}

// bareScalars holds the scalar that follows a verb without a word of its own.
var bareScalars = map[Verb]string{Wait: "for", Press: "key", Repeat: "times"}

// String writes the step as a line of a flow. Of a block, that is its first line.
func (s Step) String() string {
	var out line
	out.WriteString(string(s.Verb))
	if s.Optional {
		out.WriteString("?")
	}
	out.operand(&s)
	out.add(s.To != nil, "to", s.To)
	out.add(s.Until != nil, "until", s.Until)
	out.add(s.Variable != "" && (s.Verb == Read || s.Verb == Do), "as", s.Variable)
	out.add(s.Enter, "enter")
	out.add(s.Fresh, "fresh")
	out.add(s.NewTab, "new-tab")
	out.add(s.Full, "full")
	for _, name := range scalars {
		if value := s.scalar(name); value != "" && name != bareScalars[s.Verb] {
			out.add(true, name, value)
		}
	}
	return out.String()
}

func (l *line) operand(s *Step) {
	bare := s.scalar(bareScalars[s.Verb])
	l.add(bare != "", bare)
	switch s.Verb {
	case Launch, Stop, ClearData, Open, SwitchTab:
		l.add(true, screen.QuoteIfNeeded(s.Text))
	case Grant:
		l.add(true, strings.Join(s.Permissions, ", "), "to", screen.QuoteIfNeeded(s.Text))
	case Type, Do, Fail:
		l.add(true, screen.Quote(s.Text))
		l.add(s.Target != nil, "into", s.Target)
	case Select:
		l.add(true, screen.Quote(s.Text), "in", s.Target)
	case Fire:
		l.add(true, screen.QuoteIfNeeded(s.Text), "on", s.Target)
	case OnDialog:
		l.add(s.Not, "dismiss")
		l.add(!s.Not, "accept")
		l.add(s.Text != "", screen.Quote(s.Text))
	case Swipe, Scroll:
		l.add(s.To != nil, "from", s.Target)
		l.add(s.To == nil, s.Direction)
		l.add(s.To == nil && s.Target != nil, "on", s.Target)
	case Set:
		l.add(true, s.Variable, "=", s.Value)
	case Append:
		l.add(true, writeCells(s.Cells), "to")
		l.add(s.File == "", s.Variable)
		l.add(s.File != "", screen.QuoteIfNeeded(s.File))
	case For:
		l.add(true, s.Variable, "in")
		l.add(s.File == "", writeCells(s.Cells))
		l.add(s.File != "", screen.QuoteIfNeeded(s.File))
	case Read:
		l.add(s.Subject != "", s.Subject)
		l.add(s.Subject == Attribute, screen.QuoteIfNeeded(s.Text))
		l.add(s.Subject != "" && s.Subject != All && s.Target != nil, "of")
		l.add(s.Target != nil, s.Target)
	default:
		l.add(s.Loop != "", s.Loop)
		l.add(s.Not, "not")
		l.add(s.Subject != "" && s.Text == "", s.Subject)
		l.add(s.Text != "", string(s.Subject)+":"+screen.QuoteIfNeeded(s.Text))
		l.add(s.File != "", screen.QuoteIfNeeded(s.File))
		l.add(s.Value != nil, s.Value)
		l.add(s.Target != nil, s.Target)
	}
}

func writeCells(cells []Cell) string {
	written := make([]string, len(cells))
	for i, cell := range cells {
		switch written[i] = fmt.Sprint(cell.Value); {
		case isName(cell.Column):
			written[i] = cell.Column + "=" + written[i]
		case cell.Column != "":
			written[i] = screen.Quote(cell.Column) + "=" + written[i]
		}
	}
	return strings.Join(written, ", ")
}
