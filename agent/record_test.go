package agent

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mobagent/flow"
	"mobagent/perception"
	"mobagent/perception/sprite"
	"mobagent/planner"
	"mobagent/planner/llm"
	"mobagent/screen"
)

// A tour is an app of named screens. Each lists its rows from the top: "Text", or "Text>screen" for one that a tap leaves by.
// A row "back>screen", "up>screen" or "type>screen" is unseen, and is taken by that key, a scroll down or typing.
type tour map[string][]string

func (screens tour) at(name string) *fake {
	typed := ""
	f := &fake{shown: map[*image.RGBA][]screen.Element{}}
	f.show = func() (elements []screen.Element) {
		for i, row := range screens[name] {
			text, _, _ := strings.Cut(row, ">")
			if slices.Contains([]string{"back", "up", "type"}, text) {
				continue
			}
			e := label(strings.ReplaceAll(text, "%", typed), 100, 20+40*i)
			if e.ID, e.Confidence = i+1, 1; text[0] == '*' {
				e.Kind, e.Label, e.Lines = screen.Icon, "", nil
			} else if caption, is := strings.CutPrefix(text, "["); is {
				e.Kind, e.Label, e.Lines = screen.Switch, caption[2:], nil
				e.Flags = map[byte]screen.Flags{'x': screen.Checked}[caption[0]]
			}
			elements = append(elements, e)
		}
		return elements
	}
	f.react = func(action string) {
		if text, is := strings.CutPrefix(action, "type "); is {
			typed = text
		}
		for i, row := range screens[name] {
			text, next, leads := strings.Cut(row, ">")
			if way := map[string]string{"back": "press back", "up": "swipe", "type": "type"}[text]; leads &&
				(way != "" && strings.HasPrefix(action, way) || way == "" && action == fmt.Sprintf("tap (100,%d)", 20+40*i)) {
				name = next
				return
			}
		}
	}
	return f
}

// A guide is a model that answers each call with the next of its replies.
type guide struct {
	replies []string
	asked   []llm.Request
}

// guided takes steps such as `tap 2`, `type 1 Ada` and `scroll 0 down`. One that ends in !PROOF, or !PROOF!ANSWER, meets the goal.
func guided(steps ...string) *guide {
	g := &guide{}
	for _, step := range steps {
		parts, status := append(strings.Split(step, "!"), "", ""), "continue"
		if parts[1] != "" {
			status = "done"
		}
		action := ""
		if words := append(strings.SplitN(parts[0], " ", 3), "0", ""); len(words) == 5 {
			action = fmt.Sprintf(`{"action":%q,"id":%s,"text":%q}`, words[0], words[1], words[2])
		} else if parts[0] != "" {
			action = fmt.Sprintf(`{"action":%q,"id":%s}`, words[0], words[1])
		}
		g.replies = append(g.replies, fmt.Sprintf(`{"steps":[%s],"status":%q,"expect":%q,"answer":%q}`, action, status, parts[1], parts[2]))
	}
	return g
}

func (*guide) Name() string                       { return "guide" }
func (*guide) Sees(context.Context) (bool, error) { return true, nil }

func (g *guide) Ask(_ context.Context, request llm.Request) (llm.Reply, error) {
	reply := llm.Reply{Text: `{"status":"give_up","reason":"no idea"}`, Usage: llm.Usage{Calls: 1}}
	if g.asked = append(g.asked, request); request.Schema.Name == "reflection" {
		reply.Text = `{"outcome":"as_expected","goal_met":true}`
	} else if len(g.replies) > 0 {
		reply.Text, g.replies = g.replies[0], g.replies[1:]
	}
	return reply, nil
}

// blankLooker has the fake's icons and switches show no text, although their pixels come from one.
type blankLooker struct{ *fake }

func (l blankLooker) Look(ctx context.Context, frame *screen.Frame, request perception.Request) (*screen.Map, error) {
	m, err := l.fake.Look(ctx, frame, request)
	for i, e := range m.Elements {
		if e.Kind != screen.Text {
			m.Elements[i].Text = ""
		}
	}
	return m, err
}

func (g *guide) agent(t *testing.T, f *fake, options Options) *Agent {
	t.Helper()
	options.Looker, options.Observe = blankLooker{f}, func(event Event) { f.events = append(f.events, event) }
	options.Goals, options.VisionOnly, options.Timeout = &planner.Options{Model: g, AllowRisky: true}, true, 2*time.Second
	bot, err := New(t.Context(), f, options)
	if err != nil {
		t.Fatal(err)
	}
	return bot
}

