package flow

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"mobagent/screen"
)

type jsonFlow struct {
	Tags  []string   `json:"tags,omitempty"`
	Steps []jsonStep `json:"steps"`
}

type jsonStep struct {
	Verb        Verb           `json:"verb"`
	Optional    bool           `json:"optional,omitempty"`
	Loop        Loop           `json:"loop,omitempty"`
	Not         bool           `json:"not,omitempty"`
	Subject     Subject        `json:"subject,omitempty"`
	Text        *string        `json:"text,omitempty"`
	Direction   Direction      `json:"direction,omitempty"`
	Target      *screen.Target `json:"target,omitempty"`
	To          *screen.Target `json:"to,omitempty"`
	Until       *screen.Target `json:"until,omitempty"`
	Variable    string         `json:"variable,omitempty"`
	Value       *Expr          `json:"value,omitempty"`
	Cells       []Cell         `json:"cells,omitempty"`
	Permissions []string       `json:"permissions,omitempty"`
	File        string         `json:"file,omitempty"`
	Enter       bool           `json:"enter,omitempty"`
	Fresh       bool           `json:"fresh,omitempty"`
	NewTab      bool           `json:"new_tab,omitempty"`
	Full        bool           `json:"full,omitempty"`
	Key         jsonScalar     `json:"key,omitempty"`
	By          jsonScalar     `json:"by,omitempty"`
	For         jsonScalar     `json:"for,omitempty"`
	Times       jsonScalar     `json:"times,omitempty"`
	Offset      jsonScalar     `json:"offset,omitempty"`
	Tolerance   jsonScalar     `json:"tolerance,omitempty"`
	Max         jsonScalar     `json:"max,omitempty"`
	Timeout     jsonScalar     `json:"timeout,omitempty"`
	Steps       []jsonStep     `json:"steps,omitempty"`
	Else        []jsonStep     `json:"else,omitempty"`
}

func (j *jsonStep) scalars() map[string]*jsonScalar {
	return map[string]*jsonScalar{
		"key": &j.Key, "by": &j.By, "for": &j.For, "times": &j.Times,
		"offset": &j.Offset, "tolerance": &j.Tolerance, "max": &j.Max, "timeout": &j.Timeout,
	}
}

// A jsonScalar is a whole number, or a string such as "500ms" or "${n}".
type jsonScalar string

func (s jsonScalar) MarshalJSON() ([]byte, error) {
	if n, err := strconv.Atoi(string(s)); err == nil {
		return json.Marshal(n)
	}
	return json.Marshal(string(s))
}

func (s *jsonScalar) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(s)) != nil {
		*s = jsonScalar(data) // the step judges it
	}
	return nil
}

// MarshalJSON writes the flow so that Parse gives its steps back.
func (f *Flow) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(jsonFlow{Tags: f.Tags, Steps: toJSON(f.Steps)})
	return out.Bytes(), err
}

func toJSON(steps []Step) (converted []jsonStep) {
	for _, s := range steps {
		j := jsonStep{
			Verb: s.Verb, Optional: s.Optional, Loop: s.Loop, Not: s.Not, Subject: s.Subject, Direction: s.Direction,
			Target: s.Target, To: s.To, Until: s.Until, Variable: s.Variable, Value: s.Value, Cells: s.Cells, File: s.File,
			Enter: s.Enter, Fresh: s.Fresh, NewTab: s.NewTab, Full: s.Full, Permissions: s.Permissions,
		}
		if s.Text != "" || s.Verb == Type {
			j.Text = &s.Text
		}
		for name, field := range j.scalars() {
			*field = jsonScalar(s.scalar(name))
		}
		if s.IsBlock() {
			j.Steps, j.Else = toJSON(s.Body), toJSON(s.Else)
		}
		converted = append(converted, j)
	}
	return converted
}

