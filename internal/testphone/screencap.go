package testphone

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"slices"
	"time"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/image/draw"
)

// panelIDs are the physical ids of the displays, by logical id.
var panelIDs = []string{"4619827259835644672", "4619827551948147201"}

const manyDisplays = `[Warning] Multiple displays were found, but no display id was specified! Defaulting to the first display found, however this default is not guaranteed to be consistent across captures. A display id should be specified.
A display ID can be specified with the [-d display-id] option.
See "dumpsys SurfaceFlinger --display-id" for valid display IDs.`

// Picture returns what a capture of the lit display should show.
func (p *Phone) Picture() *image.RGBA {
	s := p.State()
	return s.picture(s.litDisplay())
}

func (s State) picture(display int) *image.RGBA {
	picture := s.paint()
	if s.CapturesPanel {
		panel := image.NewRGBA(image.Rectangle{Max: s.rotated(s.panel())})
		draw.ApproxBiLinear.Scale(panel, panel.Rect, picture, picture.Rect, draw.Src, nil)
		picture = panel
	}
	for turns := s.Rotation; s.CapturesUpright && turns > 0; turns-- {
		picture = quarterTurn(picture)
	}
	if display != s.litDisplay() {
		picture = image.NewRGBA(image.Rectangle{Max: s.Size})
	}
	if s.Asleep || display != s.litDisplay() {
		draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
	}
	return picture
}

func quarterTurn(picture *image.RGBA) *image.RGBA {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	turned := image.NewRGBA(image.Rect(0, 0, height, width))
	for y := range height {
		for x := range width {
			turned.SetRGBA(height-1-y, x, picture.RGBAAt(x, y))
		}
	}
	return turned
}

func (p *Phone) screencap(c *call) {
	display := 0
	if id := c.option("-d"); id != "" {
		if display = slices.Index(p.state.panels(), id); display < 0 {
			c.fail(1, "Display Id '%s' is not valid.", id)
			return
		}
	} else if p.state.Foldable {
		c.fail(0, manyDisplays)
	}
	p.sleep(p.state.Delays.Capture)
	s := p.state
	if s.RefusesCapture && (s.Secure || s.Asleep) {
		c.stdout.WriteString(s.Refusal)
		return
	}

	asPNG := slices.Contains(c.args, "-p")
	megapixels := float64(s.space().X*s.space().Y) / 1e6
	encoding := time.Duration(0)
	key := fmt.Sprint(string(s.dump()), s.Profile, s.Folded, s.DarkMode, s.Asleep, s.Secure, s.keyboardBounds(), display, asPNG)
	p.unlocked(func() {
		c.capture = cached(key, func() []byte { return s.encode(s.picture(display), asPNG) })
		if plain := c.capture; c.gzipped {
			c.capture = cached(key+"gzip", func() []byte { return compress(plain) })
		}
	})
	if asPNG {
		encoding = s.Delays.PNG
	} else if c.gzipped {
		encoding = s.Delays.Gzip
	}
	p.sleep(time.Duration(megapixels * float64(encoding)))
}

func (s State) encode(picture *image.RGBA, asPNG bool) []byte {
	var out bytes.Buffer // which cannot fail
	if asPNG {
		_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, picture)
		return out.Bytes()
	}
	fields := []uint32{uint32(picture.Rect.Dx()), uint32(picture.Rect.Dy()), uint32(s.Format)}
	if s.API >= 27 {
		const sRGB = 1
		fields = append(fields, sRGB)
	}
	_ = binary.Write(&out, binary.LittleEndian, fields)
	return appendPixels(slices.Grow(out.Bytes(), len(picture.Pix)), picture.Pix, s.Format)
}

func compress(data []byte) []byte {
	var out bytes.Buffer // which cannot fail
	writer, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return out.Bytes()
}

func appendPixels(out, rgba []byte, format int) []byte {
	if format == 1 {
		return append(out, rgba...)
	}
	for pixel := range slices.Chunk(rgba, 4) {
		switch r, g, b := pixel[0], pixel[1], pixel[2]; format {
		case 2:
			out = append(out, r, g, b, 0)
		case 3:
			out = append(out, r, g, b)
		case 4:
			out = binary.LittleEndian.AppendUint16(out, uint16(r>>3)<<11|uint16(g>>2)<<5|uint16(b>>3))
		case 5:
			out = append(out, b, g, r, 0xff)
		default:
			out = binary.LittleEndian.AppendUint32(out, uint32(r)<<2|uint32(g)<<12|uint32(b)<<22)
		}
	}
	return out
}
