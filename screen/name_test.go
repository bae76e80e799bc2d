package screen_test

import (
	"testing"

	"pgregory.net/rapid"

	"mobagent/flow"
	"mobagent/screen"
)

func finderOf(elements ...screen.Element) screen.Finder {
	return screen.Finder{Map: &screen.Map{Width: 1000, Height: 2000, Elements: elements}}
}

func TestTargetForIsTheSimplestUniqueOne(t *testing.T) {
	id := func(e *screen.Element) { e.ResourceID = "org.example:id/fab" }
	buy := func(y int) screen.Element { return words("Buy", 800, y, button) }
	for want, elements := range map[string][]screen.Element{
		`"Play"`:    {words("Play", 500, 500, button, icon("play"), id)},
		`icon:back`: {thing(screen.Icon, 50, 50, 40, 40, icon("back"), id)},
		`id:fab`:    {thing(screen.Icon, 50, 50, 40, 40, id)},
		`"Buy" right-of "Item 2"`: {
			buy(300), words("Coins", 60, 300), words("Item 2", 400, 300), words("120 gold", 600, 300), words("Item 1", 400, 200), buy(200),
		},
		`"Buy" below "Rope"`:     {words("Buy", 200, 400), words("Buy", 700, 400), words("Rope", 200, 300), words("Lamp", 700, 300)},
		`"Buy" color:green`:      {words("Buy", 200, 400, colored("green")), words("Buy", 700, 400, colored("red"))},
		`switch "Wi-Fi"`:         {thing(screen.Switch, 900, 300, 80, 40), words("Wi-Fi", 100, 300), thing(screen.Switch, 900, 400, 80, 40)},
		`input right-of "Name"`:  {thing(screen.Input, 600, 300, 400, 60), words("Name", 100, 300)},
		`"Buy" nth 2`:            {buy(300), buy(200)},
		`at:25%,12.5%`:           {thing(screen.Image, 250, 250, 80, 80)},
		`at:50%,25%`:             {words("${PASSWORD}", 500, 500)},
		`"Delete"`:               {words("Delete", 500, 500), words("Delete", 500, 900, behind), words("Delete account", 500, 700)},
		`contains "a b c d e f"`: {words("a b c d e f and so on for much longer than any label", 500, 500)},
	} {
		finder := finderOf(elements...)
		if want == `"Buy" nth 2` {
			finder = finderOf(elements[1], elements[0])
		}
		if got, _ := finder.TargetFor(elements[0]); got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestATargetForAnElementIsParsedAndLandsOnIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var elements []screen.Element
		for cell := range rapid.IntRange(1, 15).Draw(t, "cells") {
			x, y := 150+cell%3*330, 100+cell/3*120
			text := rapid.SampledFrom([]string{"Buy", "Rope", "Lamp", "15", `say "hi"`, "Level 1", "Level 17"}).Draw(t, "text")
			elements = append(elements, rapid.SampledFrom([]screen.Element{
				words(text, x, y), words(text, x, y, button), thing(screen.Icon, x, y, 40, 40, icon("close")), thing(screen.Switch, x, y, 80, 40),
			}).Draw(t, "element"))
		}
		finder := finderOf(elements...)
		for _, e := range elements {
			target, _ := finder.TargetFor(e)
			parsed, err := flow.ParseTarget(target.String())
			if err != nil {
				t.Fatal(err)
			}
			if match, err := finder.One(parsed); err != nil || !match.Point().In(e.Bounds) {
				t.Fatalf("%s is at %v, not in %v: %v", target, match.Point(), e.Bounds, err)
			}
		}
	})
}
