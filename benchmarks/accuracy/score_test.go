package accuracy

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mobagent/screen"
)

func missKinds(labels Labels, elements ...screen.Element) (score *Score, kinds []string) {
	score = &Score{}
	score.Add(labels, &screen.Map{Width: 400, Height: 800, Elements: elements})
	for _, miss := range score.Misses {
		kinds = append(kinds, miss.Kind)
	}
	return score, kinds
}

func TestTextsSpacesAndNumbersAreScoredApart(t *testing.T) {
	for _, c := range []struct{ label, read, misses string }{
		{"Add to basket", "ADD TO BASKET!", ""},
		{"Add to basket", "Add to\nbasket", ""},
		{"Add to basket", "Q Add to basket", ""},
		{"设置密码", "设置\n密码", ""},
		{"Add to basket", "Addto basket", "spaces"},
		{"Basket", "Bas ket", "spaces"},
		{"Add to basket", "Add to casket", "text"},
		{"Saved", "Not saved", "text"},
		{"−1,250.50", "-1,250.50", ""},
		{"1,250", "1.250", "number"},
		{"-5%", "5%", "number"},
		{"Level 17", "Level 1", "text number"},
	} {
		e := screen.Element{Kind: screen.Text}
		for i, line := range strings.Split(c.read, "\n") {
			e.Lines = append(e.Lines, screen.Line{Text: line, Bounds: image.Rect(0, 20*i, 100, 20*i+20)})
		}
		_, kinds := missKinds(Labels{Texts: []TextLabel{{c.label, screen.Box{0, 0, 100, 50}}}}, e)
		if got := strings.Join(kinds, " "); got != c.misses {
			t.Errorf("%q read as %q: misses %q, want %q", c.label, c.read, got, c.misses)
		}
	}
}

func TestIconsCountOnceAndOnlyWhereLabelled(t *testing.T) {
	icon := func(name string, x, y int) screen.Element {
		return screen.Element{Kind: screen.Icon, Icon: name, Bounds: image.Rect(x, y, x+20, y+20)}
	}
	labels := Labels{
		Icons: []IconLabel{
			{"back", screen.Box{0, 0, 40, 40}}, {"menu", screen.Box{50, 0, 90, 40}},
			{"share", screen.Box{100, 0, 140, 40}}, {"edit", screen.Box{150, 0, 190, 40}},
		},
		Unlabelled: []screen.Box{{0, 700, 400, 800}},
	}
	score, kinds := missKinds(labels, icon("back", 10, 10), icon("back", 12, 12), icon("more", 60, 10), icon("", 110, 10), icon("", 10, 300), icon("", 10, 750))
	if want := []string{"name", "name", "icon", "false", "false"}; !slices.Equal(kinds, want) {
		t.Errorf("misses %v, want %v", kinds, want)
	}
	for name, want := range map[string]float64{"icons": 6.0 / 9, "icon_recall": 0.75, "icon_precision": 0.6, "names": 0.25, "wrong_names": 0.25} {
		if got := score.Share(name); got != want {
			t.Errorf("%s = %v, want %v", name, got, want)
		}
	}
}

func TestLoad(t *testing.T) {
	const line = `{"image":"a.png","texts":[{"text":"Hi","bounds":[1,2,3,4]}]}`
	for content, problem := range map[string]string{
		"\ufeff" + line + "\r\n\r\n": "",
		line + "\n{":                 "labels.jsonl:2: expected a JSON object",
		"{}":                         `labels.jsonl:1: "image" is missing`,
		"\n":                         "no screen is labelled",
	} {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "labels.jsonl"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		screens, err := Load(folder)
		if problem == "" && (err != nil || len(screens) != 1 || screens[0].Texts[0].Text != "Hi") {
			t.Errorf("%q gave %v, %v", content, screens, err)
		}
		if problem != "" && (err == nil || !strings.Contains(err.Error(), problem)) {
			t.Errorf("%q gave %v, want %q", content, err, problem)
		}
	}
}
