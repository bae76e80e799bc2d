package runfolder

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"path"
	"path/filepath"
)

const (
	// largestSide is the longest side that is saved whole. A larger frame is halved, which quarters the work.
	largestSide = 1400
	jpegQuality = 85
)

// An album saves frames, and removes each once no step shows it.
type album struct {
	disk     *disk
	count    int
	uses     map[*Picture]int
	released []*Picture
	encoded  bytes.Buffer
	// The latest frame, since one step's last is the next one's first.
	lastPixels  *image.RGBA
	lastPicture *Picture
}

// add saves a frame small and lossy. Once a write has failed, it leaves the room to the record.
func (a *album) add(pixels *image.RGBA) *Picture {
	if pixels == nil || a.disk.trouble != nil {
		return nil
	}
	if pixels != a.lastPixels {
		a.encoded.Reset()
		name := a.nextName(".jpg")
		if jpeg.Encode(&a.encoded, reduced(pixels), &jpeg.Options{Quality: jpegQuality}) != nil || a.disk.save(name, a.encoded.Bytes()) != nil {
			return nil
		}
		a.lastPixels, a.lastPicture = pixels, &Picture{File: name, Width: pixels.Rect.Dx(), Height: pixels.Rect.Dy()}
	}
	a.uses[a.lastPicture]++
	return a.lastPicture
}

// encodeExactly keeps every pixel, so that `find` and `perceive` see in the file what the run saw.
func (a *album) encodeExactly(pixels *image.RGBA) (name string, data []byte) {
	var out bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, pixels) // a frame is never empty, and memory takes any write
	return a.nextName(".png"), out.Bytes()
}

func (a *album) nextName(extension string) string {
	a.count++
	return path.Join(framesDir, fmt.Sprintf("%03d%s", a.count, extension))
}

func (a *album) release(picture *Picture) {
	if picture == nil {
		return
	}
	if a.uses[picture]--; a.uses[picture] > 0 {
		return
	}
	delete(a.uses, picture)
	if a.released = append(a.released, picture); picture == a.lastPicture {
		a.lastPixels = nil
	}
}

func (a *album) removeReleased() {
	for _, picture := range a.released {
		_ = os.Remove(filepath.Join(a.disk.dir, picture.File)) // the user may have been quicker
	}
	a.released = nil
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
