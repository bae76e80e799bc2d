//go:build opencv

package sprite

import (
	"cmp"
	"image"
	"slices"

	"gocv.io/x/gocv"

	"mobagent/screen"
)

const (
	// workingSide is the shorter side, in pixels, at which outlines are traced; the sizes below are at that scale.
	workingSide = 540
	// smallestPiece and largestPiece lie between a letter and a card.
	smallestPiece, largestPiece = 30, 130
	// fullness is the least share of its box that a piece fills: a disc fills 0.79.
	fullness = 0.6
	// leastAlike is how many of one size it takes to tell pieces from chance shapes in artwork.
	leastAlike = 3
	// pieceConfidence is low, as nothing but the shape speaks for a piece.
	pieceConfidence = 0.5
)

// Pieces proposes tiles, inventory slots and the like, which an icon detector passes over: compact outlines, of which
// several have one size. They are elements of kind image with no name.
func Pieces(frame *screen.Frame) []screen.Element {
	size := frame.Bounds().Size()
	shrink := max(1, float64(min(size.X, size.Y))/workingSide)
	outlines := compactOutlines(frame.Pixels, shrink)
	var pieces []screen.Element
	for _, outline := range outlines {
		alike := 0
		for _, other := range outlines {
			if within(outline.Dx(), other.Dx(), 1.12) && within(outline.Dy(), other.Dy(), 1.12) {
				alike++
			}
		}
		if alike >= leastAlike {
			low, high := vectorOf(outline.Min), vectorOf(outline.Max)
			bounds := box{vector{low.x * shrink, low.y * shrink}, vector{high.x * shrink, high.y * shrink}}.pixels()
			pieces = append(pieces, screen.Element{Kind: screen.Image, Bounds: bounds, Sources: screen.FromDetector, Confidence: pieceConfidence})
		}
	}
	return pieces
}

// compactOutlines returns the boxes of the outermost closed edges that could be pieces, in the shrunken picture.
func compactOutlines(pixels *image.RGBA, shrink float64) (outermost []image.Rectangle) {
	scene := newPyramid(pixels, rgb{})
	level := scene.levels[scene.levelFor(shrink)]
	small, edges, kernel := gocv.NewMat(), gocv.NewMat(), gocv.GetStructuringElement(gocv.MorphRect, image.Pt(3, 3))
	defer small.Close()
	defer edges.Close()
	defer kernel.Close()
	withMat(level.Pix, level.Rect.Max, gocv.MatTypeCV8UC4, func(whole gocv.Mat) {
		size := image.Pt(int(float64(pixels.Rect.Dx())/shrink), int(float64(pixels.Rect.Dy())/shrink))
		gocv.Resize(whole, &small, size, 0, 0, gocv.InterpolationLinear)
	})
	gocv.Canny(small, &edges, 60, 160)
	gocv.MorphologyEx(edges, &edges, gocv.MorphClose, kernel)

	var boxes []image.Rectangle
	for _, contour := range gocv.FindContours(edges, gocv.RetrievalList, gocv.ChainApproxSimple) {
		b := gocv.BoundingRect(contour)
		if min(b.Dx(), b.Dy()) > smallestPiece && max(b.Dx(), b.Dy()) < largestPiece && within(b.Dx(), b.Dy(), 1.33) &&
			gocv.ContourArea(contour) > fullness*float64(screen.Area(b)) {
			boxes = append(boxes, b)
		}
	}
	slices.SortStableFunc(boxes, func(a, b image.Rectangle) int { return cmp.Compare(screen.Area(b), screen.Area(a)) })
	for _, b := range boxes {
		if !slices.ContainsFunc(outermost, screen.Center(b).In) {
			outermost = append(outermost, b)
		}
	}
	return outermost
}