func TestRecordKeepsWhatMattered(t *testing.T) {
	for _, test := range []struct {
		name      string
		app       tour
		steps     []string
		variables map[string]string
		want      string
	}{
		{
			name: "no dead end, idle tap or wait",
			app: tour{
				"home": {"Home", "Help>help", "Shop>shop"}, "help": {"Topics", "Rules>rules", "Close>home"},
				"rules": {"Be kind", "back>help"}, "shop": {"Wares"},
			},
			steps: []string{"tap 1", "tap 2", "tap 2", "back", "tap 3", "wait", "tap 3!Wares"},
			want:  "tap \"Shop\"\nexpect \"Wares\"",
		},
		{
			name:  "a deed is no dead end, though the screen looks as before",
			app:   tour{"home": {"Add to cart>added", "Cart>cart"}, "added": {"Thanks", "Close>home"}, "cart": {"One rope"}},
			steps: []string{"tap 1", "tap 2", "tap 2!One rope"},
			want:  "tap \"Add to cart\"\ntap \"Close\"\ntap \"Cart\"\nexpect \"One rope\"",
		},
		{
			name:  "nor is what may be one",
			app:   tour{"home": {"В корзину>added", "Cart>cart"}, "added": {"Thanks", "Close>home"}, "cart": {"One rope"}},
			steps: []string{"tap 1", "tap 2", "tap 2!One rope"},
			want:  "tap \"В корзину\"\ntap \"Close\"\ntap \"Cart\"\nexpect \"One rope\"",
		},
		{
			name:  "scrolls become a search",
			app:   tour{"home": {"First", "up>middle"}, "middle": {"Second", "up>end"}, "end": {"About>about"}, "about": {"Version"}},
			steps: []string{"scroll 0 down", "scroll 0 down", "tap 1!Version"},
			want:  "scroll down until \"About\"\ntap \"About\"\nexpect \"Version\"",
		},
		{
			name:  "a scroll that turns a wheel stays",
			app:   tour{"home": {"Monday", "Pick>done", "up>next"}, "next": {"Tuesday", "Pick>done"}, "done": {"Booked"}},
			steps: []string{"scroll 0 down", "tap 2!Booked"},
			want:  "expect \"Monday\"\nscroll down\ntap \"Pick\"\nexpect \"Booked\"",
		},
		{
			name:      "values become variables",
			app:       tour{"home": {"Your name", "Lamp", "type>named"}, "named": {"%", "Lamp>done"}, "done": {"Order 4711 for you", "Thanks, %"}},
			steps:     []string{"tap 1", "type 1 Ada", "tap 2!Thanks, Ada"},
			variables: map[string]string{"item": "lamp", "unused": "x"},
			want:      "set? item = \"lamp\"\nset? your_name = \"Ada\"\ntype \"${your_name}\" into \"Your name\"\ntap \"${item}\"\nexpect \"Thanks, ${your_name}\"",
		},
		{
			name:  "a chance number is left open",
			app:   tour{"home": {"Go>done"}, "done": {"Order 4711 placed"}},
			steps: []string{"tap 1!Order 4711 placed"},
			want:  "tap \"Go\"\nexpect /^Order ?[\\d.,:]+ ?placed$/",
		},
		{
			name:  "a proof that was there at the start is none",
			app:   tour{"home": {"Harbor", "Go>done"}, "done": {"Harbor", "Sailing"}},
			steps: []string{"tap 2!Harbor"},
			want:  "tap \"Go\"\nexpect \"Sailing\"",
		},
		{
			name:  "a run that ends where it began is checked on the way",
			app:   tour{"home": {"Harbor", "Sound>on"}, "on": {"Mute>off"}, "off": {"Unmute", "Close>home"}},
			steps: []string{"tap 2", "tap 1", "tap 2!Harbor"},
			want:  "tap \"Sound\"\ntap \"Mute\"\nexpect \"Unmute\"\ntap \"Close\"",
		},
		{
			name:  "a toggle is set and not flipped, and a pop-up may stay away",
			app:   tour{"home": {"Not now>off"}, "off": {"[ ]Dark mode>on"}, "on": {"[x]Dark mode>off"}},
			steps: []string{"tap 1", "tap 1!Dark mode"},
			want:  "tap? \"Not now\" timeout 2s\ntap? \"Dark mode\" unchecked timeout 2s\nexpect \"Dark mode\" checked",
		},
		{
			name: "what the model copied or answered is read",
			app: tour{
				"home": {"Mail>mail", "Voucher", "type>done"}, "mail": {"Gift: K7Q2", "back>home"}, "done": {"Welcome", "Credit", "570"},
			},
			steps: []string{"tap 1", "back", "type 2 K7Q2!Welcome!570"},
			want: "tap \"Mail\"\nread /^Gift: ?(.+?)$/ as gift\npress back\ntype \"${gift}\" into \"Voucher\"\n" +
				"read below \"Credit\" as answer\nexpect \"Welcome\"",
		},
	} {
		scenario(t, test.name, func(t *testing.T) {
			_, recorded, err := guided(test.steps...).agent(t, test.app.at("home"), Options{Variables: test.variables}).Record(t.Context(), "do\nit")
			if err != nil {
				t.Fatal(err)
			}
			if got := recorded.String(); got != "# Goal: do it\n"+test.want+"\n" {
				t.Fatalf("got\n%swant\n%s", got, test.want)
			}
			steps, err := flow.Parse("a.flow", []byte(recorded.String()))
			if err == nil {
				_, err = guided().agent(t, test.app.at("home"), Options{}).Run(t.Context(), steps)
			}
			if err != nil {
				t.Errorf("the replay failed: %v", err)
			}
		})
	}
}

