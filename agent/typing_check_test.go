package agent

import (
	"strings"
	"testing"
	"time"

	"mobagent/screen"
)

// form has the fields Name and City. Its tap moves the focus only if it works, and what is typed shows after a delay.
func form(works bool, echo time.Duration) *fake {
	var typedAt time.Time
	texts, focus, f := []string{"Name", "City"}, 0, &fake{}
	shown := func(i int) screen.Element {
		e := label([]string{"Name", "City"}[i], 100, 100+100*i)
		if time.Since(typedAt) >= echo {
			e = label(texts[i], 100, 100+100*i)
		}
		e.Kind = screen.Input
		return e
	}
	f.show = func() []screen.Element { return all(shown(0), shown(1)) }
	f.nodes = func() []*screen.Node {
		nodes := []*screen.Node{{Kind: screen.Input, Text: shown(0).Text, Bounds: shown(0).Bounds}, {Kind: screen.Input, Text: shown(1).Text, Bounds: shown(1).Bounds}}
		nodes[focus].Flags = screen.Focused
		return nodes
	}
	f.react = func(action string) {
		if text, typed := strings.CutPrefix(action, "type "); typed {
			texts[focus], typedAt = strings.ReplaceAll(text, "%s", " "), time.Now()
		} else if works && action == "tap (100,200)" {
			focus = 1
		}
	}
	return f
}

func TestTypingIsChecked(t *testing.T) {
	for _, treeTime := range []time.Duration{0, dumpTime} {
		slow := func(f *fake) *fake {
			f.treeTime = treeTime
			return f
		}
		scenario(t, "another field keeps its text", func(t *testing.T) {
			slow(form(false, 0)).fails(t, `type "Oslo" into "City"`, "left the focus in another field", "tap (100,200)")
		})
		scenario(t, "a late echo is waited for", func(t *testing.T) {
			slow(form(true, time.Second)).passesWithTree(t, `type "Oslo" into "City"`, "tap (100,200)", "clear", "type Oslo")
		})
		scenario(t, "another text is not sent off", func(t *testing.T) {
			slow(form(true, 0)).fails(t, `type "20%sale" into "City" enter`, `holds "20 ale"`, "tap (100,200)", "clear", "type 20%sale")
		})
	}
	scenario(t, "a damaged secret is not quoted", func(t *testing.T) {
		_, err := form(true, 0).run(t.Context(), t, Options{Secrets: map[string]string{"PW": "q%sz"}}, `type "${PW}" into "City"`)
		if err == nil || !strings.HasSuffix(err.Error(), "does not hold the text that was typed") {
			t.Error(err)
		}
	})
}
