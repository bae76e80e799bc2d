package browser

import (
	"cmp"
	"fmt"
	"sync"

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

// dialogs holds what is to be said to the next dialog, and what the last one said. Its lock also guards Options.Progress.
type dialogs struct {
	sync.Mutex
	next    *page.HandleJavaScriptDialogParams
	message *string
}

// AnswerNextDialog says how to answer one alert, confirm or prompt. An empty text keeps a prompt's own.
func (b *Browser) AnswerNextDialog(accept bool, text string) {
	b.dialogs.Lock()
	defer b.dialogs.Unlock()
	b.dialogs.next = &page.HandleJavaScriptDialogParams{Accept: accept, PromptText: text}
}

// TakeDialog returns the message of the latest dialog, once.
func (b *Browser) TakeDialog() (message string, shown bool) {
	b.dialogs.Lock()
	defer b.dialogs.Unlock()
	if shown = b.dialogs.message != nil; shown {
		message, b.dialogs.message = *b.dialogs.message, nil
	}
	return message, shown
}

// answer closes a JavaScript dialog, which stops its page while it is open. A question is refused unless the user
// said otherwise, since no step asked for what it would do.
func (b *Browser) answer(t *tab, session caller, dialog *page.EventJavascriptDialogOpening) {
	question := dialog.Type == page.DialogTypeConfirm || dialog.Type == page.DialogTypePrompt
	b.dialogs.Lock()
	var given *page.HandleJavaScriptDialogParams
	if dialog.Type != page.DialogTypeBeforeunload { // which has no message, and is on the way to the dialog that was meant
		given, b.dialogs.next, b.dialogs.message = b.dialogs.next, nil, &dialog.Message
	}
	reply := *cmp.Or(given, &page.HandleJavaScriptDialogParams{Accept: b.options.AcceptDialogs || !question})
	reply.PromptText = cmp.Or(reply.PromptText, dialog.DefaultPrompt)
	if b.options.Progress != nil && given == nil {
		outcome := "answered OK"
		if !reply.Accept {
			outcome = "cancelled (--accept-dialogs answers OK)"
		}
		_, _ = fmt.Fprintf(b.options.Progress, "The page's %s dialog %q was %s.\n", dialog.Type, dialog.Message, outcome)
	}
	b.dialogs.Unlock()
	// This fails only if the dialog or its tab is gone already.
	_ = send(t.alive, session, page.HandleJavaScriptDialog, reply)
}
