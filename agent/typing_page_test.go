package agent_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mobagent/agent"
	"mobagent/executor/browser"
)

const fields = `<meta name=viewport content="width=device-width"><style>body>*{display:block;margin:14px;font:18px sans-serif;width:260px}</style>
<input id=plain value=old> <input id=date type=date> <input id=number type=number> <input id=password type=password value=old>
<textarea id=lines></textarea> <div id=rich contenteditable style="border:1px solid;height:30px">old</div>
<input id=card oninput="value=value.replace(/\D/g,'').replace(/(\d{4})(?=\d)/g,'$1 ')">
<div><input id=code maxlength=1 size=1 oninput="nextSibling.focus()"><input maxlength=1 size=1 oninput="nextSibling.focus()"><input maxlength=1 size=1></div>
<input placeholder=Short maxlength=4> <input placeholder=Digits oninput="value=value.replace(/\D/g,'')"> <input id=fixed value=old readonly>`

func TestTypingOnAPage(t *testing.T) {
	file := filepath.Join(t.TempDir(), "fields.html")
	if err := os.WriteFile(file, []byte(fields), 0o666); err != nil {
		t.Fatal(err)
	}
	page, err := browser.Start(t.Context(), browser.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer page.Close()
	for _, test := range []struct {
		source, failure string
		visionOnly      bool
	}{
		{source: `type "crème 👍 & <b>" into id:plain
			type "01022024" into id:date
			type "1.50" into id:number
			type "hunter2" into id:password
			type "one\ntwo" into id:lines
			type "a  b " into id:rich
			type "41111111" into id:card
			type "123" into id:code
			type "" into id:plain`},
		{source: `type "Kyoto" into "Short"`, failure: `holds "Kyot"`},
		{source: `type "new" into id:fixed`, failure: `holds "old"`},
		{source: `type "Kyoto" into "Short"`, failure: `holds "Kyot`, visionOnly: true},
		{source: `type "12.75" into "Digits"`, failure: `holds "1275`, visionOnly: true},
		{source: `type "Oslo" into "Short"` + "\n" + `type "1275" into "Digits"`, visionOnly: true},
	} {
		if err := page.Open(t.Context(), file); err != nil {
			t.Fatal(err)
		}
		_, err := run(t, page, agent.Options{VisionOnly: test.visionOnly}, test.source)
		if (err == nil) != (test.failure == "") || !strings.Contains(fmt.Sprint(err), test.failure) {
			t.Errorf("%.40s, vision only %t: %v", test.source, test.visionOnly, err)
		}
	}
}
