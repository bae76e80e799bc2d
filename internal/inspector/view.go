package inspector

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"net/http"
	"strconv"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"mobagent/internal/live"
	"mobagent/screen"
)

const (
	// recentViews outlasts the moment between a view's being sent and a press on it. Each holds a frame of 10 MB.
	recentViews = 8
	// heldViews are those under an open menu or a drag: two for each, of two pages.
	heldViews = 4
	// pictureQuality keeps small lettering sharp. Sprites are cut from the frame itself.
	pictureQuality = 85
)

// A picture is a frame as the page loads it. Views of the same pixels share one.
type picture struct {
	id    int
	frame *screen.Frame
	jpeg  func() []byte
}

// A view is one state of the screen, as it was sent to the pages.
type view struct {
	id      int
	picture *picture
	// seen is the look that steps go by. It and maps are nil while a step runs.
	seen    *live.Screen
	maps    map[live.Sight][]screen.Element
	ticking []image.Rectangle
}

type screenEvent struct {
	ID      int                             `json:"id"`
	Picture int                             `json:"picture"`
	Width   int                             `json:"width"`
	Height  int                             `json:"height"`
	Maps    map[live.Sight][]screen.Element `json:"maps"`
	App     string                          `json:"app,omitempty"`
	Tree    treeState                       `json:"tree"`
	MS      int64                           `json:"ms"`
	// Obstacle is why a phone shows nothing.
	Obstacle string `json:"obstacle,omitempty"`
}

// views remembers what the pages may still be showing.
type views struct {
	recent, held *lru.Cache[int, *view]
	last         *view // only add uses it
}

func newViews() *views {
	recent, _ := lru.New[int, *view](recentViews) // both sizes are positive
	held, _ := lru.New[int, *view](heldViews)
	return &views{recent: recent, held: held, last: &view{picture: &picture{frame: &screen.Frame{}}}}
}

// add numbers a view, and gives it its picture.
func (vs *views) add(v *view, frame *screen.Frame) {
	if v.id, v.picture = vs.last.id+1, vs.last.picture; v.picture.frame.Pixels != frame.Pixels {
		v.picture = &picture{id: v.id, frame: frame, jpeg: sync.OnceValue(func() []byte {
			var file bytes.Buffer
			_ = jpeg.Encode(&file, frame.Pixels, &jpeg.Options{Quality: pictureQuality}) // memory takes any write
			return file.Bytes()
		})}
	}
	vs.last = v
	vs.recent.Add(v.id, v)
}

// find returns nil for a view that is forgotten.
func (vs *views) find(id int) *view {
	v, found := vs.held.Get(id)
	if !found {
		v, _ = vs.recent.Peek(id)
	}
	return v
}

// mapped returns a view that has a map.
func (vs *views) mapped(id int) (*view, error) {
	if v := vs.find(id); v != nil && v.seen != nil {
		return v, nil
	}
	return nil, errOutdated
}

// hold keeps views from being forgotten while the user makes up their mind.
func (vs *views) hold(_ context.Context, g glance) (nothing, error) {
	for _, id := range []int{g.Earlier, g.View} {
		if v := vs.find(id); v != nil {
			vs.held.Add(id, v)
		}
	}
	return nothing{}, nil
}

func (vs *views) servePicture(w http.ResponseWriter, r *http.Request) {
	for _, v := range vs.recent.Values() {
		if strconv.Itoa(v.picture.id) == r.PathValue("id") {
			w.Header().Set("Content-Type", "image/jpeg")
			_, _ = w.Write(v.picture.jpeg()) // the page has gone
			return
		}
	}
	http.NotFound(w, r)
}
