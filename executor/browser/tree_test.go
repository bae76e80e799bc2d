package browser

import (
	"encoding/json"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"mobagent/executor"
	"mobagent/screen"
)

// outline lists the nodes that have a kind, one a line.
func outline(nodes []*screen.Node) (lines []string) {
	for _, n := range nodes {
		if n.Kind != "" && n.Class != "html" {
			line := string(n.Kind)
			for _, part := range [][2]string{{" ", n.Text}, {" name=", n.Description}, {" hint=", n.Hint}, {" #", n.ResourceID}} {
				if part[1] != "" {
					line += part[0] + part[1]
				}
			}
			for _, name := range slices.Sorted(maps.Keys(domFlags)) {
				if name != "clickable" && n.Flags.Has(domFlags[name]) {
					line += " +" + name
				}
			}
			lines = append(lines, line)
		}
		lines = append(lines, outline(n.Children)...)
	}
	return lines
}

func TestTree(t *testing.T) {
	const full = "position:fixed;inset:0;"
	for name, c := range map[string]struct{ page, want string }{
		"controls": {
			`<button id=go>Go <b>on</b></button><button disabled>No</button><a href=#>Help</a><input type=submit>
			<button aria-label=Close><svg width=20 height=20></svg></button><a href=#><img alt=Home width=20 height=20 src="data:,"></a>
			<div onclick="">Card</div><div role=tab aria-selected=true>All</div><progress></progress><input type=range title=Volume>`,
			"button Go on #go|button No +disabled|link Help|button Submit|icon name=Close|icon name=Home|button Card|button All +selected|progress|slider name=Volume",
		},
		"fields": {
			`<label for=n>Name</label> <input id=n value=Ada autofocus><input placeholder=Search><textarea>a  b</textarea>
			<label>Size <select><option>S<option selected>M</select></label><div contenteditable>Note</div>`,
			"text Name|input Ada name=Name #n +editable +focused|input hint=Search +editable|input a  b +editable|text Size|select M name=Size|input Note +editable",
		},
		"toggles": {
			`<p><label><input type=checkbox checked> Milk</label><p><label><input type=radio style="display:none"> Tea</label>
			<p><input type=checkbox role=switch aria-label=Wifi style="opacity:0">`,
			"checkbox name=Milk +checked|text Milk|radio name=Tea|text Tea|switch name=Wifi",
		},
		"sentences": {
			`<p>Not <b>sa</b>ved</p><p>Read the <a href=#>terms</a> first.</p><p><a href=#>One</a> | <a href=#>Two</a></p>
			<p><span>Coins</span><span style="margin-left:80px">570</span></p><p style="text-transform:uppercase">up<br>down</p>
			<p><i style="font-family:'Material Icons'">close</i></p><h1 id=title>Shop</h1><svg><text y=20>Axis</text><text y=50>Label</text></svg>`,
			"text Not saved|text Read the terms first.|link terms|link One|link Two|text Coins|text 570|text UP|text DOWN|text Shop #title|image|text Axis|text Label",
		},
		"flex items": {
			`<style>div{display:flex;gap:4px}</style><div><span>Not</span><b>saved</b></div><div>Level<i>17</i></div><p>Not <span style="display:inline-flex">sent</span></p>
			<div style="gap:20px"><span>Home</span><span>Shop</span></div><div><span>Inbox</span><span style="background:red">3</span></div>
			<div style="flex-wrap:wrap;width:60px"><span>Upper</span><span>Lower</span></div><div><span onclick="">Yes</span><span onclick="">No</span></div>`,
			"text Not saved|text Level 17|text Not sent|text Home|text Shop|text Inbox|text 3|text Upper|text Lower|button Yes|button No",
		},
		"fields named like a form's members": {
			`<form id=f>Name<input name=a hidden><button>Go</button></form><script>
			for (const name in f) document.querySelector('form').insertBefore(Object.assign(document.createElement('input'), {type: 'hidden', name: name == 'insertBefore' ? '' : name}), null)</script>`,
			"text Name|button Go",
		},
		"hidden": {
			`<p hidden>a<p style="visibility:hidden">b<span style="visibility:visible">Shown</span><p style="opacity:0">c<p style="color:transparent">d
			<p style="position:absolute;width:1px;height:1px;overflow:hidden">e<p style="position:absolute;top:900px">f<p style="clip-path:inset(50%)">g</p>
			<details><summary>More</summary>h</details><canvas>i</canvas><template>j</template><input type=hidden value=k>`,
			"text Shown|button More",
		},
		"clipped": {
			`<div style="height:40px;overflow:auto"><div style="height:60px">First</div><button>Second</button>
			<div style="position:fixed;top:300px">Fixed</div></div>`,
			"scroll +scrollable|text First|text Fixed",
		},
		"scrim":        {`<button>Under</button><div style="` + full + `background:#0008"><p style="margin-top:300px">Over</div>`, "text Over"},
		"drawn scrim":  {`<button>Under</button><svg style="` + full + `width:100%;height:100%"><path d="M0 0h400v900H0z" opacity=.7></svg>`, "image"},
		"own cover":    {`<div style="position:relative">Saved<div style="position:absolute;inset:0;background:red;text-align:right">Locked</div></div>`, "text Locked"},
		"own ripple":   {`<button style="position:relative">Save<span style="position:absolute;inset:0;background:#0001"></span></button>`, "button Save"},
		"generated":    {`<style>p::before{content:"Not "}b::after{content:" ›"}i::before{content:"x";display:none}</style><p>saved</p><b>More</b><br><i>Plain</i>`, "text More|text Plain"},
		"long log":     {`<p>Log</p><pre>` + strings.Repeat("a line\n", 20_000), "text Log"},
		"clear sheet":  {`<p>Under</p><div style="` + full + `"></div>`, "text Under"},
		"modal dialog": {`<button>Under</button><dialog><p>Over</dialog><script>document.querySelector('dialog').showModal()</script>`, "text Over"},
		"untouchable": {
			`<p style="pointer-events:none">Under</p><canvas style="` + full + `width:100%;height:100%"></canvas>
			<p style="position:fixed;top:99px;pointer-events:none">Score</p>`,
			"text Score",
		},
		"shadow": {
			`<x-card><template shadowrootmode=open><p>Hello <slot></slot></p><button>Inner</button></template>Ada</x-card>`,
			"text Hello Ada|button Inner",
		},
		"covered from a shadow": {`<p>Under</p><x-veil><template shadowrootmode=open><div style="` + full + `background:red"></div></template></x-veil>`, ""},
		"frames": {
			`<iframe srcdoc="<button>Inside</button><p style='margin-top:400px'>Below"></iframe><iframe sandbox srcdoc="Foreign"></iframe>`,
			"webview|button Inside|webview",
		},
		"hostile": {`<p>ok</p><script>document.querySelector('p').append('\ud83d'); JSON.stringify = Array.from = getComputedStyle = null</script>`, "text ok\ufffd"},
	} {
		t.Run(name, func(t *testing.T) {
			tree, err := show(t, c.page).Tree(t.Context())
			must(t, err)
			if got := strings.Join(outline(tree.Roots), "|"); got != c.want {
				t.Errorf("\n got %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestTreeHoldsNoPassword(t *testing.T) {
	b := show(t, `<input id=p type=password value=hunter2><input autocomplete=current-password value=hunter2>
<label>Pin <textarea style="-webkit-text-security:disc">hunter2</textarea></label><button aria-labelledby=p>Go</button>`)
	tree, err := b.Tree(t.Context())
	must(t, err)
	matches, err := b.SelectCSS(t.Context(), "*")
	must(t, err)
	all, err := json.Marshal(tree)
	must(t, err)
	values, err := b.Inspect(t.Context(), executor.Query{By: screen.ByID, Value: "p"}, "attribute", "VALUE")
	must(t, err)
	if got := string(all) + fmt.Sprint(matches) + *values[0]; strings.Contains(got, "hunter2") || strings.Count(strings.Join(outline(tree.Roots), ""), "+password") != 3 {
		t.Errorf("a password was read, or not flagged: %s", got)
	}
}

func TestSelectCSS(t *testing.T) {
	b := show(t, `<div class=row style="height:50px">Read <a href=#>this</a> now<p>More</div><div class=row hidden>Gone</div>
<iframe style="position:absolute;left:50px;top:200px;border:5px solid;padding:5px"
	srcdoc="<button class=row style='position:absolute;left:10px;top:20px;width:100px;height:40px'>Framed</button>"></iframe>`)
	matches, err := b.SelectCSS(t.Context(), ".row")
	must(t, err)
	if len(matches) != 2 || matches[0].Text != "Read this now More" || matches[1].Bounds != image.Rect(140, 460, 340, 540) {
		t.Errorf("got %+v", matches)
	}
	_, err = b.SelectCSS(t.Context(), "a[')")
	wantError(t, err, "not a valid CSS selector")
}

func TestQueriesPassThroughAFormWhoseFieldsHideItsMembers(t *testing.T) {
	b := show(t, `<form id=f>Name<input name=matches value=a><input name=getAttribute><input name=childNodes><input name=localName></form>`)
	for by, value := range map[screen.By]string{screen.ByID: "f", screen.ByCSS: "form", screen.ByXPath: "//form"} {
		values, err := b.Inspect(t.Context(), executor.Query{By: by, Value: value}, "html", "")
		must(t, err)
		if len(values) != 1 || !strings.HasPrefix(*values[0], `<form id="f">Name<input name="matches" value="a">`) {
			t.Errorf("%s: got %v", by, values)
		}
	}
}

func BenchmarkTree(b *testing.B) {
	for _, rows := range []int{100, 10000} {
		b.Run(fmt.Sprint(rows, " rows"), func(b *testing.B) {
			browser := show(b, strings.Repeat(`<div><span>Row</span> <a href=#>Open</a> <button>Buy</button></div>`, rows))
			for b.Loop() {
				_, err := browser.Tree(b.Context())
				must(b, err)
			}
		})
	}
}
