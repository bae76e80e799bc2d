package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"mobagent/screen"
)

func printMap(to io.Writer, seen *screen.Map) error {
	about := []string{seen.Source, fmt.Sprintf("%dx%d", seen.Width, seen.Height)}
	if seen.App != "" {
		about = append(about, strings.TrimSpace(seen.App+" "+seen.Activity))
	}
	if seen.Keyboard {
		about = append(about, "keyboard up")
	}
	about = append(about, fmt.Sprintf("%d elements in %d ms (%s)", len(seen.Elements), seen.Timing.Total.Milliseconds(), seen.OCR))
	var text strings.Builder
	text.WriteString(printable(strings.Join(about, ", ")) + "\n")
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "ID\tKIND\tBOUNDS\tCOLOR\tELEMENT")
	for _, e := range seen.Elements {
		b := e.Bounds
		_, _ = fmt.Fprintf(table, "%d\t%s\t%d,%d,%d,%d\t%s\t%s\n", e.ID, e.Kind, b.Min.X, b.Min.Y, b.Max.X, b.Max.Y, e.Color, describe(e))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	_, err := io.WriteString(to, text.String())
	return err
}

// describe names an element in the words that a target would use.
func describe(e screen.Element) string {
	var words []string
	add := func(present bool, word string) {
		if present {
			words = append(words, word)
		}
	}
	add(e.NamedByApp() && e.Label != e.Text, screen.Quote(e.Label))
	add(e.Text != "", screen.Quote(e.Text))
	add(e.Icon != "", "icon:"+e.Icon)
	add(e.ResourceID != "", "id:"+screen.QuoteIfNeeded(e.ShortID()))
	add(e.Kind.Toggles() && !e.Flags.Has(screen.Checked), "unchecked")
	words = append(words, (e.Flags &^ (screen.Clickable | screen.LongClickable | screen.Editable)).Names()...)
	add(e.Behind, "(behind)")
	add(e.Key, "(key)")
	return printable(strings.Join(words, " "))
}

// printable keeps text from a screen from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
