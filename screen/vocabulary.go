package screen

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/xrash/smetrics"
)

// The words that a target can use.
var (
	Kinds = []Kind{
		Text, Button, Icon, Image, Input, Checkbox, Radio, Switch, Slider, Select, Link,
		List, Scroll, Pager, Toolbar, Tabs, BottomNav, Drawer, Progress, Rating, WebView, Picker,
	}
	States = []State{IsEnabled, IsDisabled, IsChecked, IsUnchecked, IsSelected, IsFocused}
	Places = []Place{RightOf, LeftOf, Above, Below, Near, Within}
	Colors = []string{"red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "brown", "white", "gray", "black"}
)

var colorSynonyms = map[string]string{"grey": "gray", "cyan": "teal", "violet": "purple", "gold": "yellow"}

// ColorName returns the one of Colors that a word means.
func ColorName(word string) (name string, known bool) {
	word = strings.ToLower(word)
	name = cmp.Or(colorSynonyms[word], word)
	return name, slices.Contains(Colors, name)
}

var iconByWord = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for name, synonyms := range IconNames {
		names[name] = name
		for _, synonym := range synonyms {
			names[synonym] = name
		}
	}
	return names
})

// symbolIcons holds the characters that, standing alone, look just like an icon and may be seen as one.
var symbolIcons = map[string]string{
	"+": "add", "-": "minus", "x": "close", "×": "close", "✕": "close", "✖": "close", "✓": "check", "✔": "check", "?": "help",
	"<": "back", "‹": "back", "←": "back", ">": "forward", "›": "forward", "→": "forward", "↑": "up", "↓": "down",
	"☰": "menu", "≡": "menu", "⚙": "settings", "⋮": "more", "⋯": "more", "...": "more", "★": "star", "☆": "star",
	"♥": "favorite", "♡": "favorite", "❤": "favorite", "▶": "play", "⏸": "pause",
}

var underscores = strings.NewReplacer("-", "_", " ", "_")

// IconName returns the key of IconNames that a word means.
func IconName(word string) (name string, known bool) {
	name, known = iconByWord()[underscores.Replace(strings.ToLower(word))]
	return name, known
}

const (
	// similarEnough is the Jaro-Winkler similarity from which one text reads as a slip for another.
	similarEnough = 0.75
	// swappedLetters is the similarity of "tpa" to "tap", which that measure misses in a short word.
	swappedLetters = 0.9
	// comparedBytes bounds the quadratic comparison; texts that differ only later are near enough.
	comparedBytes = 80
)

// Nearest returns up to limit options that resemble text, the closest first.
func Nearest[S ~string](text string, options []S, limit int) []S {
	ranked, scores := bySimilarity(text, options)
	ranked = slices.DeleteFunc(ranked, func(option S) bool { return scores[option] < similarEnough })
	return ranked[:min(limit, len(ranked))]
}

func bySimilarity[S ~string](text string, options []S) (ranked []S, scores map[S]float64) {
	head := func(s string) string { return strings.ToLower(s[:min(len(s), comparedBytes)]) }
	want := head(text)
	scores = map[S]float64{}
	for _, option := range options {
		if _, seen := scores[option]; seen || option == "" {
			continue
		}
		ranked = append(ranked, option)
		scores[option] = smetrics.JaroWinkler(want, head(string(option)), 0.7, 4)
		if len(option) == len(want) && slices.Equal(sortedBytes(want), sortedBytes(string(option))) {
			scores[option] = max(scores[option], swappedLetters)
		}
		if want != "" && strings.Contains(strings.ToLower(string(option)), want) {
			scores[option] = max(scores[option], similarEnough)
		}
	}
	slices.SortStableFunc(ranked, func(a, b S) int { return cmp.Compare(scores[b], scores[a]) })
	return ranked, scores
}

func sortedBytes(text string) []byte { return slices.Sorted(slices.Values([]byte(text))) }
