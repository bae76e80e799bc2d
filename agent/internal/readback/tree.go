package readback

import (
	"image"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"mobagent/agent/internal/trees"
	"mobagent/screen"
)

// isoTime is the value of a page's field for a date or a time, which is typed in the user's own order.
var isoTime = regexp.MustCompile(`^(\d{4}-W?\d\d(-\d\d)?T?)?(\d\d:\d\d(:\d\d)?)?\b$`)

// Fields lists a tree's fields.
func Fields(tree *screen.Tree) (fields []*screen.Node) {
	for node := range trees.Nodes(tree) {
		if node.Kind == screen.Input || node.Flags.Has(screen.Editable) {
			fields = append(fields, node)
		}
	}
	return fields
}

// Focused returns the field that takes keys, or nil. One too small to see is a canvas's way to get them, and holds what it likes.
func Focused(fields []*screen.Node) *screen.Node {
	const smallest = 8
	return find(fields, func(n *screen.Node) bool {
		return n.Flags.Has(screen.Focused) && min(n.Bounds.Dx(), n.Bounds.Dy()) >= smallest
	})
}

// At returns the field at a place, or nil.
func At(fields []*screen.Node, place image.Rectangle) *screen.Node {
	return find(fields, func(n *screen.Node) bool { return screen.Center(place).In(n.Bounds) })
}

func find(nodes []*screen.Node, wanted func(*screen.Node) bool) *screen.Node {
	if i := slices.IndexFunc(nodes, wanted); i >= 0 {
		return nodes[i]
	}
	return nil
}

// InTree reads the field back from a tree, and returns what it holds.
func (t Typing) InTree(tree *screen.Tree) (_ Outcome, held string) {
	fields := Fields(tree)
	field := Focused(fields)
	// A field that is full may pass the focus on.
	if there := At(fields, t.Field); there != nil && (t.holds(there.Text) || t.changedAt(there.Bounds) && (field == nil || field.Text == "")) {
		field = there
	}
	switch {
	case field == nil:
		return Unread, ""
	case t.holds(field.Text) && (t.Text != "" || !field.Flags.Has(screen.Password)), t.spreadOver(fields):
		return Same, field.Text
	case field.Flags.Has(screen.Password) || isMasked(field.Text):
		return t.byLength(field.Text), ""
	case t.Text == "":
		// Before Android 14 a tree gives a placeholder as the field's text.
		if field.Hint == "" && (field.Text == t.Old || !strings.Contains(t.Old, field.Text)) {
			return Unread, ""
		}
	case t.submits(), t.movedOn(field.Text), isoTime.MatchString(field.Text) && !isoTime.MatchString(t.Text):
		return Unread, ""
	}
	return Different, field.Text
}

// holds allows for what a tree cannot carry: control characters and, on old phones, emoji.
func (t Typing) holds(held string) bool {
	held = strings.ReplaceAll(held, "\u00a0", " ") // as a page keeps the spaces of rich text
	text := strings.ReplaceAll(t.Text, "\r\n", "\n")
	if held == text || held == strings.TrimSpace(text) || restyled(held, text) {
		return true
	}
	rest := held
	for _, r := range text {
		var found bool
		if rest, found = strings.CutPrefix(rest, string(r)); found {
			continue
		}
		if !unicode.IsControl(r) && utf16.RuneLen(r) == 1 {
			return false
		}
		for range utf16.RuneLen(r) {
			if stand, size := utf8.DecodeRuneInString(rest); size > 0 && strings.ContainsRune(".?\uFFFD", stand) {
				rest, found = rest[size:], true
			}
		}
		if !found {
			return false
		}
	}
	return rest == ""
}

// spreadOver reports whether a row of boxes holds the text between them, as for a code.
func (t Typing) spreadOver(fields []*screen.Node) bool {
	var row []string
	for _, field := range fields {
		if y := screen.Center(t.Field).Y; field.Bounds.Min.Y <= y && y < field.Bounds.Max.Y && field.Bounds.Max.X > t.Field.Min.X {
			row = append(row, field.Text)
		}
	}
	return len(row) > 1 && strings.Join(row, "") == t.Text
}

const bullets = "•●*·∙"

// isMasked allows for the last character, which shows for a moment.
func isMasked(text string) bool {
	return text != "" && utf8.RuneCountInString(strings.TrimLeft(text, bullets)) <= 1 && strings.ContainsAny(text, bullets)
}

// byLength counts a password's dots, where the tree gives them.
func (t Typing) byLength(dots string) Outcome {
	count := utf8.RuneCountInString(dots)
	if isMasked(dots) && !t.submits() && count != utf8.RuneCountInString(t.Text) && count != len(utf16.Encode([]rune(t.Text))) {
		return Different
	}
	return Masked
}
