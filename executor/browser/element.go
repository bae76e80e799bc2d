package browser

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"image"
	"strings"

	"mobagent/executor"
	"mobagent/screen"
)

var (
	//go:embed dom/match.js
	matchScript string
	//go:embed dom/query.js
	queryScript string
	//go:embed dom/element.js
	elementScript string
	//go:embed dom/touch.js
	touchScript string
)

var (
	_ executor.DOM  = (*Browser)(nil)
	_ executor.Page = (*Browser)(nil)
)

// withElements makes a function of a query and two more arguments, whose body has the elements as `found`.
func withElements(body string) string {
	return "(query, what, argument) => {\n" + sightScript + meaningScript + matchScript + queryScript + elementScript +
		"let found\ntry { found = find(query) } catch { return {badSelector: true} }\n" + body + "\n}"
}

// askAt calls a function of touch.js with the element at a spot, and one more argument.
func (t *tab) askAt(ctx context.Context, result any, function string, at spot, argument any) error {
	script := "(x, y, argument) => {\n" + sightScript + queryScript + touchScript + "return " + function + "(elementOnScreenAt(x, y), argument) }"
	return t.call(ctx, result, script, at.x, at.y, argument)
}

// An answer is what a script of withElements reports.
type answer struct {
	Values                         []*string
	BadSelector, NoElement, NoList bool
	Options                        []string // of a list that lacks the wanted one
	IgnoresKeys                    bool
	Reason                         string
}

func (b *Browser) ask(ctx context.Context, t *tab, query executor.Query, body, what, argument string) (reply answer, err error) {
	at, err := b.locate(ctx, t, query.At)
	if err != nil {
		return reply, err
	}
	question := map[string]any{"by": query.By, "value": query.Value, "x": at[0].x, "y": at[0].y, "nth": query.Nth, "hidden": query.Hidden}
	if err = t.call(ctx, &reply, withElements(body), question, what, argument); reply.BadSelector {
		err = badSelector(query.By, query.Value)
	}
	return reply, err
}

func badSelector(by screen.By, value string) error {
	if by == screen.ByXPath {
		return fmt.Errorf("%q is not a valid XPath expression for elements", value)
	}
	return fmt.Errorf("%q is not a valid CSS selector", value)
}

// Inspect returns the "text", the cleaned "html" or the named "attribute" of each element; nil for a missing attribute.
func (b *Browser) Inspect(ctx context.Context, query executor.Query, aspect, name string) ([]*string, error) {
	var reply answer
	err := b.observe(ctx, func(ctx context.Context, t *tab) (err error) {
		reply, err = b.ask(ctx, t, query, "return {values: found.map(element => aspects[what](element, argument))}", aspect, name)
		return err
	})
	return reply.Values, err
}

// Operate does one of "focus", "scroll-to", "select" (an option) and "fire" (an event) to the first element.
func (b *Browser) Operate(ctx context.Context, query executor.Query, operation, argument string) error {
	return b.act(ctx, 0, func(ctx context.Context, t *tab) error {
		reply, err := b.ask(ctx, t, query, "return found.length ? operations[what](found[0], argument) ?? {} : {noElement: true}", operation, argument)
		switch {
		case err != nil:
			return err
		case reply.NoElement:
			return executor.ErrNoElement
		case reply.NoList:
			return executor.ErrNoList
		case reply.Options != nil:
			return fmt.Errorf("%w\n  Its options: %.300s", executor.ErrNoOption, strings.Join(reply.Options, ", "))
		case reply.Reason != "":
			return errors.New(reply.Reason)
		}
		return nil
	})
}

// IgnoresKeys reports whether typing surely goes nowhere: no field has the focus, and no canvas or frame is at the point.
func (b *Browser) IgnoresKeys(ctx context.Context, at image.Point) (bool, error) {
	var reply answer
	err := b.observe(ctx, func(ctx context.Context, t *tab) (err error) {
		reply, err = b.ask(ctx, t, executor.Query{By: screen.ByPoint, At: at}, "return {ignoresKeys: ignoresKeys(found[0])}", "", "")
		return err
	})
	return reply.IgnoresKeys, err
}
