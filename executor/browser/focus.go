package browser

import "context"

// A focus says what takes the keys.
type focus struct {
	// Editable is any text field, and Visible one that a person can see. A game may keep a hidden one behind its canvas.
	Editable, Visible, Empty bool
	// Opaque is a frame or a component that we cannot look into.
	Opaque bool
}

var focusScript = "() => {\n" + sightScript + queryScript + `const at = focusedElement()
	if (!at) return {}
	const editable = at.matches(':read-write'), box = at.getBoundingClientRect()
	return {
		editable,
		visible: editable && box.width > 4 && box.height > 4 && box.right > 0 && box.bottom > 0 && at.checkVisibility({opacityProperty: true}),
		empty: at.isContentEditable ? !at.textContent : at.textLength === 0 || at.type != 'password' && at.value === '' && !at.validity?.badInput,
		opaque: at.localName == 'iframe' || at.localName.includes('-'),
	}
}`

// focus is the zero value, which calls for the most careful typing, if the page cannot tell.
func (t *tab) focus(ctx context.Context) focus {
	var f focus
	if t.call(ctx, &f, focusScript) != nil {
		return focus{}
	}
	return f
}
