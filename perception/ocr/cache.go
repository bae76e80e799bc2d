package ocr

import (
	"hash/maphash"
	"image"

	lru "github.com/hashicorp/golang-lru/v2"
)

// cacheLines is many screens' worth of lines, in about a megabyte.
const cacheLines = 2048

// A Cache remembers readings by the pixels that they came from, wherever in a frame those appear next,
// so it never changes a result. It is bounded, and safe for concurrent use.
type Cache struct {
	seed     maphash.Seed
	readings *lru.Cache[cacheKey, Reading]
}

type cacheKey struct {
	engine engine
	harder bool
	size   image.Point     // of the reading's bounds
	ink    image.Rectangle // within the hashed pixels
	pixels uint64
}

// NewCache returns an empty cache.
func NewCache() *Cache {
	readings, _ := lru.New[cacheKey, Reading](cacheLines) // fails only for a size below 1
	return &Cache{seed: maphash.MakeSeed(), readings: readings}
}

// remember calls read unless the cache has seen the line. A nil cache has seen nothing.
func (c *Cache) remember(e engine, l line, bounds image.Rectangle, harder bool, read func() (Reading, error)) (Reading, error) {
	if c == nil {
		return read()
	}
	seen := l.pixels.Rect
	key := cacheKey{engine: e, harder: harder, size: bounds.Size(), ink: l.ink.Sub(seen.Min)}
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		row := l.pixels.Pix[l.pixels.PixOffset(seen.Min.X, y):][:4*seen.Dx()]
		key.pixels = maphash.Comparable(c.seed, [2]uint64{key.pixels, maphash.Bytes(c.seed, row)})
	}
	if reading, ok := c.readings.Get(key); ok {
		return reading.moved(bounds.Min), nil
	}
	reading, err := read()
	if err == nil {
		c.readings.Add(key, reading.moved(bounds.Min.Mul(-1)))
	}
	return reading, err
}
