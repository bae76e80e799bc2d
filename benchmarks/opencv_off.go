//go:build !opencv

package benchmarks

import "image"

func openCVDiff() (count func(a, b *image.RGBA) int, release func()) { return nil, nil }
