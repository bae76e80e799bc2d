package screen

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	// MaxTreeBytes is about a hundred times the dump of a crowded screen.
	MaxTreeBytes = 32 << 20
	// MaxTreeDepth is far past the nesting at which Android itself runs out of stack.
	MaxTreeDepth = 1000
	// maxTreeViews is several times a long web page's. Each further line of a view's text counts as one too.
	maxTreeViews = 20_000
	// maxTreeText is ten times what Android lets one view report, in bytes.
	maxTreeText = 1 << 20
)

// ParseTree reads a UI hierarchy in XML, as UIAutomator and Appium write it. Every element with bounds is a node.
// Text around the document is ignored, and characters that XML forbids are replaced.
func ParseTree(dump []byte) (*Tree, error) {
	if len(dump) > MaxTreeBytes {
		return nil, fmt.Errorf("the UI tree is larger than the limit of %d MB", MaxTreeBytes>>20)
	}
	document, err := xmlDocument(dump)
	if err != nil {
		return nil, err
	}
	parser := treeParser{decoder: xml.NewDecoder(bytes.NewReader(document))}
	// The text is UTF-8 by now, whatever its declaration says.
	parser.decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	windows, err := parser.document()
	if err != nil {
		return nil, fmt.Errorf("the UI tree is not valid: %w", err)
	}
	tree := arrangeWindows(windows)
	tree.Activity = parser.activity
	return tree, nil
}

// A view is a node with what is needed only to put it in its place.
type view struct {
	*Node
	app          string
	drawingOrder int
}

type treeParser struct {
	decoder   *xml.Decoder
	activity  string
	sawBounds bool
	// views and text are how much has been read.
	views, text int
}

// document reads up to the end of the root element, so that whatever follows it is ignored.
func (p *treeParser) document() ([]view, error) {
	for {
		token, err := p.decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil, errors.New("the XML has no elements")
		}
		if err != nil {
			return nil, err
		}
		root, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		views, err := p.element(root, 1, nil)
		if err == nil && !p.sawBounds && root.Name.Local != "hierarchy" {
			err = fmt.Errorf("no element of <%s> has bounds; expected a dump from UIAutomator or Appium", root.Name.Local)
		}
		return views, err
	}
}

// element appends the element's view to siblings. One that has no bounds, or is not shown, gives way to its children.
func (p *treeParser) element(start xml.StartElement, depth int, siblings []view) ([]view, error) {
	if depth > MaxTreeDepth {
		return nil, fmt.Errorf("its elements are nested deeper than the limit of %d", MaxTreeDepth)
	}
	attributes := readAttributes(start)
	p.activity = cmp.Or(p.activity, attributes.activity)
	p.sawBounds = p.sawBounds || attributes.bounds != ""
	if attributes.bounds == "" || attributes.hidden {
		return p.children(depth, siblings)
	}
	if err := p.count(attributes.text + attributes.description + attributes.hint); err != nil {
		return nil, err
	}
	node, err := attributes.node()
	if err != nil {
		line, _ := p.decoder.InputPos()
		return nil, fmt.Errorf("line %d: %w", line, err)
	}
	children, err := p.children(depth, nil)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(children, func(v view) bool { return v.drawingOrder <= 0 }) {
		slices.SortStableFunc(children, func(a, b view) int { return cmp.Compare(a.drawingOrder, b.drawingOrder) })
	}
	for _, child := range children {
		node.Children = append(node.Children, child.Node)
	}
	return append(siblings, view{node, attributes.app, attributes.drawingOrder}), nil
}

// count holds the tree to its limits, since matching compares views in pairs and spells out each text.
func (p *treeParser) count(text string) error {
	p.views, p.text = p.views+1+strings.Count(text, "\n"), p.text+len(text)
	switch {
	case p.views > maxTreeViews:
		return fmt.Errorf("it has more than the limit of %d views and lines", maxTreeViews)
	case p.text > maxTreeText:
		return fmt.Errorf("it has more than the limit of %d MB of text", maxTreeText>>20)
	}
	return nil
}

func (p *treeParser) children(depth int, views []view) ([]view, error) {
	for {
		token, err := p.decoder.Token()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.EndElement:
			return views, nil
		case xml.StartElement:
			if views, err = p.element(token, depth+1, views); err != nil {
				return nil, err
			}
		}
	}
}
