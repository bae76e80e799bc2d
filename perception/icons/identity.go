package icons

import (
	"slices"
	"strings"

	"mobagent/models/weights"
	"mobagent/screen"
)

// sureName is the chance from which an icon gets a name. A wrong name causes a wrong tap; no name does not.
const sureName = 0.7

// leastHunch is the chance from which a name is worth a closer look.
const leastHunch = 0.08

// An Identity is what a box holds.
type Identity struct {
	Kind    screen.Kind // icon, checkbox, radio or switch
	Name    string      // of an icon; empty when unsure
	Checked bool
	// Real is the chance that the box holds an icon or a toggle at all, and not letters or scenery.
	Real float64

	// hunch is the likeliest name, where it has some chance but too little.
	hunch string
}

// classes holds the identity that each of the network's outputs stands for.
var classes = func() (all []Identity) {
	for class := range strings.FieldsSeq(weights.NamerClasses) {
		kind, state, _ := strings.Cut(class, "_")
		switch {
		case class == "nothing":
			all = append(all, Identity{Kind: screen.Icon})
		case class == "unnamed":
			all = append(all, Identity{Kind: screen.Icon, Real: 1})
		case screen.Kind(kind).Toggles():
			all = append(all, Identity{Kind: screen.Kind(kind), Checked: state == "on", Real: 1})
		default:
			all = append(all, Identity{Kind: screen.Icon, Name: class, Real: 1})
		}
	}
	return all
}()

func identify(chances []float32) Identity {
	best := slices.Max(chances)
	identity := classes[slices.Index(chances, best)]
	if best < sureName {
		identity.Name = ""
	}
	identity.Real = 0
	likeliest := float32(leastHunch)
	for i, chance := range chances {
		identity.Real += float64(chance) * classes[i].Real
		if identity.Name == "" && classes[i].Name != "" && chance > likeliest {
			identity.hunch, likeliest = classes[i].Name, chance
		}
	}
	return identity
}
