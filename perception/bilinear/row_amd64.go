package bilinear

import "golang.org/x/sys/cpu"

func blendRow(out, upper, lower []byte, down uint32, columns []tap) {
	done := 0
	if cpu.X86.HasAVX2 && len(columns) >= 4 {
		done = len(columns) &^ 3
		// Taps only ever move right, so the last one bounds them all.
		_, _ = out[4*done-1], lower[4*columns[done-1].first+7]
		blendFoursAVX2(&out[0], &upper[0], &lower[0], down, &columns[0], done/4)
	}
	blendRowPortable(out[4*done:], upper, lower, down, columns[done:])
}

//go:noescape
func blendFoursAVX2(out, upper, lower *byte, down uint32, columns *tap, fours int)
