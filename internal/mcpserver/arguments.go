package mcpserver

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// arguments holds a call's values by their parameters' own names: a string, a bool or a map of strings each.
type arguments map[string]any

func (a arguments) text(name string) string {
	text, _ := a[name].(string)
	return text
}

func (a arguments) flag(name string) bool { return a[name] == true }

// readArguments takes what models commonly send in a type's place, such as "true" or a list of lines. It refuses a
// name that it does not know, since the call would otherwise go ahead without it, perhaps on another device.
func readArguments(t tool, raw json.RawMessage) (arguments, error) {
	var given map[string]any
	if len(raw) > 0 && decode(raw, &given) != nil {
		return nil, fmt.Errorf("the arguments must be an object; %s", t.usage())
	}
	read := arguments{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if given[name] == nil || given[name] == "" {
			continue
		}
		i := slices.IndexFunc(t.parameters, func(p parameter) bool { return p.name == name || slices.Contains(p.aliases, name) })
		if i < 0 {
			return nil, fmt.Errorf("unknown argument %.40q; %s", name, t.usage())
		}
		p := t.parameters[i]
		value, fits := convert(given[name], p.kind)
		if !fits {
			return nil, fmt.Errorf("%s must be a JSON %s: %s", name, p.kind, p.description)
		} else if read[p.name] != nil {
			return nil, fmt.Errorf("%s is given twice; %s", p.name, t.usage())
		}
		read[p.name] = value
	}
	for _, p := range t.parameters {
		if p.required && strings.TrimSpace(read.text(p.name)) == "" {
			return nil, fmt.Errorf("%s is required. %s", p.name, p.description)
		}
	}
	return read, nil
}

func convert(value any, kind string) (_ any, fits bool) {
	switch kind {
	case "boolean":
		yes, err := strconv.ParseBool(fmt.Sprint(value))
		return yes, err == nil
	case "object":
		fields, fits := value.(map[string]any)
		if text, is := value.(string); is {
			fits = decode([]byte(text), &fields) == nil
		}
		texts := map[string]string{}
		for name, field := range fields {
			text, is := textOf(field)
			texts[name], fits = text, fits && is
		}
		return texts, fits
	}
	return textOf(value)
}

func textOf(value any) (text string, is bool) {
	switch value := value.(type) {
	case string, json.Number, bool:
		return fmt.Sprint(value), true
	case []any:
		lines := make([]string, len(value))
		for i, item := range value {
			if lines[i], is = textOf(item); !is {
				return "", false
			}
		}
		return strings.Join(lines, "\n"), true
	}
	return "", false
}

func (t tool) usage() string {
	var names []string
	for _, p := range t.parameters {
		names = append(names, p.name)
	}
	return t.name + " takes " + cmp.Or(strings.Join(names, ", "), "no arguments")
}

// decode keeps numbers as they were written.
func decode(text []byte, into *map[string]any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(into)
}
