// Package browser drives Chromium or Chrome as a touch device: frames come from the screencast, and the DOM is the tree.
package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"mobagent/executor"
)

// defaultPatience is how long a browser may take to start, a page to load, or a busy page to answer.
const defaultPatience = 30 * time.Second

// exitGrace bounds the wait for a killed browser, which on an overloaded machine can take a minute to be gone.
const exitGrace = 10 * time.Second

// Options says how to start a browser. The zero value is a headless one with a phone's screen.
type Options struct {
	// Path is the program to run; see Find.
	Path     string
	Viewport Viewport
	// Headed shows the window.
	Headed bool
	// AcceptDialogs answers OK to confirm() and prompt(), which are otherwise cancelled.
	AcceptDialogs bool
	// Progress gets a line for each JavaScript dialog, since frames do not show them.
	Progress io.Writer
}

// A Browser is a running browser with a fresh profile. It shows and acts on its newest tab.
type Browser struct {
	options  Options
	patience time.Duration
	session  cdp.Session
	gone     <-chan struct{} // closed when the browser has exited or is being closed
	tabs     tabStack
	work     sync.WaitGroup // what events set off
	dialogs  dialogs
	looked   atomic.Pointer[document] // what the last frame or tree showed; nil once an action has followed
	stop     func()
}

var _ interface {
	executor.Device
	executor.Mouse
	executor.Selector
	executor.Foreground
} = (*Browser)(nil)

// Start starts a browser on a blank page. It runs until Close; ctx bounds only the start.
func Start(ctx context.Context, options Options) (*Browser, error) {
	options.Viewport = cmp.Or(options.Viewport, Phone)
	if err := options.Viewport.check(); err != nil {
		return nil, err
	}
	path, err := find(options.Path, options.Headed)
	if err != nil {
		return nil, err
	}
	profile, removeProfile, err := newProfile()
	if err != nil {
		return nil, fmt.Errorf("%w: making the browser's profile: %w", executor.ErrUnavailable, err)
	}

	lifetime, kill := context.WithCancel(context.WithoutCancel(ctx))
	allocator, awaitExit := chromedp.NewExecAllocator(lifetime, commandLine(options, path, profile)...)
	root, release := chromedp.NewContext(allocator, chromedp.WithLogf(func(string, ...any) {}))
	b := &Browser{options: options, patience: defaultPatience, gone: root.Done()}
	b.stop = sync.OnceFunc(func() {
		kill()
		exited := make(chan struct{})
		go func() {
			release()
			awaitExit()
			close(exited)
		}()
		select {
		case <-exited:
		case <-time.After(exitGrace):
		}
		b.tabs.close()
		b.work.Wait()
		removeProfile()
	})

	starting, cancel := context.WithTimeout(ctx, b.patience)
	defer cancel()
	defer context.AfterFunc(starting, kill)()
	if err := b.connect(root); err != nil {
		b.stop()
		return nil, cmp.Or(ctx.Err(), startError(path, cmp.Or(starting.Err(), err)))
	}
	return b, nil
}

func (b *Browser) connect(root context.Context) error {
	// Asking for the targets starts the browser without attaching to one.
	if _, err := chromedp.Targets(root); err != nil {
		return err
	}
	b.session = chromedp.FromContext(root).Browser
	// A tap on a link must not write to the user's folders.
	deny := cdpbrowser.SetDownloadBehaviorParams{Behavior: cdpbrowser.SetDownloadBehaviorBehaviorDeny}
	if _, err := cdp.Call(root, b.session, cdpbrowser.SetDownloadBehavior, deny); err != nil {
		return err
	}
	return b.followTabs(root)
}

func startError(path string, err error) error {
	switch {
	case errors.Is(err, chromedp.ErrNoDisplay):
		return fmt.Errorf("%w: there is no display to show the browser on; set DISPLAY, or leave out --headed", executor.ErrUnavailable)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%w: %s did not answer within %v; is it Chromium or Chrome?", executor.ErrUnavailable, path, defaultPatience)
	}
	return fmt.Errorf("%w: %s did not start as Chromium or Chrome: %s", executor.ErrUnavailable, path, strings.TrimSpace(err.Error()))
}

// Close ends the browser and removes its profile.
func (b *Browser) Close() error {
	b.stop()
	return nil
}
