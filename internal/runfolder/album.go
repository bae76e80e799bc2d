package runfolder

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"path"
	"path/filepath"

	"mobagent/screen"
)

const (
	framesDir = "frames"
	// backlog is how many frames may wait for the disk. Past it a frame is left out, and the run is not slowed.
	backlog = 6
	// A long run keeps its first and its latest frames: some 25 MB.
	keptFirst, keptLatest = 100, 400
	// largestSide is the longest side that is saved whole. A larger frame is halved, which quarters the work.
	largestSide = 1400
	jpegQuality = 85
)

// An album saves frames in the background.
type album struct {
	dir   string
	queue chan *Picture
	done  chan error
	count int
	// The latest frame, since one step's last is the next one's first.
	lastPixels  *image.RGBA
	lastPicture *Picture
}

func newAlbum(dir string) *album {
	a := &album{dir: dir, queue: make(chan *Picture, backlog), done: make(chan error, 1)}
	go a.work()
	return a
}

// add saves a frame small and lossy if there is time. It returns nil if not.
func (a *album) add(frame *screen.Frame) *Picture {
	if frame == nil {
		return nil
	}
	if frame.Pixels != a.lastPixels {
		if len(a.queue) == backlog {
			return nil
		}
		a.lastPixels, a.lastPicture = frame.Pixels, a.enqueue(frame, ".jpg")
	}
	return a.lastPicture
}

// addExactly saves every pixel, so that `find` and `perceive` see in the file what the run saw.
func (a *album) addExactly(frame *screen.Frame) *Picture {
	if frame == nil {
		return nil
	}
	return a.enqueue(frame, ".png")
}

func (a *album) enqueue(frame *screen.Frame, extension string) *Picture {
	a.count++
	size := frame.Bounds().Size()
	picture := &Picture{File: path.Join(framesDir, fmt.Sprintf("%03d%s", a.count, extension)), Width: size.X, Height: size.Y, pixels: frame.Pixels}
	a.queue <- picture
	return picture
}

func (a *album) close() error {
	close(a.queue)
	return <-a.done
}

func (a *album) work() {
	var firstErr error
	var latest []*Picture
	var encoded bytes.Buffer
	written := 0
	for picture := range a.queue {
		exact := path.Ext(picture.File) == ".png"
		encoded.Reset()
		var err error
		if exact {
			err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture.pixels)
		} else {
			err = jpeg.Encode(&encoded, reduced(picture.pixels), &jpeg.Options{Quality: jpegQuality})
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(a.dir, picture.File), encoded.Bytes(), 0o644)
		}
		picture.pixels, picture.saved = nil, err == nil
		if written++; written > keptFirst && !exact && picture.saved {
			if latest = append(latest, picture); len(latest) > keptLatest {
				latest[0].saved = false
				err, latest = os.Remove(filepath.Join(a.dir, latest[0].File)), latest[1:]
			}
		}
		firstErr = cmp.Or(firstErr, err)
	}
	a.done <- firstErr
}

// reduced halves a large picture by averaging each four pixels, many times faster than a general scaler.
func reduced(from *image.RGBA) *image.RGBA {
	size := from.Rect.Size()
	if max(size.X, size.Y) <= largestSide || min(size.X, size.Y) < 2 {
		return from
	}
	to := image.NewRGBA(image.Rectangle{Max: size.Div(2)})
	for y := range size.Y / 2 {
		upper, lower := from.Pix[2*y*from.Stride:], from.Pix[(2*y+1)*from.Stride:]
		row := to.Pix[y*to.Stride:][:to.Stride]
		for i := range row {
			j := 2*i - i%4
			row[i] = uint8((int(upper[j]) + int(upper[j+4]) + int(lower[j]) + int(lower[j+4]) + 2) / 4)
		}
	}
	return to
}
