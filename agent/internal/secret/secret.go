// Package secret keeps values out of the texts, maps and frames that leave an agent.
package secret

import (
	"cmp"
	"image"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mobagent/screen"
)

const (
	mask = "•••"
	// keptReadings bounds the memory of a long run, in which a secret may stand beside a counter.
	keptReadings = 512
)

// A Keeper follows the secrets of one screen. It is not safe for concurrent use.
type Keeper struct {
	values []string
	// readings holds texts of the screen that resemble a secret, as OCR spelled them.
	readings map[string]bool
	// ownWords were on the screen before any secret was typed, as "Password" is before "password123".
	ownWords map[string]bool
	// fields are where secrets were typed. They stay painted out, since a secret that OCR misses is still legible.
	fields []image.Rectangle
	// typing is set while a secret is on its way to a place that is not yet known.
	typing bool
	typed  bool
	places map[*image.RGBA][]image.Rectangle
}

// New returns a Keeper of the values of some variables.
func New(named map[string]string) *Keeper {
	values := slices.DeleteFunc(slices.Collect(maps.Values(named)), func(v string) bool { return v == "" })
	return &Keeper{values: values, readings: map[string]bool{}, ownWords: map[string]bool{}, places: map[*image.RGBA][]image.Rectangle{}}
}

// In reports whether a text holds a secret.
func (k *Keeper) In(text string) bool {
	return slices.ContainsFunc(k.values, func(value string) bool { return strings.Contains(text, value) })
}

// RedactExact masks the secrets in a text that OCR had no part in.
func (k *Keeper) RedactExact(text string) string { return replaceAll(text, k.values) }

// Redact masks the secrets in a text, also as OCR has misread them.
func (k *Keeper) Redact(text string) string {
	return replaceAll(text, slices.AppendSeq(slices.Clone(k.values), maps.Keys(k.readings)))
}

// replaceAll masks each value in the spellings that messages give it, the longest first.
func replaceAll(text string, values []string) string {
	if len(values) == 0 {
		return text
	}
	var spellings, pairs []string
	for _, value := range values {
		// A value from a file may end in a line break, which the screen does not show.
		for _, value := range []string{value, cmp.Or(strings.TrimSpace(value), value)} {
			ours, gos := screen.Quote(value), strconv.Quote(value)
			pattern := regexp.QuoteMeta(value)
			spellings = append(spellings, value, ours[1:len(ours)-1], gos[1:len(gos)-1], url.QueryEscape(value), url.PathEscape(value),
				pattern, strings.ReplaceAll(pattern, "/", `\/`), strings.ToUpper(value), strings.ToLower(value))
		}
	}
	slices.SortFunc(spellings, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	for _, spelling := range slices.Compact(spellings) {
		pairs = append(pairs, spelling, mask)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// RedactMap returns the map with each text that gives away a secret masked whole.
func (k *Keeper) RedactMap(m *screen.Map) *screen.Map {
	if len(k.values) == 0 {
		return m
	}
	safe := *m
	safe.Source, safe.App, safe.Activity = k.Redact(m.Source), k.Redact(m.App), k.Redact(m.Activity)
	safe.Elements = slices.Clone(m.Elements)
	for i := range safe.Elements {
		e := &safe.Elements[i]
		e.ResourceID = k.RedactExact(e.ResourceID)
		if k.Shows(e.Label, e.Bounds) {
			e.Label = mask
		}
		if k.Shows(e.Text, e.Bounds) || slices.ContainsFunc(e.Lines, func(l screen.Line) bool { return k.Shows(l.Text, l.Bounds) }) {
			if e.Label == e.Text {
				e.Label = mask
			}
			e.Text, e.Lines = mask, nil
		}
	}
	return &safe
}
