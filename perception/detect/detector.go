// Package detect finds where a frame has lines of text, icons and controls, with the embedded network.
package detect

import (
	"context"
	"image"
	"sync"

	"mobagent/models"
	"mobagent/models/weights"
	"mobagent/perception/bilinear"
)

const (
	// The network answers with a cell for each stride×stride pixels.
	stride = 4
	// block is the stride of its coarsest layer. Only a patch that starts on a block gives the whole picture's cells.
	block = 16
	// The cells of a block depend on pixels up to this far above and to the left of it, and below and to the right.
	reachBefore, reachAfter = 5 * block, 4 * block
	// longestRun bounds a patch's side, and so the runtime's memory, however long a capture is.
	longestRun = 88 * block
	// rowsWorthAThread is how many rows take longer to scale than a goroutine takes to start.
	rowsWorthAThread = 128
)

// A Detector runs the network. It is safe for concurrent use, on different surveys.
type Detector struct {
	session *models.Session
	threads int
}

// New loads the network. Zero threads means all that the process may use.
func New(threads int) (*Detector, error) {
	session, err := models.NewSession(weights.Detector, models.SessionOptions{Threads: threads})
	if err != nil {
		return nil, err
	}
	return &Detector{session, models.Threads(threads)}, nil
}

// Close frees the network.
func (d *Detector) Close() error { return d.session.Close() }

// Detect brings the survey up to date with the frame, seen at that scale, and returns what is in it.
// The findings are the same whether the survey is new or has seen other frames.
func (d *Detector) Detect(ctx context.Context, survey *Survey, frame *image.RGBA, scale float64) ([]Finding, error) {
	survey.fit(frame.Rect.Size(), scale)
	for _, stale := range survey.stale {
		d.shrink(survey.seen, stale, frame)
	}
	for _, area := range survey.affected() {
		for y := area.Min.Y; y < area.Max.Y; y += longestRun {
			for x := area.Min.X; x < area.Max.X; x += longestRun {
				if err := d.run(ctx, survey, image.Rect(x, y, x+longestRun, y+longestRun).Intersect(area)); err != nil {
					return nil, err
				}
			}
		}
	}
	survey.stale = nil
	return survey.findings(), nil
}

func (d *Detector) shrink(seen *image.RGBA, area image.Rectangle, frame *image.RGBA) {
	rows := max(rowsWorthAThread, area.Dy()/d.threads+1)
	var bands sync.WaitGroup
	for ; area.Dy() > rows; area.Min.Y += rows {
		band := image.Rect(area.Min.X, area.Min.Y, area.Max.X, area.Min.Y+rows)
		bands.Go(func() { bilinear.Scale(seen, band, frame, frame.Rect) })
	}
	bilinear.Scale(seen, area, frame, frame.Rect)
	bands.Wait()
}

type patchMemory struct{ pixels, cells []byte }

// sparePatches is shared, since many screens are watched and few are looked at at once.
var sparePatches = sync.Pool{New: func() any { return new(patchMemory) }}

// run recomputes the cells of an area of whole blocks.
func (d *Detector) run(ctx context.Context, s *Survey, area image.Rectangle) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	patch := grown(area, reachBefore, reachAfter).Intersect(s.seen.Rect)
	width, height := patch.Dx(), patch.Dy()
	pixels, cells := s.seen.Pix, s.cells
	if patch != s.seen.Rect {
		spare := sparePatches.Get().(*patchMemory)
		defer sparePatches.Put(spare)
		spare.pixels, spare.cells = sized(spare.pixels, 4*width*height), sized(spare.cells, channels*width*height/stride/stride)
		pixels, cells = spare.pixels, spare.cells
		copyRows(pixels, 4*width, s.seen.Pix[s.seen.PixOffset(patch.Min.X, patch.Min.Y):], s.seen.Stride, 4*width, height)
	}
	err := d.session.Run(models.NewTensor(pixels, 1, height, width, 4), models.NewTensor(cells, 1, height/stride, width/stride, channels))
	if err != nil || patch == s.seen.Rect {
		return err
	}
	from, to := area.Min.Sub(patch.Min).Div(stride), area.Min.Div(stride)
	copyRows(s.cells[channels*(to.Y*s.columns()+to.X):], channels*s.columns(),
		cells[channels*(from.Y*width/stride+from.X):], channels*width/stride, channels*area.Dx()/stride, area.Dy()/stride)
	return nil
}

func copyRows(dst []byte, dstStride int, src []byte, srcStride, length, rows int) {
	for y := range rows {
		copy(dst[y*dstStride:][:length], src[y*srcStride:])
	}
}
