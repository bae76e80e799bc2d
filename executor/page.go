package executor

import (
	"context"
	"errors"
	"image"

	"mobagent/screen"
)

// A Page is a device that shows web pages, in tabs.
type Page interface {
	// Address returns the front page's URL and title.
	Address(ctx context.Context) (url, title string, err error)
	Reload(ctx context.Context) error
	Forward(ctx context.Context) error
	// Forget clears "cookies" or the "cache" of every site, or the "storage" of the page's own.
	Forget(ctx context.Context, what string) error
	// CapturePage returns the whole page, beyond the screen too.
	CapturePage(ctx context.Context) (*screen.Frame, error)

	// OpenTab brings a new, blank tab to the front.
	OpenTab(ctx context.Context) error
	// Tabs lists the URL and title of each tab, in the order in which they were opened.
	Tabs(ctx context.Context) ([]Tab, error)
	// SwitchTab brings one of Tabs to the front.
	SwitchTab(ctx context.Context, id string) error
	// CloseTab closes the front tab, unless it is the last.
	CloseTab(ctx context.Context) error

	// AnswerNextDialog says how to answer one alert, confirm or prompt. An empty text keeps a prompt's own.
	AnswerNextDialog(accept bool, text string)
	// TakeDialog returns the message of the latest dialog, once.
	TakeDialog() (message string, shown bool)
}

// A Tab is one page of a browser.
type Tab struct{ ID, URL, Title string }

// A DOM is a device whose elements can be reached without a touch, also where they are scrolled out of view.
type DOM interface {
	// SelectXPath is SelectCSS for an XPath expression.
	SelectXPath(ctx context.Context, path string) ([]screen.Element, error)
	// Inspect returns the "text", the cleaned "html" or the named "attribute" of each element; nil for a missing attribute.
	// It never returns a password.
	Inspect(ctx context.Context, query Query, aspect, name string) ([]*string, error)
	// Operate does one of "focus", "scroll-to", "select" (an option) and "fire" (an event) to the first element.
	Operate(ctx context.Context, query Query, operation, argument string) error
	// IgnoresKeys reports whether typing surely goes nowhere: no field has the focus, and no canvas or frame is at the point.
	IgnoresKeys(ctx context.Context, at image.Point) (bool, error)
}

// A Query names elements of a whole page, inside open shadow roots and same-origin frames too.
type Query struct {
	By    screen.By // ByCSS, ByXPath, ByID, ByLabel, ByWords or ByPoint
	Value string
	At    image.Point // for ByPoint
	Nth   int         // keeps only this one, from 1
	// Hidden takes elements that are not drawn, if no drawn one matches.
	Hidden bool
}

// The refusals of Operate that may not last, or that leave another way.
var (
	ErrNoElement = errors.New("nothing on the page matches")
	ErrNoOption  = errors.New("the list has no such option")
	ErrNoList    = errors.New("that is no <select>")
)

// An AppNamer is a device that knows apps by their everyday names.
type AppNamer interface {
	// Package returns the package of the app that Launch would start for this name.
	Package(ctx context.Context, name string) (string, error)
}
