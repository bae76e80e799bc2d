package browser

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"image"
	"strings"

	"mobagent/screen"
)

var (
	//go:embed dom/sight.js
	sightScript string
	//go:embed dom/meaning.js
	meaningScript string
	//go:embed dom/text.js
	textScript string
	//go:embed dom/tree.js
	walkScript string

	// The result travels as text, because the protocol refuses deeply nested values.
	pageScript = "(scale, by, selector) => {\n" + sightScript + matchScript + meaningScript + textScript + walkScript +
		"return JSON.stringify(readPage(scale, by, selector)) }"
)

// A domPage is what the scripts in dom/ report.
type domPage struct {
	Address     string
	Roots       []domNode
	BadSelector bool
}

type domNode struct {
	Kind                        screen.Kind
	Class, ID, Text, Name, Hint string
	Box                         [4]int
	Flags                       []string
	Matched                     bool // by the selector
	Quoted                      bool // its text is also part of a sibling's sentence
	Children                    []domNode
}

var domFlags = map[string]screen.Flags{
	"clickable": screen.Clickable, "editable": screen.Editable, "scrollable": screen.Scrollable, "checked": screen.Checked,
	"selected": screen.Selected, "focused": screen.Focused, "disabled": screen.Disabled, "password": screen.Password,
}

func (b *Browser) readPage(ctx context.Context, by screen.By, selector string) (page domPage, err error) {
	var text string
	err = b.look(ctx, func(ctx context.Context, t *tab) error {
		return t.call(ctx, &text, pageScript, b.options.Viewport.Scale, by, selector)
	})
	if err != nil {
		return page, err
	}
	return page, json.Unmarshal([]byte(text), &page)
}

// Tree returns what can be seen of the DOM. It never holds a password.
func (b *Browser) Tree(ctx context.Context) (*screen.Tree, error) {
	page, err := b.readPage(ctx, screen.ByAnything, "")
	if err != nil {
		return nil, err
	}
	root := &screen.Node{Class: "document", Bounds: image.Rectangle{Max: b.options.Viewport.FrameSize()}, Children: treeNodes(page.Roots)}
	tree := &screen.Tree{Roots: []*screen.Node{root}}
	tree.App, tree.Activity = hostAndPath(page.Address)
	return tree, nil
}

func treeNodes(nodes []domNode) []*screen.Node {
	var converted []*screen.Node
	for _, n := range nodes {
		siblings := &converted
		if n.Quoted && len(converted) > 0 {
			siblings = &converted[len(converted)-1].Children // of its sentence, as a native view has its links
		}
		*siblings = append(*siblings, &screen.Node{
			Kind: n.Kind, Class: n.Class, ResourceID: n.ID, Text: n.Text, Description: n.Name, Hint: n.Hint,
			Bounds: n.bounds(), Flags: n.flags(), Children: treeNodes(n.Children),
		})
	}
	return converted
}

// SelectCSS returns the visible, uncovered elements that match, also inside open shadow roots and same-origin frames.
func (b *Browser) SelectCSS(ctx context.Context, selector string) ([]screen.Element, error) {
	return b.selectVisible(ctx, screen.ByCSS, selector)
}

// SelectXPath is SelectCSS for an XPath expression, which does not reach into shadow roots.
func (b *Browser) SelectXPath(ctx context.Context, path string) ([]screen.Element, error) {
	return b.selectVisible(ctx, screen.ByXPath, path)
}

func (b *Browser) selectVisible(ctx context.Context, by screen.By, selector string) ([]screen.Element, error) {
	page, err := b.readPage(ctx, by, selector)
	if err != nil {
		return nil, err
	}
	if page.BadSelector || selector == "" {
		return nil, badSelector(by, selector)
	}
	return appendMatches(nil, page.Roots), nil
}

func appendMatches(matches []screen.Element, nodes []domNode) []screen.Element {
	for _, n := range nodes {
		if n.Matched {
			text := strings.Join(n.appendTexts(nil), " ")
			kind := screen.Image
			if text != "" {
				kind = screen.Text
			}
			matches = append(matches, screen.Element{
				ID: len(matches) + 1, Kind: cmp.Or(n.Kind, kind), Label: cmp.Or(n.Name, text, n.Hint), Text: text, ExactText: true,
				Bounds: n.bounds(), Sources: screen.FromTree, Confidence: 1, Flags: n.flags(), Class: n.Class, ResourceID: n.ID,
			})
		}
		matches = appendMatches(matches, n.Children)
	}
	return matches
}

// appendTexts gathers the text in a node.
func (n domNode) appendTexts(texts []string) []string {
	if n.Text != "" {
		texts = append(texts, n.Text)
	}
	for _, child := range n.Children {
		if !child.Quoted {
			texts = child.appendTexts(texts)
		}
	}
	return texts
}

func (n domNode) bounds() image.Rectangle { return image.Rect(n.Box[0], n.Box[1], n.Box[2], n.Box[3]) }

func (n domNode) flags() (flags screen.Flags) {
	for _, name := range n.Flags {
		flags |= domFlags[name]
	}
	return flags
}
