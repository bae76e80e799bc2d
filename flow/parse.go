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
	// MaxBytes is the size of the largest flow.
	MaxBytes = 8 << 20
	// MaxLineBytes is the length of the longest step: room for a typed page of text.
	MaxLineBytes = 16 << 10
	// maxErrors keeps a file that is no flow at all from filling the terminal.
	maxErrors = 10
)

// Load reads a flow's file, in steps or in JSON, and the flows that it includes.
func Load(path string) (*Flow, error) {
	source, err := readSource(path)
	if err != nil {
		return nil, err
	}
	parsed, err := Parse(path, source)
	if err != nil {
		return nil, err
	}
	parsed.Dir = filepath.Dir(path)
	if err := parsed.loadIncludes(); err != nil {
		return nil, err
	}
	return parsed, nil
}

func readSource(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxBytes+1))
}

// plainText undoes what editors do unasked. A phone has no key for a no-break space.
var plainText = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")

// Parse reads a flow, in steps or in JSON, from UTF-8 or from UTF-16 with a byte order mark.
// It opens no file: Check loads what the flow includes. Each fault that it joins is an *Error.
func Parse(name string, source []byte) (*Flow, error) {
	if len(source) > MaxBytes {
		return nil, &Error{Pos{name, 1}, fmt.Errorf("the flow is larger than %d MB; split it into several", MaxBytes>>20)}
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), source)
	if err != nil {
		return nil, &Error{Pos{name, 1}, err}
	}
	text, read := plainText.Replace(string(decoded)), parseLines
	if strings.HasPrefix(strings.TrimSpace(text), "{") || strings.EqualFold(filepath.Ext(name), ".json") {
		read = parseJSON
	}
	parsed, err := read(name, text)
	if err == nil && len(parsed.Steps) == 0 {
		return nil, &Error{Pos{name, 1}, errors.New(`the flow has no steps; write one a line, such as: tap "Play"`)}
	}
	return parsed, err
}

// ParseStep reads one step that is no block.
func ParseStep(line string) (Step, error) {
	p := newParser(line)
	step := p.step()
	if step.IsBlock() || step.Verb == Break || step.Verb == Continue {
		p.fail("`%s` belongs to a block, and cannot stand alone", step.Verb)
	}
	return step, p.err
}

// ParseTarget reads a target as a step has it. Plain words are a label whose quotes a shell took away.
func ParseTarget(text string) (screen.Target, error) {
	p := newParser(text)
	target := p.target()
	if p.end(nil); p.err == nil {
		return *target, nil
	}
	if text = strings.TrimSpace(text); text != "" && len(text) <= MaxLineBytes && !looksLikeSyntax(text) {
		return screen.Target{By: screen.ByLabel, Value: text}, nil
	}
	return screen.Target{}, p.err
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
