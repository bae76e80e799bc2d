package flow

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"mobagent/screen"
)

const (
	// maxCount bounds `times`, `nth` and loops, far above any real use.
	maxCount = 1_000_000
	// maxDuration catches a slip of the unit.
	maxDuration = 24 * time.Hour
)

// scalars lists the words that lead a number or a time, in the order in which they are printed.
// `wait`, `press` and `repeat` have their "for", "key" and "times" without the word.
var scalars = []string{"by", "for", "times", "offset", "tolerance", "max", "timeout"}

var (
	// lateWord has variables, and around them only what a number or a time can have.
	lateWord     = lazily(`^[\w%.,+-]*(?:` + variablePattern + `[\w%.,+-]*)+$`)
	lengthSyntax = regexp.MustCompile(`^([-+]?\d{1,6}(?:\.\d{1,10})?)(%|px|)$`)
	keySynonyms  = map[string]screen.Key{"esc": "escape", "return": "enter", "del": "delete"}
	letterKey    = regexp.MustCompile(`^[a-z0-9]$`)
)

func isLate(word string) bool { return lateWord().MatchString(word) && !strings.HasSuffix(word, ",") }

func (p *parser) scalarWord() string {
	if p.atEnd() {
		p.want("a value")
	}
	return p.next().text
}

// pair completes X,Y where a space follows the comma.
func (p *parser) pair(start string) string {
	if strings.HasSuffix(start, ",") {
		return start + p.next().text
	}
	return start
}

func (p *parser) scalar(step *Step, name string) {
	word := p.scalarWord()
	if name == "offset" {
		word = p.pair(word)
	}
	p.check(step.writeScalar(name, word))
}

// writeScalar takes a scalar as a flow has it, which may be with variables.
func (s *Step) writeScalar(name, word string) error {
	if !isLate(word) {
		return s.setScalar(name, word)
	}
	if s.Late == nil {
		s.Late = map[string]string{}
	}
	s.Late[name] = word
	return nil
}

func (s *Step) setScalar(name, word string) (err error) {
	word = plainDashes.Replace(strings.ToLower(strings.TrimSpace(word)))
	switch name {
	case "for":
		s.Duration, err = parseDuration(word)
	case "timeout":
		s.Timeout = new(time.Duration)
		*s.Timeout, err = parseDuration(word)
	case "times":
		s.Times, err = parseCount(word)
	case "max":
		s.Max, err = parseCount(word)
	case "offset":
		s.Offset, err = parsePosition(word)
	case "key":
		s.Key, err = parseKey(word)
	case "by":
		var ok bool
		if s.Distance, ok = parseLength(word); !ok || s.Distance.Value <= 0 || (s.Distance.Percent && s.Distance.Value > 100) {
			err = expected("a distance such as 40% or 300", word)
		}
	case "tolerance":
		share, ok := parseLength(word)
		if s.Tolerance = max(0, share.Value); !ok || !share.Percent || share.Value < 0 || share.Value >= 100 {
			err = expected("a share of the screen such as 2%", word)
		}
	}
	return err
}

// scalar returns one as a flow has it, or nothing if the step has none.
func (s *Step) scalar(name string) string {
	var value any
	switch {
	case s.Late[name] != "":
		return s.Late[name]
	case name == "for" && (s.Duration != 0 || s.Verb == Wait):
		value = s.Duration
	case name == "timeout" && s.Timeout != nil:
		value = *s.Timeout
	case name == "times" && s.Times != 0:
		value = s.Times
	case name == "max" && s.Max != 0:
		value = s.Max
	case name == "offset" && s.Offset != screen.Position{}:
		value = s.Offset
	case name == "by" && s.Distance != screen.Length{}:
		value = s.Distance
	case name == "tolerance" && s.Tolerance != 0:
		value = screen.Length{Value: s.Tolerance, Percent: true}
	case name == "key":
		value = s.Key
	default:
		return ""
	}
	return fmt.Sprint(value)
}

func expected(what, word string) error {
	return fmt.Errorf("expected %s, not %s", what, token{text: word})
}

func parseCount(word string) (int, error) {
	n, err := ParseNumber(word)
	if err != nil || !n.IsInt() || n.Sign() < 1 || !n.Num().IsInt64() || n.Num().Int64() > maxCount {
		return 0, expected(fmt.Sprintf("a number from 1 to %d", maxCount), word)
	}
	return int(n.Num().Int64()), nil
}

func parseDuration(word string) (time.Duration, error) {
	d, err := time.ParseDuration(word)
	if err != nil || d < 0 || d > maxDuration {
		return 0, expected("a time such as 500ms or 3s (24h at most)", word)
	}
	return d, nil
}

func parseLength(text string) (screen.Length, bool) {
	found := lengthSyntax.FindStringSubmatch(strings.TrimSpace(text))
	if found == nil {
		return screen.Length{}, false
	}
	value, err := strconv.ParseFloat(found[1], 64)
	return screen.Length{Value: value, Percent: found[2] == "%"}, err == nil
}

func parsePosition(word string) (screen.Position, error) {
	first, second, _ := strings.Cut(plainDashes.Replace(strings.ToLower(word)), ",")
	x, okX := parseLength(first)
	y, okY := parseLength(second)
	if !okX || !okY {
		return screen.Position{}, expected("X,Y in pixels or per cent, such as 50%,80%", word)
	}
	return screen.Position{X: x, Y: y}, nil
}

func parseKey(word string) (screen.Key, error) {
	name := strings.ReplaceAll(word, "_", "-")
	key := cmp.Or(keySynonyms[name], screen.Key(name))
	if !slices.Contains(screen.Keys, key) && !letterKey.MatchString(name) {
		return "", fmt.Errorf("unknown key %s%s", token{text: word}, cmp.Or(didYouMean(name, screen.Keys), "; the keys are "+joined(screen.Keys)+", a letter or a digit"))
	}
	return key, nil
}

func setNth(target *screen.Target, word string) (err error) {
	target.LateNth = ""
	target.Nth, err = parseCount(word)
	return err
}

func setPoint(target *screen.Target, word string) (err error) {
	target.Value = ""
	target.At, err = parsePosition(word)
	for _, side := range []screen.Length{target.At.X, target.At.Y} {
		if side.Value < 0 || (side.Percent && side.Value > 100) {
			return fmt.Errorf("at:%s is off the screen", target.At)
		}
	}
	return err
}
