package browser

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"mobagent/screen"
)

const (
	// jpegQuality keeps small coloured lettering sharp.
	jpegQuality = 90
	// A PNG is exact, and the quicker to decode until it takes a byte for every densePixels, as on photographs and rich artwork.
	densePixels = 3
	// frameRetry is how long a screencast may stay silent before it is started again: a page in mid-navigation drops it.
	// It doubles each time, or a machine that needs longer for a frame would never get one.
	frameRetry = time.Second
)

// A camera takes single frames from a tab's screencast. A running screencast copies every frame that the page draws,
// asked for or not, so it runs only for the length of a capture. Starting it makes the browser take a fresh picture.
type camera struct {
	firstWait time.Duration // frameRetry, except in tests
	turn      chan struct{} // held by the capture in progress, which owns the fields below
	shots     chan *page.EventScreencastFrame
	data      []byte      // the last frame as it came
	pixels    *image.RGBA // and decoded
	// denseDocument is one more than the number of the document that has proved too dense for PNG.
	denseDocument int64
}

func newCamera() camera {
	return camera{firstWait: frameRetry, turn: make(chan struct{}, 1), shots: make(chan *page.EventScreencastFrame, 1)}
}

func (c *camera) receive(shot *page.EventScreencastFrame) {
	select {
	case c.shots <- shot:
	default:
	}
}

// Capture returns the front tab as it was at some moment after the call began. A still page gives the same pixels again.
func (b *Browser) Capture(ctx context.Context) (frame *screen.Frame, err error) {
	err = b.look(ctx, func(ctx context.Context, t *tab) error {
		frame, err = t.capture(ctx, b.options.Viewport.FrameSize())
		return err
	})
	return frame, err
}

func (t *tab) capture(ctx context.Context, size image.Point) (*screen.Frame, error) {
	c := &t.camera
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	began := time.Now()
	for wait := c.firstWait; ; wait = min(2*wait, defaultPatience) {
		asked := time.Now()
		document, format := t.documents.Load()+1, page.StartScreencastFormatPng
		if c.denseDocument == document {
			format = page.StartScreencastFormatJpeg
		}
		data, err := t.shoot(ctx, format, began, wait)
		if format == page.StartScreencastFormatPng && len(data)*densePixels > size.X*size.Y {
			// The frame is taken again, or the next one would differ from it on a still screen.
			c.denseDocument, data = document, nil
		}
		var stopping sync.WaitGroup
		stopping.Go(t.stopScreencast)
		usable := false
		if data != nil {
			usable, err = c.develop(data, size)
		}
		stopping.Wait()
		if err != nil {
			return nil, err
		}
		if usable {
			return &screen.Frame{Pixels: c.pixels, Taken: asked}, nil
		}
	}
}

// shoot starts the screencast and waits for one frame. It returns nil if none came that was taken after began.
func (t *tab) shoot(ctx context.Context, format page.StartScreencastFormat, began time.Time, wait time.Duration) ([]byte, error) {
	select {
	case <-t.camera.shots: // left over from the last run
	default:
	}
	attempt, cancel := context.WithTimeout(ctx, wait)
	var starting sync.WaitGroup
	defer starting.Wait()
	defer cancel()
	// The reply comes from the page, which may be busy, while the frame does not. A refusal shows as silence.
	starting.Go(func() {
		_ = send(attempt, t.session, page.StartScreencast, page.StartScreencastParams{
			Format: format, Quality: new(int64(jpegQuality)), MaxFramesInFlight: 1,
		})
	})
	select {
	case shot := <-t.camera.shots:
		// An older browser may still have been encoding a frame of the last run.
		if time.UnixMicro(int64(shot.Metadata.Timestamp * 1e6)).Before(began) {
			return nil, nil
		}
		return shot.Data, nil
	case <-attempt.Done():
		return nil, ctx.Err()
	}
}

func (t *tab) stopScreencast() {
	// The browser stops at once. The reply comes from the page, which may be busy.
	const replyWait = 50 * time.Millisecond
	ctx, cancel := context.WithTimeout(t.alive, replyWait)
	defer cancel()
	_ = send(ctx, t.session, page.StopScreencast, cdp.Empty{})
}

// develop decodes a frame unless it is the last one again, and reports whether it has the viewport's size.
func (c *camera) develop(data []byte, size image.Point) (usable bool, err error) {
	if bytes.Equal(data, c.data) {
		return true, nil
	}
	frame, err := screen.Decode(bytes.NewReader(data))
	if err != nil {
		return false, fmt.Errorf("the browser's frame: %w", err)
	}
	// A new tab shows its window's size at first. A fractional scale may round either way.
	if off := frame.Bounds().Size().Sub(size); max(off.X, -off.X, off.Y, -off.Y) > 1 {
		return false, nil
	}
	c.data, c.pixels = data, frame.Pixels
	return true, nil
}