// parseJSON goes by way of the printed flow, so that one grammar judges both forms. Its steps' lines are that flow's.
func parseJSON(name, text string) (*Flow, error) {
	// A step and its target are an object each, which takes far more memory than the two bytes that it may have.
	if strings.Count(text, "{")-strings.Count(text, "${") > 2*MaxSteps {
		return nil, &Error{Pos{name, 1}, errTooLong}
	}
	var document jsonFlow
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&document)
	if err == nil && strings.TrimSpace(text[decoder.InputOffset():]) != "" {
		err = errors.New("there is more after the flow's closing brace")
	}
	parsed := &Flow{}
	if err == nil {
		parsed.Steps, err = fromJSON(document.Steps, "steps", 0)
	}
	for _, tag := range document.Tags {
		if err == nil {
			err = parsed.addTag(tag)
		}
	}
	if err == nil {
		return parseLines(name, parsed.String())
	}
	offset := int64(0)
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		offset = syntax.Offset
	} else if mistyped, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		offset, err = mistyped.Offset, fmt.Errorf("%s cannot be a JSON %s", mistyped.Field, mistyped.Value)
	}
	return nil, &Error{Pos{name, 1 + strings.Count(text[:min(offset, int64(len(text)))], "\n")}, err}
}

func fromJSON(list []jsonStep, path string, depth int) (steps []Step, err error) {
	if depth > MaxDepth && len(list) > 0 {
		return nil, errTooDeep
	}
	for i, j := range list {
		path := fmt.Sprintf("%s[%d]", path, i)
		s, err := j.head()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if s.Body, err = fromJSON(j.Steps, path+".steps", depth+1); err != nil {
			return nil, err
		}
		if s.Else, err = fromJSON(j.Else, path+".else", depth+1); err != nil {
			return nil, err
		}
		steps = append(steps, s)
	}
	return steps, nil
}

// head returns the step without its body, if its printed line says exactly what the fields do.
func (j jsonStep) head() (Step, error) {
	s := Step{
		Verb: j.Verb, Optional: j.Optional, Loop: j.Loop, Not: j.Not, Subject: j.Subject, Direction: j.Direction,
		Target: j.Target, To: j.To, Until: j.Until, Variable: j.Variable, Value: j.Value, Cells: j.Cells, File: j.File,
		Enter: j.Enter, Fresh: j.Fresh, NewTab: j.NewTab, Full: j.Full, Permissions: j.Permissions,
	}
	if j.Text != nil {
		s.Text = *j.Text
	} else if s.Verb == Type {
		return s, errors.New(`a type step needs "text"; to empty the field, write "text": ""`)
	}
	for name, field := range j.scalars() {
		if *field == "" {
			continue
		}
		if err := s.writeScalar(name, string(*field)); err != nil {
			return s, fmt.Errorf("%s: %w", name, err)
		}
	}
	if err := checkTargets(s.Targets()); err != nil {
		return s, err
	}
	line := s.String()
	p := newParser(line)
	again := p.step()
	fits := (len(j.Steps) == 0 || s.IsBlock()) && (len(j.Else) == 0 || s.Verb == If || s.Verb == Try)
	if !fits || !reflect.DeepEqual(again, s) || strings.ContainsAny(line, "\r\n") {
		p.fail("its fields do not fit `%s`; `mobagent convert` shows the JSON of any step", s.Verb)
	}
	return s, p.err
}

// checkTargets also refuses deep ones before they are printed, which takes time by the square of their depth.
func checkTargets(targets []*screen.Target) error {
	p, ways := parser{}, append([]screen.By{screen.ByLabel, screen.ByWords, screen.ByPattern}, prefixes...)
	for _, target := range targets {
		for part := range target.Parts {
			if p.countPart("targets"); part.By != screen.ByAnything && !slices.Contains(ways, part.By) {
				p.fail("a target's \"by\" is one of %s, not %s", joined(ways), token{text: string(part.By)})
			}
		}
	}
	return p.err
}
