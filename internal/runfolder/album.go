package runfolder

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path"
	"path/filepath"
)

// An album saves frames, and removes each once no step shows it.
type album struct {
	disk     *disk
	count    int
	uses     map[*Picture]int
	released []*Picture
	// The latest thumbnail, which the next step may show too.
	last        *thumbnail
	lastPicture *Picture
}

// add saves a thumbnail. Once a write has failed, it leaves the room to the record.
func (a *album) add(t *thumbnail) *Picture {
	if t == nil {
		return nil
	}
	if <-t.ready; t.encoded == nil || a.disk.trouble != nil {
		return nil
	}
	if t != a.last {
		name := a.nextName(".jpg")
		if a.disk.save(name, t.encoded) != nil {
			return nil
		}
		a.last, a.lastPicture = t, &Picture{File: name, Width: t.size.X, Height: t.size.Y}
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
		a.last = nil
	}
}

func (a *album) removeReleased() {
	for _, picture := range a.released {
		_ = os.Remove(filepath.Join(a.disk.dir, picture.File)) // the user may have been quicker
	}
	a.released = nil
}
