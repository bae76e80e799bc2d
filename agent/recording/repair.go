package recording

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"

	"mobagent/flow"
)

// A Repair is what a model did in place of a step that failed.
type Repair struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Was is the step as written, and Now the steps that did its job.
	Was     string   `json:"was"`
	Now     []string `json:"now"`
	Sprites Sprites  `json:"-"`
}

// String is the repair as a diff.
func (r Repair) String() string {
	return fmt.Sprintf("@@ %s:%d @@\n-%s\n+%s", r.File, r.Line, r.Was, strings.Join(r.Now, "\n+"))
}

var variable = regexp.MustCompile(`\$\{[^}]*\}`)

// WriteRepairs puts repairs into their files, and leaves every other byte as it is. It returns those that it wrote.
func WriteRepairs(repairs []Repair) (written []Repair, err error) {
	// From the bottom up, so that lines keep their numbers.
	repairs = slices.SortedStableFunc(slices.Values(repairs), func(a, b Repair) int { return cmp.Or(cmp.Compare(a.File, b.File), b.Line-a.Line) })
	repairs = slices.CompactFunc(repairs, func(a, b Repair) bool { return a.String() == b.String() })
	for _, repair := range repairs {
		fault := errors.New("it was healed in several ways")
		if !slices.ContainsFunc(repairs, func(r Repair) bool {
			return r.File == repair.File && r.Line == repair.Line && !slices.Equal(r.Now, repair.Now)
		}) {
			fault = repair.write()
		}
		if fault != nil {
			err = errors.Join(err, fmt.Errorf("%s:%d: the repair is not written: %w", repair.File, repair.Line, fault))
		} else {
			written = append(written, repair)
		}
	}
	return written, err
}

func (r Repair) write() error {
	now := strings.Join(r.Now, "\n")
	for _, name := range variable.FindAllString(r.Was, -1) {
		if !strings.Contains(now, name) {
			return fmt.Errorf("it holds only for this run's %s", name)
		}
	}
	steps, err := flow.Parse(r.File, []byte(now))
	if err != nil {
		return err
	}
	source, err := os.ReadFile(r.File)
	if err == nil {
		source, err = r.applyTo(source)
	}
	if err == nil {
		err = r.Sprites.save(filepath.Dir(r.File), steps.Steps)
	}
	if err != nil {
		return err
	}
	return replaceFile(r.File, source)
}

var linePattern = regexp.MustCompile(`([^\r\n]*)(\r\n|\r|\n|$)`)

func (r Repair) applyTo(source []byte) ([]byte, error) {
	coding := encoding.Nop
	if bytes.HasPrefix(source, []byte{0xFF, 0xFE}) {
		coding = utf.UTF16(utf.LittleEndian, utf.IgnoreBOM)
	} else if bytes.HasPrefix(source, []byte{0xFE, 0xFF}) {
		coding = utf.UTF16(utf.BigEndian, utf.IgnoreBOM)
	}
	text, err := coding.NewDecoder().String(string(source))
	if err != nil {
		return nil, err
	}
	lines := linePattern.FindAllStringSubmatch(text, r.Line)
	if len(lines) != r.Line {
		return nil, errChanged
	}
	start := 0
	for _, line := range lines[:r.Line-1] {
		start += len(line[0])
	}
	line := lines[r.Line-1][1]
	from, to, found := stepIn(line, r.Was)
	if !found {
		return nil, errChanged
	}
	indent := strings.TrimPrefix(line[:from], "\uFEFF")
	now := strings.Join(r.Now, cmp.Or(lines[0][2], "\n")+indent)
	return coding.NewEncoder().Bytes([]byte(text[:start+from] + now + text[start+to:]))
}

var errChanged = errors.New("that line does not hold the step; the file has changed, or is JSON")

// stepIn finds a step between a line's indent and its comment. The parser decides which # starts that.
func stepIn(line, step string) (from, to int, found bool) {
	blank := func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }
	from = len(line) - len(strings.TrimLeftFunc(line, blank))
	for end, r := range line + "#" {
		if r != '#' {
			continue
		}
		if parsed, err := flow.ParseStep(line[:end]); err == nil && parsed.String() == step {
			return from, len(strings.TrimRightFunc(line[:end], blank)), true
		}
	}
	return 0, 0, false
}
