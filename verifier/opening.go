package verifier

import "slices"

// recurring returns the energy of a step that has its like nearby: in another step before the action, or in two since,
// as one may be the action's effect. The rest was drawn once, as a page's text is when it opens.
func (r *reaction) recurring(s step, since []step) field {
	kept := s.energy.blank()
	for i, energy := range s.energy.values {
		if energy == 0 {
			continue
		}
		alike := func(other step) bool {
			for near := range kept.around(i, ambientReach) {
				if other.energy.values[near]*leeway >= energy {
					return !other.end.Equal(s.end)
				}
			}
			return false
		}
		if first := slices.IndexFunc(since, alike); slices.ContainsFunc(r.ambient, alike) || first >= 0 && slices.ContainsFunc(since[first+1:], alike) {
			kept.values[i] = energy
		}
	}
	return kept
}

// mayRecur reports whether a patch lies where something changed once just before the action. Only waiting tells
// a readout, which will change again, from a text that the action has changed.
func (r *reaction) mayRecur(p patch) bool {
	return !p.bounds.Overlaps(r.target) && slices.ContainsFunc(r.ambient, func(s step) bool {
		tiles := tilesOf(p.bounds)
		return s.presumed && s.energy.shareOf(tiles)-r.recurring(s, nil).shareOf(tiles) > 0.5
	})
}
