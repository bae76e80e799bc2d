package verifier

import (
	"fmt"
	"testing"
	"time"

	"mobagent/screen"
)

func TestWhatAPageDrawsAsItOpensIsNotItsOwnMotion(t *testing.T) {
	score := func(f *screen.Frame, _ time.Duration) { write(f, box(340, 90, 76, 22), 5) }
	for _, scene := range []string{"still", "spinner", "stars", "balls"} {
		for _, drawn := range []time.Duration{20 * ms, 70 * ms, 110 * ms, 300 * ms} {
			for _, watched := range []time.Duration{0, 200 * ms} {
				t.Run(fmt.Sprint(scene, "/", drawn, "/", watched), func(t *testing.T) {
					s := newStage(screencast, both(backgrounds[scene], after(drawn, score)), digit)
					s.watch(t, drawn+2*screencast+watched)
					if v := s.tap(t).Verdict(nil, nil); !v.Changed {
						t.Error(v.Reason)
					}
				})
			}
		}
	}
}
