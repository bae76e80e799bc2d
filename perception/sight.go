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
	drafts, err := w.read(ctx, frame, lines, request, timing)
	if namingErr := naming.Wait(); err != nil || namingErr != nil {
		return nil, errors.Join(err, namingErr)
	}
	if len(drafts) > 0 {
		seen.ocr = drafts[0].Engine
	}
	drafts = slices.DeleteFunc(drafts, func(d draft) bool { return !d.isText() })

	// What the readings and the names show together is looked at in a second round, which most screens do not need.
	var inLines []screen.Element
	if timing.Name += timed(func() { inLines, err = w.name(frame, iconsInLines(drafts, named)) }); err != nil {
		return nil, err
	}
	named = append(named, slices.DeleteFunc(inLines, func(e screen.Element) bool { return !standsApart(e) })...)
	keys := keysAmong(frame.Pixels, slices.Concat(seen.Things, named), drafts)
	lettered := slices.DeleteFunc(slices.Clone(keys), func(k key) bool { return !k.looksLettered() })
	numbers := unclaimed(findings, named, drafts)
	drafts, parts := regroup(frame.Pixels, drafts, named)
	again := slices.Concat(parts, numbers)
	for _, k := range lettered {
		again = append(again, k.face())
	}
	second, err := w.read(ctx, frame, again, request, timing)
	if err != nil {
		return nil, err
	}
	faces := second[len(parts)+len(numbers):]
	drafts = slices.Concat(drafts, second[:len(parts)], slices.DeleteFunc(slices.Clone(second[len(parts):][:len(numbers)]), func(d draft) bool { return !d.isShortNumber() }))
	for _, d := range drafts {
		if d.isText() {
			seen.Lines = append(seen.Lines, d.line())
		}
	}
	seen.Lines, named = reconcile(seen.Lines, named)
	seen.Things = slices.DeleteFunc(seen.Things, func(plate screen.Element) bool { return cutsALine(plate.Bounds, seen.Lines) })
	seen.Things = append(seen.Things, withoutSystemBars(named, seen.Lines, frame.Bounds().Size())...)
	seen.withKeys(keys, lettered, faces)
	return seen, nil
}

func (w *Watcher) read(ctx context.Context, frame *screen.Frame, found []detect.Finding, request Request, timing *screen.Timing) (drafts []draft, err error) {
	strips := make([]ocr.Strip, len(found))
	for i, f := range found {
		strips[i] = ocr.Strip{Bounds: f.Bounds, Rise: f.Rise}
	}
	var readings []ocr.Reading
	timing.Read += timed(func() {
		readings, err = w.engine.reader.Read(ctx, frame, strips, ocr.Request{Harder: request.Harder, Lang: request.Lang, Cache: w.readings})
	})
	for i, reading := range readings {
		drafts = append(drafts, draft{found[i], reading})
	}
	return drafts, err
}

func (d draft) line() screen.Element {
	return screen.Element{
		Kind: screen.Text, Text: d.Text, Lines: []screen.Line{d.Line}, Bounds: d.Bounds,
		Sources: screen.FromOCR, Confidence: d.found.Score * d.Confidence,
	}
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
