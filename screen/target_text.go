package screen

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// String writes the target as a flow has it.
func (t Target) String() string {
	text, _ := t.written()
	return text
}

// written also reports whether the text can stand as an anchor without brackets.
func (t Target) written() (text string, simple bool) {
	var words []string
	if t.Kind != "" {
		words = append(words, string(t.Kind))
	}
	if t.By != ByAnything {
		words = append(words, t.name())
	}
	named := len(words)
	if t.Color != "" {
		words = append(words, "color:"+t.Color)
	}
	for _, state := range t.States {
		words = append(words, string(state))
	}
	for _, relation := range t.Relations {
		anchor, simple := relation.Anchor.written()
		if !simple {
			anchor = "(" + anchor + ")"
		}
		words = append(words, string(relation.Place), anchor)
	}
	if t.Nth > 0 || t.LateNth != "" {
		words = append(words, "nth", cmp.Or(t.LateNth, strconv.Itoa(t.Nth)))
	}
	if t.Or != nil {
		words = append(words, "or", t.Or.String())
	}
	return strings.Join(words, " "), len(words) == named
}

func (t Target) name() string {
	switch t.By {
	case ByLabel:
		return Quote(t.Value)
	case ByWords:
		return "contains " + Quote(t.Value)
	case ByPattern:
		body, anyCase := strings.CutPrefix(t.Value, "(?i)")
		if !anyCase || body == "" {
			return "/" + escapeSlashes(t.Value) + "/"
		}
		return "/" + escapeSlashes(body) + "/i"
	case ByPoint:
		return string(t.By) + cmp.Or(t.Value, t.At.String())
	default:
		return string(t.By) + QuoteIfNeeded(t.Value)
	}
}

var escapeOrSlash = regexp.MustCompile(`\\.|/`)

func escapeSlashes(pattern string) string {
	return escapeOrSlash.ReplaceAllStringFunc(pattern, func(found string) string {
		if found == "/" {
			return `\/`
		}
		return found
	})
}

var (
	quoteEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
	bareWord     = regexp.MustCompile(`^[\pL\pN_.$][\pL\pN_.$:/{}#?&=%+@~-]*$`)
)

// Quote writes text as a string of the step language.
func Quote(text string) string { return `"` + quoteEscapes.Replace(text) + `"` }

// QuoteIfNeeded leaves a plain name, path or URL bare.
func QuoteIfNeeded(text string) string {
	if bareWord.MatchString(text) {
		return text
	}
	return Quote(text)
}
