package inspector

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mobagent/agent"
	"mobagent/internal/demo"
	"mobagent/internal/testphone"
	"mobagent/perception/sprite"
)

func TestAFirstFlowIsClickedTogetherInTheGame(t *testing.T) {
	game := must(demo.Serve(t.Context(), 0))
	defer game.Close()
	device := openBrowser(t, game.URL(7))
	rewind := func(ctx context.Context) error { return device.Open(ctx, game.URL(7)) }
	w := openWindow(newDesk(t, device, Options{Agent: agent.Options{VisionOnly: true, Timeout: patience}, Rewind: rewind}))

	w.hover("Play")
	w.awaitText("target", `"Play"`)
	w.awaitText("tip", `tap "Play"`)
	w.records(`tap "Play"`, func() { w.click("Play") })
	w.records(`type "Ada" into "Your name"`, func() { w.press("[value=type]"); w.click("Your name"); w.answer("Ada" + kb.Enter) })
	w.records(`tap "Start"`, func() { w.click("Start") })
	w.records(`expect "Quests"`, func() { w.press("[value=expect]"); w.click("Quests") })
	w.records(`read right-of "Coins" as coins`, func() { w.hover("750"); w.keys("r"); w.answer(kb.Enter) })

	if !sprite.Available {
		t.Fatal("sprites need OpenCV; run `make test`")
	}
	gear := w.where("settings")
	w.records(`expect image:gear.png`, func() {
		w.do(chromedp.DragAndDropXY(gear.Left-2, gear.Top-2, gear.Right+2, gear.Bottom+2))
		w.answer("gear")
		w.press("#prompt [value=expect]")
	})

	w.keys("s", kb.ModifierCtrl)
	w.await(`$('save').textContent == 'Saved'`)
	if saved := held(filepath.Join(w.folder, "first.flow")); saved != w.text() || len(must(os.ReadDir(w.folder))) != 2 {
		t.Errorf("saved %q among %v", saved, must(os.ReadDir(w.folder)))
	}
	w.press("#run")
	w.awaitText("outcome", "Passed6 steps")
	w.awaitText("outcome", "coins = 750")
	if state := must(demo.ReadState(t.Context(), device)); state.Name != "Ada" || len(state.Taps) != 3 || w.js(`$('lines').querySelectorAll('.passed').length`) != "6" {
		t.Errorf("after the run the game is %+v", state)
	}
	w.untroubled()
}

func TestThePageDrivesAPhone(t *testing.T) {
	phone, device := openPhone(t, testphone.Profile{})
	w := openWindow(newDesk(t, device, Options{}))
	w.records(`launch Notes fresh`, func() { w.press("#launch"); w.answer("Notes" + kb.Enter) })

	w.where("Save")
	for key, drawn := range map[string]string{"1": ".tree", "2": ".vision", "3": ".both"} {
		w.keys(key)
		w.await(`$('boxes').querySelector('` + drawn + `') && (` + key + ` == 3 || !$('boxes').querySelector(':not(` + drawn + `)'))`)
	}
	w.keys("3")

	w.records(`type "Milk" into "Title"`, func() { w.click("Title"); w.answer("Milk" + kb.Enter) })
	w.await(`elements().some(e => e.text == 'Milk')`)
	w.where("Pinned")

	// With the keyboard alone.
	w.js(`$('filter').focus()`)
	w.records(`tap "Pinned"`, func() { w.keys("pinned" + kb.ArrowDown + kb.Enter) })
	w.js(`$('filter').value = '', $('glass').focus()`)
	w.await(`elements().some(e => e.flags?.includes('checked'))`)
	w.records(`expect "Pinned" checked`, func() { w.hover("Pinned"); w.keys("m"); w.answer("e") })
	w.records(`tap "Archive"`, func() { w.press("#step"); w.keys(`tap "Archive"` + kb.Enter) })

	x, y := w.where("Note 2").centre()
	w.records(`long-press "Note 2"`, func() {
		w.hover("Note 2")
		w.do(chromedp.MouseClickXY(x, y, chromedp.ButtonType(input.MouseButtonRight)))
		w.press("#prompt [value=long-press]")
	})
	w.records(`scroll down`, func() { w.press(`[data-step="scroll down"]`) })
	w.records(`press home`, func() { w.press(`[data-step="press home"]`) })
	if state := phone.State(); !state.Pinned || state.App != testphone.Launcher || len(state.Touches) != 5 || state.Title != "Milk" {
		t.Errorf("pinned %v in %s, after %+v", state.Pinned, state.App, state.Touches)
	}

	w.keys("z", kb.ModifierCtrl)
	eventually(t, "the last step to be taken back", func() bool { return strings.HasSuffix(w.text(), "scroll down\n") })
	w.untroubled()
}

