package screen

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"image"
	"strconv"
	"strings"
)

// maxCoordinate is past any screen, and keeps areas from overflowing: Android gives unplaced views the extremes of an int.
const maxCoordinate = 1 << 20

// viewAttributes is what an XML element says about a view.
type viewAttributes struct {
	class, id, text, description, hint, bounds, app, activity string

	flags                          Flags
	checkable, hidden, showingHint bool
	drawingOrder                   int
}

var flagAttributes = map[string]Flags{
	"clickable": Clickable, "long-clickable": LongClickable, "editable": Editable, "scrollable": Scrollable,
	"checked": Checked, "selected": Selected, "focused": Focused, "password": Password,
}

func readAttributes(element xml.StartElement) viewAttributes {
	a := viewAttributes{class: element.Name.Local}
	if a.class == "node" {
		a.class = ""
	}
	for _, attribute := range element.Attr {
		name, value := attribute.Name.Local, attribute.Value
		yes, no := strings.EqualFold(value, "true"), strings.EqualFold(value, "false")
		switch name {
		case "class":
			a.class = cmp.Or(value, a.class)
		case "resource-id":
			a.id = value
		case "text":
			a.text = value
		case "content-desc":
			a.description = value
		case "hint":
			a.hint = value
		case "bounds":
			a.bounds = value
		case "package":
			a.app = value
		case "activity":
			a.activity = value
		case "checkable":
			a.checkable = yes
		case "showing-hint":
			a.showingHint = yes
		case "displayed", "visible-to-user":
			a.hidden = a.hidden || no
		case "drawing-order":
			a.drawingOrder, _ = strconv.Atoi(value) // Anything else leaves the order unknown.
		case "enabled":
			if no {
				a.flags |= Disabled
			}
		default:
			if yes {
				a.flags |= flagAttributes[name]
			}
		}
	}
	return a
}

func (a viewAttributes) node() (*Node, error) {
	bounds, ok := parseBounds(a.bounds)
	if !ok {
		return nil, fmt.Errorf("bounds %.60q are not of the form [left,top][right,bottom]", a.bounds)
	}
	node := &Node{
		Kind: a.kind(), Class: a.class, ResourceID: a.id,
		Text: a.text, Description: a.description, Hint: a.hint, Bounds: bounds, Flags: a.flags,
	}
	if node.Kind == Image || node.Kind == Icon { // A web view gives a picture's alternative text as its text.
		node.Text, node.Description = "", cmp.Or(a.description, a.text)
	}
	if node.Kind == Input {
		node.Flags |= Editable
		// An empty field gives its placeholder as its text.
		if a.showingHint || a.text == a.hint {
			node.Text, node.Hint = "", cmp.Or(a.hint, a.text)
		}
	}
	return node, nil
}

// parseBounds reads "[left,top][right,bottom]". A view that is scrolled out of sight has its sides crossed, and is empty.
func parseBounds(text string) (image.Rectangle, bool) {
	fields := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("[], ", r) })
	var sides [4]int
	if len(fields) != len(sides) {
		return image.Rectangle{}, false
	}
	for i, field := range fields {
		side, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			return image.Rectangle{}, false
		}
		sides[i] = int(min(max(side, -maxCoordinate), maxCoordinate))
	}
	return image.Rect(sides[0], sides[1], max(sides[0], sides[2]), max(sides[1], sides[3])), true
}
