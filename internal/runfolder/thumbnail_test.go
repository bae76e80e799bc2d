package runfolder

import (
	"image"
	"math/rand/v2"
	"runtime"
	"testing"
	"weak"

	"pgregory.net/rapid"

	"mobagent/agent"
)

func TestHalvingAveragesEachChannel(t *testing.T) {
	var half image.RGBA
	rapid.Check(t, func(t *rapid.T) {
		whole := image.NewRGBA(image.Rect(0, 0, rapid.IntRange(2, 40).Draw(t, "width"), rapid.IntRange(2, 9).Draw(t, "height")))
		_, _ = rand.NewChaCha8([32]byte{rapid.Byte().Draw(t, "seed")}).Read(whole.Pix)
		halve(&half, whole)
		for i, got := range half.Pix {
			j := whole.PixOffset(i%half.Stride/4*2, i/half.Stride*2) + i%4
			if sum := int(whole.Pix[j]) + int(whole.Pix[j+4]) + int(whole.Pix[j+whole.Stride]) + int(whole.Pix[j+whole.Stride+4]); int(got) != (sum+2)/4 {
				t.Fatalf("byte %d is %d, a quarter of %d", i, got, sum)
			}
		}
	})
}

func TestAFolderKeepsNoFrameAlive(t *testing.T) {
	folder, frame := start(t, Options{Dir: t.TempDir()}), noise(720, 1600)
	pixels := weak.Make(frame.Pixels)
	folder.Observe(passed(frame))
	folder.Observe(failed(frame))
	folder.EndFlow(agent.Result{Status: agent.Failed})
	if runtime.GC(); pixels.Value() != nil {
		t.Error("the frame is still held")
	}
	finish(t, folder, agent.Failed)
}
