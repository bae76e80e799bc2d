package icons

import (
	"maps"
	"slices"
	"testing"

	"mobagent/screen"
)

func TestTheNetworkKnowsTheNamesThatTargetsMayUse(t *testing.T) {
	var names []string
	for _, class := range classes {
		if class.Name != "" {
			names = append(names, class.Name)
		}
	}
	if slices.Sort(names); !slices.Equal(names, slices.Sorted(maps.Keys(screen.IconNames))) {
		t.Errorf("the network names %v, unlike screen.IconNames", names)
	}
}

func TestAnIconInDoubtGetsNoName(t *testing.T) {
	class := func(name string) int {
		return slices.IndexFunc(classes, func(c Identity) bool { return c.Name == name })
	}
	for chance, want := range map[float32]string{0.55: "", 0.95: "delete"} {
		chances := make([]float32, len(classes))
		chances[class("delete")], chances[class("save")] = chance, 1-chance
		if got := identify(chances); got.Name != want || got.Kind != screen.Icon || got.Real < 0.99 {
			t.Errorf("at a chance of %v: %+v", chance, got)
		}
	}
}