func TestEditsSurviveAndScreenTextStaysText(t *testing.T) {
	const hostile = `<img src=x onerror=window.owned=1>`
	device := openBrowser(t, servePage(t, `<meta name="viewport" content="width=device-width"><body style="font: 16px sans-serif"><script>var taps = 0</script>
		<p><button onclick="taps++">&lt;img src=x onerror=window.owned=1&gt;</button>
		<p><button onclick="taps += 10" id="&quot;><b>">Say "hi" # \ now</button>
		<p><button onclick="taps += 100">${HOME}</button>
		<p><select aria-label="Size" style="width: 200px" onchange="taps += 1000"><option>Small<option>Large</select>`))
	w := openWindow(newDesk(t, device, Options{Name: hostile}))
	w.records(`tap "`+hostile+`"`, func() { w.click(hostile) })
	w.records(`tap "Say \"hi\" # \\ now"`, func() { w.click(`Say "hi" # \ now`) })
	w.records("", func() { w.click("${HOME}") })
	w.records(`select "Large" in "Size"`, func() { w.click("Size"); w.answer("Large" + kb.Enter) })
	w.hover(hostile)
	for _, id := range []string{"target", "tip", "facts", "elements", "lines", "device-name"} {
		w.awaitText(id, hostile)
	}
	var taps int
	if err := device.Evaluate(t.Context(), "taps", &taps); err != nil || taps != 1111 || strings.Contains(w.text(), "${") {
		t.Errorf("%d taps (%v) by:\n%s", taps, err, w.text())
	}
	if found := w.js(`window.owned ?? document.querySelector('img[src=x]')?.outerHTML`); found != "" {
		t.Errorf("the screen's text became markup: %s", found)
	}

	w.press("#text")
	w.keys("wait 10m" + kb.Enter + "tapp")
	w.awaitText("faults", "Line 6")
	w.untroubled()
	w.do(chromedp.Reload())
	w.loaded()
	w.awaitText("text", "wait 10m\ntapp")

	w.js(`$('text').focus(), $('text').setSelectionRange($('text').value.indexOf('wait'), $('text').value.indexOf('tapp'))`)
	w.await(`$('run').textContent == 'Run line 5'`)
	w.keys(kb.Enter, kb.ModifierCtrl)
	w.press("#stop")
	w.awaitText("outcome", "Stopped")

	theirs := put(t, filepath.Join(w.folder, "first.flow"), "# theirs\n")
	w.press("#save")
	w.awaitText("prompt", "changed elsewhere")
	w.answer(kb.Enter)
	w.awaitText("name", "first-2.flow")
	if mine := held(filepath.Join(w.folder, "first-2.flow")); held(theirs) != "# theirs\n" || mine != w.text() {
		t.Errorf("theirs is %q, and mine %q", held(theirs), mine)
	}
	w.untroubled()

	if rescued, err := w.close(); rescued != "" || err != nil {
		t.Errorf("closing a saved flow gave %q, %v", rescued, err)
	}
	w.awaitText("problem", "has stopped")
}