func TestANamelessPieceIsRecordedAsASpriteAndFoundElsewhere(t *testing.T) {
	scenario(t, "moved", func(t *testing.T) {
		_, recorded, err := guided("tap 2!Caught").agent(t, tour{"home": {"*rock", "*fish>done"}, "done": {"Caught"}}.at("home"), Options{}).Record(t.Context(), "catch it")
		if err != nil {
			t.Fatal(err)
		}
		if !sprite.Available {
			if text := recorded.String(); !strings.Contains(text, "tap at:50%,15%") || !strings.Contains(text, "same layout") {
				t.Errorf("without OpenCV, got\n%s", text)
			}
			return
		}
		path := filepath.Join(t.TempDir(), "new", "fish.flow")
		if err := recorded.Save(path, false); err != nil {
			t.Fatal(err)
		}
		steps, err := flow.Load(path)
		if err == nil {
			_, err = guided().agent(t, tour{"home": {"*weed", "*rock", "*crab", "*fish>done"}, "done": {"Caught"}}.at("home"), Options{}).Run(t.Context(), steps)
		}
		if err != nil {
			t.Errorf("%v\n%s", err, recorded)
		}
		if err := recorded.Save(path, false); !os.IsExist(err) {
			t.Errorf("saving over a file: %v", err)
		}
	})
}

func TestACachedGoalNeedsNoModelUntilTheAppChanges(t *testing.T) {
	dir := t.TempDir()
	before := tour{"home": {"Harbor", "Shop>shop"}, "shop": {"Wares", "Take>done"}, "done": {"Yours", "Left: 12"}}
	// The same button on another screen must not be tapped.
	after := tour{"home": {"Harbor", "Shop>offer"}, "offer": {"A loan", "Take>ruin", "Skip>shop"}, "shop": before["shop"], "done": {"Yours", "Left: 7"}}
	for _, run := range []struct {
		name, goal string
		app        tour
		steps      []string
		taps       int
		answer     string
	}{
		{"first", "take a rope", before, []string{"tap 2", "tap 2!Yours!12"}, 2, "12"},
		{"again", " take  a rope", before, nil, 2, "12"},
		{"changed", "take a rope", after, []string{"tap 3", "tap 2!Yours!7"}, 3, "7"},
		{"learnt", "take a rope", after, nil, 3, "7"},
		{"another goal", "take a lamp", before, []string{"tap 2!Wares"}, 1, ""},
	} {
		scenario(t, run.name, func(t *testing.T) {
			f, g := run.app.at("home"), guided(run.steps...)
			result, _, err := g.agent(t, f, Options{}).PursueCached(t.Context(), run.goal, dir)
			if err != nil || result.ModelCalls != len(run.steps) || result.Cached != (run.steps == nil) || len(f.actions) != run.taps || result.Answer != run.answer {
				t.Fatalf("got %+v after %q: %v", result, f.actions, err)
			}
			if run.name == "changed" && !strings.Contains(g.asked[0].Prompt, `not to be repeated: expect "Harbor"; tap "Shop"`) {
				t.Errorf("the model is not told what was done:\n%s", g.asked[0].Prompt)
			}
		})
	}
}
