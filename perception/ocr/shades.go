//go:build tesseract

package ocr

// shades gives each pixel's brightness, or one of its channels where that varies much more, as with red on green.
func shades(pixels []uint64) []uint8 {
	mixes := [][3]int{{77, 150, 29}, {256, 0, 0}, {0, 256, 0}, {0, 0, 256}}
	shade := func(mix [3]int, p uint64) int {
		return (mix[0]*int(red(p)) + mix[1]*int(green(p)) + mix[2]*int(blue(p))) >> 8
	}
	best, bestVariance := mixes[0], 0.0
	for i, mix := range mixes {
		var n, sum, squares float64
		for at := 0; at < len(pixels); at += 7 { // a sample is enough
			level := float64(shade(mix, pixels[at]))
			n, sum, squares = n+1, sum+level, squares+level*level
		}
		variance := squares - sum*sum/n
		if i == 0 {
			variance *= 4 // JPEG keeps brightness sharper than colour
		}
		if variance > bestVariance {
			best, bestVariance = mix, variance
		}
	}
	grey := make([]uint8, len(pixels))
	for i, p := range pixels {
		grey[i] = uint8(shade(best, p))
	}
	return grey
}

// islands returns how far each pixel stands above the best path to it from the border,
// which leaves only what lower ground surrounds (grey-scale reconstruction).
func islands(height []uint8, width int) []uint8 {
	const sweeps = 3 // enough for a path to wind through a letter
	reached := append([]uint8(nil), height...)
	for row := width; row < len(height)-width; row += width {
		clear(reached[row+1 : row+width-1])
	}
	for range sweeps {
		for i := width; i < len(height); i++ {
			reached[i] = min(height[i], max(reached[i], reached[i-1], reached[i-width]))
		}
		for i := len(height) - width - 1; i >= 0; i-- {
			reached[i] = min(height[i], max(reached[i], reached[i+1], reached[i+width]))
		}
	}
	for i := range reached {
		reached[i] = height[i] - reached[i]
	}
	return reached
}

func energy(strength []uint8) float64 {
	sum := 0
	for _, s := range strength {
		sum += int(s) * int(s)
	}
	return float64(sum)
}

type histogram [256]int

func (h *histogram) quantile(share float64) int {
	total := 0
	for _, count := range h {
		total += count
	}
	remaining := share * float64(total)
	for level, count := range h {
		if remaining -= float64(count); remaining <= 0 {
			return level
		}
	}
	return len(h) - 1
}
