package flow

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mobagent/screen"
)

const (
	// MaxBytes is the size of the largest flow: room for over 100,000 steps.
	MaxBytes = 8 << 20
	// MaxLineBytes is the length of the longest step: room for a typed page of text.
	MaxLineBytes = 16 << 10
	// maxErrors keeps a file that is no flow at all from filling the terminal.
	maxErrors = 10
)

// Load reads and parses a flow's file.
func Load(path string) (*Flow, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	source, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	parsed, err := Parse(path, source)
	if err != nil {
		return nil, err
	}
	parsed.Dir = filepath.Dir(path)
	return parsed, nil
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Parse reads a flow in UTF-8, or in UTF-16 with a byte order mark. Each fault that it joins is an *Error.
func Parse(name string, source []byte) (*Flow, error) {
	if len(source) > MaxBytes {
		return nil, &Error{Pos{name, 1}, fmt.Errorf("the flow is larger than %d MB; split it into several", MaxBytes>>20)}
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), source)
	if err != nil {
		return nil, &Error{Pos{name, 1}, err}
	}
	parsed := &Flow{Name: name}
	var faults []error
	pos := Pos{File: name}
	for line := range strings.SplitSeq(lineEndings.Replace(string(decoded)), "\n") {
		pos.Line++
		step, err := parseLine(line)
		switch {
		case errors.Is(err, errEncoding):
			return nil, &Error{pos, err}
		case err != nil:
			if faults = append(faults, &Error{pos, err}); len(faults) == maxErrors {
				return nil, errors.Join(faults...)
			}
		case step != nil:
			step.Pos = pos
			parsed.Steps = append(parsed.Steps, *step)
		}
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	if len(parsed.Steps) == 0 {
		return nil, &Error{Pos{name, 1}, errors.New(`the flow has no steps; write one a line, such as: tap "Play"`)}
	}
	return parsed, nil
}

// ParseTarget reads a target as a step has it. Plain words are a label whose quotes a shell took away.
func ParseTarget(text string) (screen.Target, error) {
	p, err := newParser(text)
	if err == nil {
		target := p.target()
		if p.end(nil); p.err == nil {
			return *target, nil
		}
		err = p.err
	}
	if text = strings.TrimSpace(text); text != "" && len(text) <= MaxLineBytes && !looksLikeSyntax(text) {
		return screen.Target{By: screen.ByLabel, Value: text}, nil
	}
	return screen.Target{}, err
}

func looksLikeSyntax(text string) bool {
	for word := range strings.FieldsSeq(text) {
		first, _ := utf8.DecodeRuneInString(word)
		prefix, value, _ := strings.Cut(word, ":")
		if closers[first] != "" || (first == '/' && word != "/") || (value != "" && isName(prefix)) || strings.HasSuffix(word, "-of") {
			return true
		}
	}
	return strings.ContainsAny(text, `"“”`)
}

// parseLine returns nil for a blank line or a comment.
func parseLine(line string) (*Step, error) {
	p, err := newParser(line)
	if err != nil || len(p.tokens) == 0 {
		return nil, err
	}
	step := p.step()
	return step, p.err
}
