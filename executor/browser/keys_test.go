package browser

import (
	"context"
	"testing"
	"time"

	"mobagent/screen"
)

// anyScript includes U+0301 and U+0606, which chromedp's key table takes for special keys.
const anyScript = `Ada's 20% <&> "crème" Привет 你好 καλημέρα مرحبا؆ é 🦊`

func TestTypingFillsAField(t *testing.T) {
	b := show(t, `<input id=a><textarea id=b></textarea>`)
	tapOn(t, b, "#a")
	must(t, b.Type(t.Context(), anyScript))
	wantValue(t, b, "a.value", anyScript)
	tapOn(t, b, "#b")
	must(t, b.Type(t.Context(), "one\r\ntwo\tthree"))
	wantValue(t, b, "b.value", "one\ntwo\tthree")
	wantError(t, b.Type(t.Context(), "a\x1b"), "U+001B")
}

func TestTypingSendsEveryEvent(t *testing.T) {
	b := show(t, `<input>`+logging("keydown keypress input keyup", "e.type + ' ' + (e.key ?? e.data) + (e.shiftKey ? '+' + e.code : '')"))
	tapOn(t, b, "input")
	must(t, b.Type(t.Context(), "Aж"))
	wantValue(t, b, "log", "keydown A+KeyA,keypress A+KeyA,input A,keyup A+KeyA,keydown ж,keypress ж,input ж,keyup ж")
}

func TestGameThatPollsSeesEveryKey(t *testing.T) {
	b := show(t, `<script>
let held = new Set, before = new Set
onkeydown = e => held.add(e.key); onkeyup = e => held.delete(e.key)
!function poll() { for (const key of held) if (!before.has(key)) log.push(key); before = new Set(held); requestAnimationFrame(poll) }()</script>`)
	must(t, b.Type(t.Context(), "Anna жж"))
	must(t, b.Press(t.Context(), "left"))
	must(t, b.Press(t.Context(), "left"))
	wantValue(t, b, "log.join('')", "Anna жжArrowLeftArrowLeft")
}

func TestClear(t *testing.T) {
	b := show(t, `<input id=a value="garden hose, long enough to reach past the middle"><input id=p type=password value=secret>
<div id=d contenteditable>rich <b>text</b></div><canvas id=c></canvas>
<script>let word = 'Player'; onkeydown = e => { if (e.target == document.body) word = e.key == 'Backspace' ? word.slice(0, -1) : e.key.length == 1 ? word + e.key : word }</script>`)
	for selector, value := range map[string]string{"#a": "a.value", "#p": "p.value", "#d": "d.textContent", "#c": "word"} {
		tapOn(t, b, selector)
		must(t, b.Clear(t.Context()))
		must(t, b.Type(t.Context(), "rake"))
		wantValue(t, b, value, "rake")
	}
}

func TestPress(t *testing.T) {
	b := show(t, `<form onsubmit="log.push('sent'); return false"><input></form>`+logging("keydown", "e.key + e.keyCode"))
	tapOn(t, b, "input")
	for _, key := range []screen.Key{"enter", "escape", "space", "w", "7", "page-down"} {
		must(t, b.Press(t.Context(), key))
	}
	wantValue(t, b, "log", "Enter13,sent,Escape27, 32,w87,755,PageDown34")
	wantError(t, b.Press(t.Context(), "volume-up"), `no "volume-up" key`)
}

func TestKeysChooseFromASelect(t *testing.T) {
	b := show(t, `<select id=s><option>Small<option>Medium<option>Large</select>`)
	tapOn(t, b, "select")
	capture(t, b)
	must(t, b.Type(t.Context(), "Lar"))
	must(t, b.Press(t.Context(), "enter"))
	wantValue(t, b, "s.value", "Large")
}

func TestAHeldKeyStaysDown(t *testing.T) {
	b := show(t, `<script>onkeydown = onkeyup = e => log.push(e.timeStamp)</script>`)
	must(t, b.HoldKey(t.Context(), "right", 300*time.Millisecond))
	wantValue(t, b, "log.length == 2 && log[1] - log[0] > 290", "true")
}

func TestAnInterruptedKeyComesUp(t *testing.T) {
	b := show(t, logging("keydown keyup", "e.type"))
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- b.HoldKey(ctx, "right", time.Minute) }()
	wantValue(t, b, "log", "keydown")
	cancel()
	wantError(t, <-done, "canceled")
	wantValue(t, b, "log", "keydown,keyup")
}
