package agent

import (
	"errors"
	"image"
	"strings"
	"testing"
	"time"

	"mobagent/executor"
	"mobagent/internal/scriptedmodel"
	"mobagent/planner"
	"mobagent/screen"
)

func TestAFailureNamesTheStateOfTheScreen(t *testing.T) {
	for _, state := range []error{executor.ErrAsleep, executor.ErrLocked, executor.ErrSecure} {
		for _, source := range []string{`tap "Play"`, `expect "Play"`, `expect not "Error"`, `type "a" into "Name"`, `scroll down until "End"`} {
			scenario(t, state.Error()+" "+source, func(t *testing.T) {
				model := scriptedmodel.Say(givesUp)
				_, err := goalAgent(t, showing().asPhone(state), Options{Heal: true}, planner.Options{Model: model}).Run(t.Context(), parsed(t, source))
				if !errors.Is(err, state) || !strings.HasPrefix(err.Error(), "a.flow:1: "+source+": "+state.Error()) || len(model.Asked) > 0 {
					t.Errorf("%v after %d calls of the model", err, len(model.Asked))
				}
			})
		}
		scenario(t, state.Error()+" in a goal", func(t *testing.T) {
			model := scriptedmodel.Say(givesUp)
			_, err := goalAgent(t, showing().asPhone(state), Options{}, planner.Options{Model: model}).Pursue(t.Context(), "play")
			if !errors.Is(err, state) || len(model.Asked) > 0 {
				t.Errorf("%v after %d calls of the model", err, len(model.Asked))
			}
		})
	}
}

func TestASecureWindowProvesNothingAbsentWithoutItsTree(t *testing.T) {
	for _, source := range []string{`tap? "Ad"`, "if not \"Error\"\nback\nend", `read count of "Row" as n`, `expect not "Error"`} {
		for _, visionOnly := range []bool{true, false} {
			scenario(t, source, func(t *testing.T) {
				_, err := showing().asPhone(executor.ErrSecure).run(t.Context(), t, Options{VisionOnly: visionOnly}, source)
				if errors.Is(err, executor.ErrSecure) != visionOnly {
					t.Errorf("by pixels alone %t: %v", visionOnly, err)
				}
			})
		}
	}
}

func TestStepsWithoutAPlaceWorkWhereThereAreNoFrames(t *testing.T) {
	scenario(t, "waking, and into a secure window and out", func(t *testing.T) {
		f := showing(label("Pay", 100, 100)).asPhone(nil)
		f.blind = func() error {
			return []error{executor.ErrAsleep, nil, executor.ErrSecure, executor.ErrSecure, nil}[len(f.actions)]
		}
		f.passes(t, "wait 1s\npress power\ntap \"Pay\"\ntype \"12\"\nback\nexpect \"Pay\"", "press power", "tap (100,100)", "type 12", "press back")
	})
}

func TestAnActionOfUnknownFateIsNeverRepeated(t *testing.T) {
	pay := replyOf("done", "Dark mode", "tap <Display>")
	for name, source := range map[string]string{
		"times":    `tap "Display" times 3`,
		"try":      "repeat 3\ntry\ntap \"Display\"\nend\nend",
		"whenever": "whenever \"Offers\"\ntap \"Display\"\nend\nexpect \"Bye\"",
		"do":       "repeat 3\ntry\ndo \"open it\"\nend\nend",
		"healing":  "repeat 3\ntap \"Screen\"\nend",
		"scroll":   `scroll down until "End"`,
	} {
		scenario(t, name, func(t *testing.T) {
			f := phoneApp.at("home")
			f.refuse, f.react = func(string) error { return executor.ErrUncertain }, nil
			_, err := goalAgent(t, f, Options{Heal: true}, planner.Options{Model: scriptedmodel.Say(pay)}).Run(t.Context(), parsed(t, source))
			if !errors.Is(err, executor.ErrUncertain) || len(f.actions) != 1 {
				t.Errorf("%v after %q", err, f.actions)
			}
		})
	}
}

func TestAScreenThatTurnsIsAimedAtAgain(t *testing.T) {
	for source, actions := range map[string][]string{
		`tap "Play"`:            {"tap (300,50)"},
		`tap at:50%,50%`:        {"tap (200,100)"},
		`swipe left`:            {"swipe (320,100) (80,100)"},
		`drag "Play" to at:9,9`: {"drag (300,50) (9,9)"},
		`type "" into "Play"`:   {"tap (300,50)", "clear"},
	} {
		turning := func(turned func() bool) *fake {
			f := &fake{}
			f.show = func() []screen.Element {
				if f.size.X > 0 {
					return all(label("Play", 300, 50))
				}
				return all(label("Play", 100, 150))
			}
			f.blind = func() error {
				if turned() {
					f.size = image.Pt(400, 200)
				}
				return nil
			}
			return f
		}
		scenario(t, source+" as the device says", func(t *testing.T) {
			refused := false
			f := turning(func() bool { return refused })
			f.refuse = func(string) error {
				if refused = true; f.size.X == 0 {
					return executor.ErrStaleFrame
				}
				return nil
			}
			f.passes(t, source, actions...)
		})
		scenario(t, source+" during a long look", func(t *testing.T) {
			began := time.Now()
			f := turning(func() bool { return time.Since(began) > time.Second })
			f.lookTime = 5 * time.Second
			f.passes(t, source, actions...)
		})
	}
	scenario(t, "in mid-count", func(t *testing.T) {
		refused, f := false, showing(label("Dig", 100, 100))
		f.refuse = func(string) error {
			if len(f.actions) == 2 && !refused {
				refused = true
				return executor.ErrStaleFrame
			}
			return nil
		}
		f.passes(t, `tap "Dig" times 3`, "tap (100,100)", "tap (100,100)", "tap (100,100)")
	})
}
