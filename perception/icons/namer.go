// Package icons says what the detector's small findings are: a named icon, a toggle in a state, or nothing after all.
package icons

import (
	"hash/maphash"
	"image"

	lru "github.com/hashicorp/golang-lru/v2"

	"mobagent/models"
	"mobagent/models/weights"
	"mobagent/perception/bilinear"
	"mobagent/screen"
)

const (
	// The network sees a square tile, which is larger than the icon by margin.
	tileSide, margin = 32, 1.3
	tileBytes        = 4 * tileSide * tileSide
	// batch bounds the runtime's memory on a crowded screen.
	batch = 32
	// rememberedTiles is many screens' worth of icons.
	rememberedTiles = 1024
)

// A Namer runs the network. It is safe for concurrent use.
type Namer struct{ session *models.Session }

// NewNamer loads the network.
func NewNamer() (*Namer, error) {
	session, err := models.NewSession(weights.Namer, models.SessionOptions{Threads: 1})
	if err != nil {
		return nil, err
	}
	return &Namer{session}, nil
}

// Close frees the network.
func (n *Namer) Close() error { return n.session.Close() }

// A Cache remembers identities by the pixels of their tiles, so it never changes a result. It is bounded.
type Cache struct {
	seed  maphash.Seed
	known *lru.Cache[uint64, Identity]
}

// NewCache returns an empty cache.
func NewCache() *Cache {
	known, _ := lru.New[uint64, Identity](rememberedTiles) // fails only for a size below 1
	return &Cache{maphash.MakeSeed(), known}
}

// Name identifies what is in each box of the frame.
func (n *Namer) Name(frame *image.RGBA, boxes []image.Rectangle, cache *Cache) ([]Identity, error) {
	identities, err := n.glance(frame, boxes, cache)
	if err != nil {
		return nil, err
	}
	// A small sign on a large plate is only a few pixels of a tile. A look at the middle alone may confirm a hunch,
	// and nothing else: the middle of a picture can resemble anything.
	var unsure []*Identity
	var middles []image.Rectangle
	for i, box := range boxes {
		if identities[i].hunch != "" && identities[i].Kind == screen.Icon && onPlate(box, frame) {
			unsure, middles = append(unsure, &identities[i]), append(middles, box.Inset(min(box.Dx(), box.Dy())/5))
		}
	}
	closer, err := n.glance(frame, middles, cache)
	for i, second := range closer {
		if second.Name == unsure[i].hunch {
			unsure[i].Name, unsure[i].Real = second.Name, max(unsure[i].Real, second.Real)
		}
	}
	return identities, err
}

// onPlate reports whether a box is the size of a round button, and not of a bare icon.
func onPlate(box image.Rectangle, frame *image.RGBA) bool {
	return 12*min(box.Dx(), box.Dy()) >= min(frame.Rect.Dx(), frame.Rect.Dy())
}

func (n *Namer) glance(frame *image.RGBA, boxes []image.Rectangle, cache *Cache) ([]Identity, error) {
	identities := make([]Identity, len(boxes))
	tiles := make([]byte, tileBytes*min(batch, len(boxes)))
	large := image.NewRGBA(image.Rect(0, 0, 2*tileSide, 2*tileSide))
	var waiting []int
	tileAt := func(slot int) []byte { return tiles[slot*tileBytes:][:tileBytes] }
	for i, box := range boxes {
		tile := tileAt(len(waiting))
		cut(tile, large, frame, box)
		var known bool
		if identities[i], known = cache.known.Get(maphash.Bytes(cache.seed, tile)); !known {
			waiting = append(waiting, i)
		}
		if len(waiting) == 0 || len(waiting) < batch && i < len(boxes)-1 {
			continue
		}
		chances := make([]float32, len(waiting)*len(classes))
		if err := n.session.Run(models.NewTensor(tiles, len(waiting), tileSide, tileSide, 4), models.NewTensor(chances, len(waiting), len(classes))); err != nil {
			return nil, err
		}
		for slot, j := range waiting {
			identities[j] = identify(chances[slot*len(classes):][:len(classes)])
			cache.known.Add(maphash.Bytes(cache.seed, tileAt(slot)), identities[j])
		}
		waiting = waiting[:0]
	}
	return identities, nil
}

// cut scales the square around box into tile, by way of one twice as large, so that no thin stroke is stepped over.
func cut(tile []byte, large, frame *image.RGBA, box image.Rectangle) {
	half := int(margin*float64(max(box.Dx(), box.Dy()))/2) + 1
	centre := screen.Center(box)
	bilinear.Scale(large, large.Rect, frame, image.Rectangle{centre, centre}.Inset(-half))
	small := &image.RGBA{Pix: tile, Stride: 4 * tileSide, Rect: image.Rect(0, 0, tileSide, tileSide)}
	bilinear.Scale(small, small.Rect, large, large.Rect)
}
