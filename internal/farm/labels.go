package farm

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mobagent/flow"
)

// maxSelector keeps a queue's subject well inside the 4 KB of a NATS control line.
const maxSelector = 1000

// The labels that every device has, and that a job can be tied to one device by.
const (
	SerialLabel = "serial"
	WorkerLabel = "worker"
)

// Labels describe a device.
type Labels map[string]string

// SecretLabel is the label, with the value "yes", of the devices whose worker offers a secret.
func SecretLabel(name string) string { return "secret." + strings.ToLower(name) }

// ParseLabel reads KEY=VALUE.
func ParseLabel(pair string) (key, value string, err error) {
	key, value, _ = strings.Cut(pair, "=")
	key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
	if flow.CheckName(key) != nil || value == "" || !utf8.ValidString(value) || strings.ContainsFunc(value, unicode.IsControl) {
		return "", "", fmt.Errorf("a label is KEY=VALUE, such as android=15, and not %.80q", pair)
	}
	return key, value, nil
}

func (l Labels) String() string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(l)) {
		pairs = append(pairs, key+"="+l[key])
	}
	return strings.Join(pairs, " ")
}

// A Selector holds terms KEY=VALUE or KEY=VALUE|VALUE, all of which a device must meet. Those that mean the same are
// spelt the same, since each has a queue of its own.
type Selector []string

// ParseSelector reads terms as a user writes them.
func ParseSelector(terms ...string) (Selector, error) {
	selector := Selector{}
	for _, term := range terms {
		key, value, err := ParseLabel(term)
		if err != nil {
			return nil, err
		}
		choices := strings.Split(value, "|")
		for i := range choices {
			if choices[i] = fold(choices[i]); choices[i] == "" {
				return nil, fmt.Errorf("the label %.80q has an empty choice; write several as android=14|15", term)
			}
		}
		slices.Sort(choices)
		selector = append(selector, key+"="+strings.Join(slices.Compact(choices), "|"))
	}
	slices.Sort(selector)
	if selector = slices.Compact(selector); len(selector.String()) > maxSelector {
		return nil, fmt.Errorf("the labels are longer than %d bytes in all; give the devices one label that they share", maxSelector)
	}
	return selector, nil
}

// fold ignores letter case, and that adb lists a "Pixel 7" as Pixel_7.
func fold(value string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(value)), " ", "_")
}

// Matches reports whether a device with these labels may take the job.
func (s Selector) Matches(labels Labels) bool {
	for _, term := range s {
		key, choices, _ := strings.Cut(term, "=")
		if !slices.Contains(strings.Split(choices, "|"), fold(labels[key])) {
			return false
		}
	}
	return true
}

func (s Selector) String() string {
	if len(s) == 0 {
		return "any device"
	}
	return strings.Join(s, " ")
}

// token spells the selector as part of a subject, so that a list of subjects tells what is waiting for whom.
func (s Selector) token() string {
	return "q" + base64.RawURLEncoding.EncodeToString([]byte(strings.Join(s, "\n")))
}

func parseToken(token string) (Selector, bool) {
	text, err := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(token, "q"))
	if err != nil {
		return nil, false
	}
	selector, err := ParseSelector(strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })...)
	return selector, err == nil && selector.token() == token
}
