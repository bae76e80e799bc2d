package perception

import (
	"context"
	"errors"
	"image"
	"slices"

	"golang.org/x/sync/errgroup"

	"mobagent/perception/detect"
	"mobagent/perception/fuse"
	"mobagent/perception/ocr"
	"mobagent/screen"
)

// The least score of the detector's that is worth reading, and worth naming.
const worthReading, worthNaming = 0.45, 0.4

// A sight is what the pixels of a frame show.
type sight struct {
	fuse.Seen
	ocr string // the engine that read it; empty when there was nothing to read
}

func (w *Watcher) see(ctx context.Context, frame *screen.Frame, request Request, timing *screen.Timing) (*sight, error) {
	var best, others []detect.Finding
	var err error
	timing.Detect = timed(func() { best, others, err = w.detect(ctx, frame.Pixels, request.Harder) })
	if err != nil {
		return nil, err
	}
	seen, err := w.examine(ctx, frame, best, request, timing)
	if err == nil && request.Harder {
		seen, err = w.seeMore(ctx, frame, seen, others, request, timing)
	}
	if err == nil {
		timing.Detect += timed(func() { seen.Things, err = withOwn(ctx, w.engine.own, frame, seen.Things) })
	}
	if err != nil {
		return nil, err
	}
	return seen, nil
}

// examine reads the lines and names the icons among the findings, side by side, and keeps those that hold up.
func (w *Watcher) examine(ctx context.Context, frame *screen.Frame, findings []detect.Finding, request Request, timing *screen.Timing) (*sight, error) {
	seen := new(sight)
	var lines, marks []detect.Finding
	for _, f := range findings {
		switch {
		case f.Kind == screen.Text && f.Score >= worthReading:
			lines = append(lines, f)
			if rival, ok := asIcon(f); ok {
				marks = append(marks, rival)
			}
		case f.Kind == screen.Icon && f.Score >= worthNaming:
			marks = append(marks, f)
		case isPlate(frame.Pixels, f):
			seen.Things = append(seen.Things, screen.Element{Kind: f.Kind, Bounds: f.Bounds, Confidence: f.Score})
		}
	}

	var named []screen.Element
	var naming errgroup.Group
	naming.Go(func() (err error) {
		timing.Name += timed(func() { named, err = w.name(frame, marks) })
		return err
	})
	var err error
	timing.Read += timed(func() { seen.Lines, seen.ocr, err = w.read(ctx, frame, lines, request) })
	if namingErr := naming.Wait(); err != nil || namingErr != nil {
		return nil, errors.Join(err, namingErr)
	}
	seen.Lines, named = reconcile(seen.Lines, named)
	seen.Things = slices.DeleteFunc(seen.Things, func(plate screen.Element) bool { return cutsALine(plate.Bounds, seen.Lines) })
	seen.Things = append(seen.Things, withoutSystemBars(named, seen.Lines, frame.Bounds().Size())...)
	return seen, nil
}

func (w *Watcher) read(ctx context.Context, frame *screen.Frame, found []detect.Finding, request Request) (lines []screen.Element, engine string, err error) {
	strips := make([]ocr.Strip, len(found))
	for i, f := range found {
		strips[i] = ocr.Strip{Bounds: f.Bounds, Rise: f.Rise}
	}
	readings, err := w.engine.reader.Read(ctx, frame, strips, ocr.Request{Harder: request.Harder, Lang: request.Lang, Cache: w.readings})
	for i, reading := range readings {
		if engine = reading.Engine; isText(found[i], reading) {
			lines = append(lines, screen.Element{
				Kind: screen.Text, Text: reading.Text, Lines: []screen.Line{reading.Line}, Bounds: reading.Bounds,
				Sources: screen.FromOCR, Confidence: found[i].Score * reading.Confidence,
			})
		}
	}
	return lines, engine, err
}

func (w *Watcher) name(frame *screen.Frame, found []detect.Finding) (named []screen.Element, err error) {
	boxes := make([]image.Rectangle, len(found))
	for i, f := range found {
		boxes[i] = f.Bounds
	}
	identities, err := w.engine.namer.Name(frame.Pixels, boxes, w.names)
	for i, identity := range identities {
		if found[i].Score < worthAName {
			identity.Name = ""
		}
		e := screen.Element{
			Kind: identity.Kind, Icon: identity.Name, Bounds: boxes[i],
			Sources: screen.FromDetector, Confidence: iconConfidence(found[i], identity),
		}
		if e.Kind.Toggles() && e.Confidence < sureToggle {
			e.Kind = screen.Icon
		} else if identity.Checked {
			e.Flags |= screen.Checked
		}
		if e.Confidence >= sureIcon {
			named = append(named, e)
		}
	}
	return named, err
}
