package runfolder

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"slices"
	"sync"
	"weak"

	"mobagent/screen"
)

const (
	// largestSide is the longest side that is saved whole. A larger frame is halved, which quarters the work.
	largestSide = 1400
	jpegQuality = 85
)

// A thumbnail is a frame made small and lossy. That starts at once, so that what waits for the disk is
// some 50 KB and not the frame's 10 MB.
type thumbnail struct {
	size image.Point // the frame's
	// encoded is set once ready is closed; it is nil if the frame cannot be a JPEG.
	encoded []byte
	ready   chan struct{}
}

// A thumbnailer remembers its latest frame without keeping it alive, since one step's last is the next one's first.
type thumbnailer struct {
	pixels weak.Pointer[image.RGBA]
	latest *thumbnail
}

func (t *thumbnailer) of(frame *screen.Frame) *thumbnail {
	if frame == nil {
		return nil
	}
	if t.pixels.Value() != frame.Pixels {
		t.pixels, t.latest = weak.Make(frame.Pixels), &thumbnail{size: frame.Bounds().Size(), ready: make(chan struct{})}
		go t.latest.encode(frame.Pixels)
	}
	return t.latest
}

// halves lends the memory of halved frames to all the folders of the process.
var halves = sync.Pool{New: func() any { return new(image.RGBA) }}

func (t *thumbnail) encode(pixels *image.RGBA) {
	defer close(t.ready)
	if max(t.size.X, t.size.Y) > largestSide && min(t.size.X, t.size.Y) >= 2 {
		half := halves.Get().(*image.RGBA)
		defer halves.Put(half)
		halve(half, pixels)
		pixels = half
	}
	var file bytes.Buffer
	if jpeg.Encode(&file, pixels, &jpeg.Options{Quality: jpegQuality}) == nil {
		t.encoded = file.Bytes()
	}
}

// halve averages each four pixels, all channels at once, which is many times faster than a general scaler.
func halve(to, from *image.RGBA) {
	size := from.Rect.Size().Div(2)
	*to = image.RGBA{Pix: slices.Grow(to.Pix[:0], 4*size.X*size.Y)[:4*size.X*size.Y], Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	// Every other byte leaves room for a sum of four.
	const even, halfUp = 0x00ff00ff_00ff00ff, 0x00020002
	for y := range size.Y {
		upper, lower, row := from.Pix[2*y*from.Stride:], from.Pix[(2*y+1)*from.Stride:], to.Pix[y*to.Stride:][:to.Stride]
		for ; len(row) >= 4 && len(upper) >= 8 && len(lower) >= 8; row, upper, lower = row[4:], upper[8:], lower[8:] {
			a, b := binary.LittleEndian.Uint64(upper), binary.LittleEndian.Uint64(lower)
			redBlue, greenAlpha := a&even+b&even, a>>8&even+b>>8&even
			redBlue, greenAlpha = (redBlue+redBlue>>32+halfUp)>>2&even, (greenAlpha+greenAlpha>>32+halfUp)>>2&even
			binary.LittleEndian.PutUint32(row, uint32(redBlue|greenAlpha<<8))
		}
	}
}
