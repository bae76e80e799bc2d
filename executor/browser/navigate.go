package browser

import (
	"context"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"mobagent/executor"
)

const blankPage = "about:blank"

// loadFailures explains the network errors that people meet most.
var loadFailures = map[string]string{
	"net::ERR_CONNECTION_REFUSED":         "nothing is listening there; is the server running?",
	"net::ERR_NAME_NOT_RESOLVED":          "the host's name is unknown; check its spelling and the network",
	"net::ERR_INTERNET_DISCONNECTED":      "this machine is offline",
	"net::ERR_FILE_NOT_FOUND":             "no such file",
	"net::ERR_UNSAFE_PORT":                "browsers refuse this port; serve the page on another",
	"net::ERR_CERT_AUTHORITY_INVALID":     "its certificate is not trusted",
	"net::ERR_SSL_PROTOCOL_ERROR":         "the server does not speak HTTPS; try http://",
	"net::ERR_HTTP_RESPONSE_CODE_FAILURE": "the server answered with an error and no page",
	"net::ERR_ABORTED":                    "the answer is a download or is empty, not a page",
}

// Open shows an address, as ResolveURL reads it, in the front tab.
func (b *Browser) Open(ctx context.Context, address string) error {
	address, err := ResolveURL(address)
	if err != nil {
		return err
	}
	unreachable := func(reason string) error {
		return fmt.Errorf("%w: cannot open %s: %s", executor.ErrUnavailable, WithoutPassword(address), reason)
	}
	return b.act(ctx, 0, func(ctx context.Context, t *tab) error {
		result, err := cdp.Call(ctx, t.session, page.Navigate, page.NavigateParams{URL: address})
		switch {
		case errors.Is(err, context.DeadlineExceeded):
			// Until it is stopped, the navigation holds back every command to the page.
			stopping, cancel := context.WithTimeout(t.alive, drawGrace)
			defer cancel()
			_ = send(stopping, t.session, page.StopLoading, cdp.Empty{}) // the failure to report is the first
			return unreachable(fmt.Sprintf("no answer within %v", b.patience))
		case err != nil:
			return fmt.Errorf("cannot open %s: %w", WithoutPassword(address), err)
		case loadFailures[result.ErrorText] != "":
			return unreachable(fmt.Sprintf("%s (%s)", loadFailures[result.ErrorText], result.ErrorText))
		case result.ErrorText != "":
			return unreachable(result.ErrorText)
		}
		t.changes.Add(1)
		t.catchUp(ctx)
		return nil
	})
}

// back does what a phone's Back does: it goes back in the tab's history, or closes a tab that a page opened.
// On the first page of the first tab it does nothing.
func (b *Browser) back(ctx context.Context, t *tab) error {
	history, err := cdp.Call(ctx, t.session, page.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return err
	}
	if i := history.CurrentIndex - 1; i > 0 || i == 0 && history.Entries[0].URL != blankPage {
		return send(ctx, t.session, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[i].ID})
	}
	if _, count := b.tabs.newest(); count == 1 {
		return nil
	}
	return b.closeTab(ctx, t)
}

// Foreground returns the front page's host and path.
func (b *Browser) Foreground(ctx context.Context) (app, activity string, err error) {
	err = b.observe(ctx, func(ctx context.Context, t *tab) error {
		reply, err := cdp.Call(ctx, b.session, target.GetTargetInfo, target.GetTargetInfoParams{TargetID: t.id})
		if err == nil {
			app, activity = hostAndPath(reply.TargetInfo.URL)
		}
		return err
	})
	return app, activity, err
}
