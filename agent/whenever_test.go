package agent

import (
	"testing"

	"mobagent/screen"
)

const (
	claimBonus = "whenever \"Bonus\"\ntap \"Claim\"\nend\n"
	tapClaim   = "tap (100,250)"
)

// interrupted shows "Add", or a pop-up in its place for as long as the count of actions is one of these.
func interrupted(counts ...int) *fake {
	f := &fake{}
	f.show = func() []screen.Element {
		for i, count := range counts {
			if count == len(f.actions) {
				return all(label("Bonus", 100, 150), label(string(rune('a'+i)), 100, 200), label("Claim", 100, 250))
			}
		}
		return all(label("Add", 100, 100))
	}
	return f
}

func TestWhenever(t *testing.T) {
	scenario(t, "before a target", func(t *testing.T) { interrupted(0).passes(t, claimBonus+`tap "Add"`, tapClaim, tapAdd) })
	scenario(t, "two in a row", func(t *testing.T) { interrupted(0, 1).passes(t, claimBonus+`tap "Add"`, tapClaim, tapClaim, tapAdd) })
	scenario(t, "between repeats", func(t *testing.T) { interrupted(1).passes(t, claimBonus+`tap "Add" times 2`, tapAdd, tapClaim, tapAdd) })
	scenario(t, "before a point or a key", func(t *testing.T) {
		interrupted(0, 2).passes(t, claimBonus+"tap at:5,5\npress a", tapClaim, "tap (5,5)", tapClaim, "press a")
	})
	scenario(t, "between the focus and the keys", func(t *testing.T) {
		interrupted(1).passes(t, claimBonus+`type "x" into "Add"`, tapAdd, tapClaim, tapAdd, "clear", "type x")
	})
	scenario(t, "hiding what should be gone", func(t *testing.T) {
		interrupted(0).fails(t, claimBonus+`expect not "Add"`, "still on the screen", tapClaim)
	})
	scenario(t, "before a test", func(t *testing.T) {
		interrupted(0).passes(t, claimBonus+"if \"Add\"\npress a\nend", tapClaim, "press a")
	})
	scenario(t, "not for the step that seeks it", func(t *testing.T) { interrupted(0).passes(t, claimBonus+`expect "Bonus"`) })
	scenario(t, "not past its block", func(t *testing.T) { interrupted(0).fails(t, "try\n"+claimBonus+"end\ntap \"Add\"", "nothing matches") })
	scenario(t, "its own miss is no skip", func(t *testing.T) {
		showing(label("Bonus", 100, 150)).fails(t, claimBonus+`tap? "Add"`, `a.flow:2: tap "Claim": nothing matches`)
	})
	scenario(t, "never again without an effect", func(t *testing.T) {
		showing(label("Bonus", 100, 150), label("Claim", 100, 250)).fails(t, claimBonus+`tap? "Add"`, "must make it go away", tapClaim)
	})
}
