package browser

import (
	"fmt"

	"github.com/chromedp/cdproto/page"
)

// dialogListener answers the dialogs among a session's events.
func (b *Browser) dialogListener(t *tab, session caller) func(event any) {
	return func(event any) {
		if dialog, ok := event.(*page.EventJavascriptDialogOpening); ok {
			b.inBackground(func() { b.answer(t, session, dialog) })
		}
	}
}

// answer closes a JavaScript dialog, which stops its page while it is open. A question is refused unless the user
// said otherwise, since no step asked for what it would do.
func (b *Browser) answer(t *tab, session caller, dialog *page.EventJavascriptDialogOpening) {
	question := dialog.Type == page.DialogTypeConfirm || dialog.Type == page.DialogTypePrompt
	accept := b.options.AcceptDialogs || !question
	if b.options.Progress != nil {
		outcome := "answered OK"
		if !accept {
			outcome = "cancelled (--accept-dialogs answers OK)"
		}
		b.reporting.Lock()
		_, _ = fmt.Fprintf(b.options.Progress, "The page's %s dialog %q was %s.\n", dialog.Type, dialog.Message, outcome)
		b.reporting.Unlock()
	}
	// This fails only if the dialog or its tab is gone already.
	_ = send(t.alive, session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: accept, PromptText: dialog.DefaultPrompt})
}
