package flow

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A token is a word, a string, a pattern or a bracket.
type token struct {
	kind tokenKind
	// text is the word, the string's contents or the pattern.
	text string
	// prefix is the `name:` of a word such as css:".a .b", whose text is then the quoted part.
	prefix string
}

type tokenKind int

const (
	endToken tokenKind = iota
	wordToken
	stringToken
	patternToken
)

// closers holds, for each opening quote, the quotes that word processors close it with.
var closers = map[rune]string{'"': `"`, '\'': `'`, '“': `”“"`, '”': `”"`, '„': `“”"`, '«': `»`, '‘': `’'`, '「': `」`}

var (
	errEncoding  = errors.New("this is not UTF-8 text; save the flow as UTF-8")
	quotedPrefix = regexp.MustCompile(`^(?i:icon|image|id|css|xpath|color|app|url|title):`)
	patternBody  = regexp.MustCompile(`^/((?:\\.|[^\\/])+)/(i?)`)
	// arithmeticWord is an operator, a variable, a number with whatever sticks to it, or a name.
	arithmeticWord = lazily(`^(?:[=!<>]=|[-+*/%=<>,()≤≥≠×÷−–]|` + variablePattern + `|\d+(?:,\d{3})*(?:\.\d+)?[\pL\pN]*|` + namePattern + `)`)
	patternPair    = regexp.MustCompile(`\\.`)
)

// lazily keeps a pattern with Unicode classes, which is dear to compile, out of every command's start.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func blank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// lex reads one token. In arithmetic a slash divides, and operators need no spaces around them.
func lex(line string, arithmetic bool) (next token, rest string, err error) {
	if line = strings.TrimLeftFunc(line, blank); line == "" || line[0] == '#' {
		return token{}, "", nil
	}
	prefix := quotedPrefix.FindString(line)
	first, _ := utf8.DecodeRuneInString(line[len(prefix):])
	switch {
	case closers[first] != "":
		next = token{kind: stringToken, prefix: strings.ToLower(prefix)}
		next.text, rest, err = lexString(line[len(prefix):])
	case line[0] == '/' && !arithmetic:
		next.kind = patternToken
		next.text, rest, err = lexPattern(line)
	default:
		end := 0
		if arithmetic {
			end = len(arithmeticWord().FindString(line))
		}
		if end == 0 {
			end = wordEnd(line)
		}
		next, rest = token{kind: wordToken, text: line[:end]}, line[end:]
	}
	if strings.ContainsAny(next.text, "\x00\uFFFD") {
		err = errEncoding
	}
	return next, rest, err
}

// wordEnd keeps brackets that a word opens itself, as css:li:nth-child(2) does, and the spaces of ${row.first name}.
func wordEnd(line string) int {
	if line[0] == '(' || line[0] == ')' {
		return 1
	}
	depth, variableEnd, quoted := 0, 0, false
	for i, r := range line {
		switch {
		case i < variableEnd:
		case r == '$':
			variableEnd = i + len(leadingVariable().FindString(line[i:]))
		case blank(r), r == ')' && depth == 0:
			return i
		case closers[r] != "" && !quoted:
			if quoted = true; isName(line[:i]) { // tap"Play"
				return i
			}
		case r == '(':
			depth++
		case r == ')':
			depth--
		}
	}
	return len(line)
}

var escapes = map[rune]string{'"': `"`, '\'': `'`, '\\': `\`, 'n': "\n", 'r': "\r", 't': "\t", '$': "$"}

func lexString(line string) (text, rest string, err error) {
	opener, size := utf8.DecodeRuneInString(line)
	line = line[size:]
	ends := closers[opener]
	if opener == '"' && !strings.Contains(line, `"`) {
		ends = "”" // only the closing quote was made curly
	}
	var out strings.Builder
	for line != "" {
		r, size := utf8.DecodeRuneInString(line)
		line = line[size:]
		next, _ := utf8.DecodeRuneInString(line)
		switch {
		case r == '\\' && strings.HasPrefix(line, "${"):
			out.WriteString(dollar)
			line = line[1:]
		case r == '\\' && escapes[next] != "":
			out.WriteString(escapes[next])
			line = line[1:]
		case strings.ContainsRune(ends, r) && (!strings.ContainsRune("’'", r) || !unicode.IsLetter(next)): // not an apostrophe
			return out.String(), line, nil
		default:
			out.WriteRune(r)
		}
	}
	return "", "", fmt.Errorf("a text opens with %c and is never closed", opener)
}

func lexPattern(line string) (pattern, rest string, err error) {
	found := patternBody.FindStringSubmatch(line)
	if found == nil {
		return "", "", errors.New(`a pattern opens with / and is empty or never closed; quote a path that starts with /`)
	}
	pattern = patternPair.ReplaceAllStringFunc(found[1], func(pair string) string {
		if pair == `\/` {
			return "/"
		}
		return pair
	})
	if found[2] != "" {
		pattern = "(?i)" + pattern
	}
	return pattern, line[len(found[0]):], nil
}
