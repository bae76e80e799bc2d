package browser

import (
	"image"
	"testing"
	"time"

	"mobagent/executor"
)

func TestSwipeScrollsAndStaysOnThePage(t *testing.T) {
	b := show(t, `<div style="height:9000px"></div>`)
	must(t, b.Swipe(t.Context(), executor.Stroke{From: image.Pt(20, 800), To: image.Pt(700, 800), Duration: 200 * time.Millisecond}))
	must(t, b.Swipe(t.Context(), executor.Stroke{From: image.Pt(360, 1200), To: image.Pt(360, 400), Duration: 200 * time.Millisecond}))
	wantValue(t, b, "scrollY > 350", "true")
}

func TestDragHoldsThenMoves(t *testing.T) {
	b := show(t, `<div style="height:100vh;touch-action:none"></div><script>
for (const name of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) addEventListener(name, e => e.pointerType == 'touch' && log.push(e))</script>`)
	must(t, b.Swipe(t.Context(), executor.Stroke{From: image.Pt(100, 200), To: image.Pt(600, 1000), Duration: 200 * time.Millisecond, Hold: true}))
	wantValue(t, b, "[log[1].timeStamp - log[0].timeStamp > 500, log.length > 4, log.at(-1).type, log.at(-1).x, log.at(-1).y]",
		"true,true,pointerup,300,500")
}
