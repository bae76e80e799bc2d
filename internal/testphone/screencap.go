package testphone

import (
	"encoding/binary"
	"image"
	"image/png"
	"slices"

	"golang.org/x/image/draw"
)

// panelIDs are the physical ids of the displays, by logical id.
var panelIDs = []string{"4619827259835644672", "4619827551948147201"}

const manyDisplays = `[Warning] Multiple displays were found, but no display id was specified! Defaulting to the first display found, however this default is not guaranteed to be consistent across captures.
A display ID can be specified with the [-d display-id] option.
See "dumpsys SurfaceFlinger --display-id" for valid display IDs.`

// Picture returns what a capture of the lit display should show.
func (p *Phone) Picture() *image.RGBA { return p.State().picture() }

func (s State) picture() *image.RGBA {
	picture := s.paint()
	if !s.CapturesPanel {
		return picture
	}
	panel := image.NewRGBA(image.Rectangle{Max: s.rotated(s.panel())})
	draw.ApproxBiLinear.Scale(panel, panel.Rect, picture, picture.Rect, draw.Src, nil)
	return panel
}

func (p *Phone) screencap(c *call) {
	s := &p.state
	display := 0
	if id := c.option("-d"); id != "" {
		if display = slices.Index(panelIDs, id); display < 0 || display > 0 && !s.Foldable {
			c.fail(1, "Display Id '%s' is not valid.", id)
			return
		}
	} else if s.Foldable {
		c.fail(0, manyDisplays)
	}

	picture := s.picture()
	if display != s.litDisplay() {
		picture = image.NewRGBA(image.Rectangle{Max: s.Size})
	}
	if s.Asleep || s.Secure || display != s.litDisplay() {
		draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
	}
	if slices.Contains(c.args, "-p") {
		_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&c.stdout, picture) // A buffer cannot fail.
		return
	}
	fields := []uint32{uint32(picture.Rect.Dx()), uint32(picture.Rect.Dy()), uint32(s.Format)}
	if s.API >= 27 {
		const sRGB = 1
		fields = append(fields, sRGB)
	}
	_ = binary.Write(&c.stdout, binary.LittleEndian, fields)
	c.stdout.Write(encodePixels(picture.Pix, s.Format))
}

func encodePixels(rgba []byte, format int) []byte {
	if format == 1 {
		return rgba
	}
	out := make([]byte, 0, len(rgba))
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
