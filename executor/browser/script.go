package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// worldName names the JavaScript world of our own scripts.
const worldName = "mobagent"

// call runs a JavaScript function and reads its awaited value into result, unless that is nil.
// It runs in a world of its own, which shares the DOM with the page but none of its variables or patches.
func (t *tab) call(ctx context.Context, result any, function string, arguments ...any) error {
	world, err := cdp.Call(ctx, t.session, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: t.mainFrame(), WorldName: worldName})
	if err != nil {
		return err
	}
	params := runtime.CallFunctionOnParams{
		FunctionDeclaration: function, ExecutionContextID: world.ExecutionContextID, AwaitPromise: new(true), ReturnByValue: new(true),
	}
	for _, argument := range arguments {
		value, err := json.Marshal(argument)
		if err != nil {
			return err
		}
		params.Arguments = append(params.Arguments, &runtime.CallArgument{Value: value})
	}
	reply, err := cdp.Call(ctx, t.session, runtime.CallFunctionOn, params)
	if err != nil {
		return err
	}
	return readResult(reply.Result, reply.ExceptionDetails, result)
}

// Evaluate runs a JavaScript expression among the front page's own variables, and reads its awaited value into result
// as JSON, unless result is nil.
func (b *Browser) Evaluate(ctx context.Context, expression string, result any) error {
	return b.onPage(ctx, 0, func(ctx context.Context, t *tab) error {
		defer t.changes.Add(1)
		defer b.looked.Store(nil)
		params := runtime.EvaluateParams{Expression: expression, AwaitPromise: new(true), ReturnByValue: new(true)}
		reply, err := cdp.Call(ctx, t.session, runtime.Evaluate, params)
		if err != nil {
			return err
		}
		return readResult(reply.Result, reply.ExceptionDetails, result)
	})
}

func readResult(value *runtime.RemoteObject, thrown *runtime.ExceptionDetails, result any) error {
	if thrown != nil {
		reason := thrown.Text
		if thrown.Exception != nil {
			reason, _, _ = strings.Cut(thrown.Exception.Description, "\n")
		}
		return fmt.Errorf("reading the page: %s", reason)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(value.Value, result)
}

// lostDocument reports whether a command failed because the page navigated or closed under it.
func lostDocument(err error) bool {
	refusal, ok := errors.AsType[*cdproto.Error](err)
	if !ok {
		return false
	}
	message := strings.ToLower(refusal.Message)
	return slices.ContainsFunc([]string{"context", "navigated", "active page", "no frame", "no target"},
		func(words string) bool { return strings.Contains(message, words) })
}
