package browser

import (
	"image"
	"testing"
	"time"

	"mobagent/executor"
)

func TestHoverAndRightClick(t *testing.T) {
	b := show(t, logging("mousemove contextmenu click", "[e.type, e.x, e.y].join(' ')"))
	must(t, b.Hover(t.Context(), image.Pt(200, 600)))
	must(t, b.RightClick(t.Context(), image.Pt(100, 100)))
	must(t, b.Tap(t.Context(), image.Pt(40, 40), 0))
	wantValue(t, b, "[log.includes('mousemove 100 300'), log.filter(e => !e.startsWith('mousemove'))]", "true,contextmenu 50 50,click 20 20")
}

func TestHTMLDragAndDrop(t *testing.T) {
	b := show(t, `<div id=card draggable=true style="height:80px" ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>
<div id=bin style="margin-top:300px;height:80px" ondragover="return false" ondrop="log.push(event.dataTransfer.getData('text'))">Bin</div>`)
	must(t, b.Swipe(t.Context(), executor.Stroke{From: middle(t, b, "#card"), To: middle(t, b, "#bin"), Duration: 200 * time.Millisecond, Hold: true}))
	wantValue(t, b, "log", "card")
}
