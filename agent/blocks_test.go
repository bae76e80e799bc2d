package agent

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"mobagent/executor"
	"mobagent/planner"
	"mobagent/screen"
)

// counter shows a number that each tap on "Add" raises, and "Full" from a limit on.
func counter(limit int) *fake {
	f := &fake{}
	f.show = func() []screen.Element {
		elements := all(label("Add", 100, 100), label(strconv.Itoa(len(f.actions)), 100, 200))
		if len(f.actions) >= limit {
			elements = append(elements, label("Full", 100, 300))
		}
		return elements
	}
	return f
}

const tapAdd = "tap (100,100)"

func TestBlocks(t *testing.T) {
	for name, c := range map[string]struct {
		source  string
		actions []string
	}{
		"else if":        {"if \"Full\"\npress a\nelse if not \"Add\"\npress b\nelse if 2 > 1\npress c\nelse\npress d\nend", []string{"press c"}},
		"until, at most": {"repeat until \"Full\" max 3\ntap \"Add\"\nend", []string{tapAdd, tapAdd, tapAdd}},
		"until at once":  {"repeat until \"Add\"\ntap \"Add\"\nend", nil},
		"while":          {"set n = 0\nrepeat while ${n} < 2\ntap \"Add\"\nread below \"Add\" as n\nend", []string{tapAdd, tapAdd}},
		"no rounds":      {"set n = 1 - 1\nrepeat ${n}\npress a\nend", nil},
		"break":          {"repeat 2\nrepeat\ntry\nbreak\nelse\npress x\nend\nend\npress a\ncontinue\npress b\nend", []string{"press a", "press a"}},
		"try":            {"try\npress a\ntap \"None\"\npress b\nelse\npress c\nend\npress d", []string{"press a", "press c", "press d"}},
		"lists":          {"set k = \"z\"\nappend \"a\", 1 + 1 to keys\nfor k in ${keys}, \"c\"\npress ${k}\nend\npress ${k}", []string{"press a", "press 2", "press c", "press z"}},
		"count":          {"read count of /.+/ as n\nread count of \"None\" as none\npress ${n}\npress ${none}", []string{"press 2", "press 0"}},
	} {
		scenario(t, name, func(t *testing.T) { counter(3).passes(t, c.source, c.actions...) })
	}
}

func TestALoopThatOnlyWaitsLooksAgain(t *testing.T) {
	scenario(t, "while", func(t *testing.T) {
		changing(300*time.Millisecond, all(label("Loading", 100, 100)), nil).passes(t, "repeat while \"Loading\" max 100\nend")
	})
}

func TestBlocksFail(t *testing.T) {
	scenario(t, "a bound that is reached", func(t *testing.T) {
		counter(3).fails(t, "repeat until \"Full\" max 2\ntap \"Add\"\nend", "a.flow:1: repeat until \"Full\" max 2: the loop reached its max of 2", tapAdd, tapAdd)
	})
	scenario(t, "a loop without end", func(t *testing.T) { counter(1).fails(t, "repeat\nend", "max of 10000 rounds") })
	scenario(t, "in else", func(t *testing.T) { counter(1).fails(t, "try\nfail \"one\"\nelse\nfail \"two\"\nend", "a.flow:4: ") })
	scenario(t, "a comparison", func(t *testing.T) {
		counter(1).fails(t, "set n = \"1.2K\"\nexpect ${n} > 1,250", `"1.2K" > "1250" is false`)
	})
	scenario(t, "a test without an answer", func(t *testing.T) {
		counter(1).fails(t, "set n = \"1.250\"\nif not ${n} > 2\npress a\nelse\npress b\nend", "ambiguous")
	})
	scenario(t, "a value that doubles", func(t *testing.T) {
		counter(1).fails(t, "set s = \"ab\"\nrepeat 99\nset s = \"${s}${s}\"\nend", "grows beyond 8 MB")
	})
	scenario(t, "before the first step", func(t *testing.T) {
		counter(1).fails(t, "read app as a\nif \"Add\"\nelse\nhover ${a}\nreload\nend", "needs a mouse, which this device lacks; try `long-press`\na.flow:5: this step needs a browser")
	})
	scenario(t, "Ctrl-C inside try", func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := counter(1).run(ctx, t, Options{}, "repeat 3\ntry\nwait 5s\nend\nend"); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("got %v", err)
		}
	})
}

func TestTryCatchesOnlyWhatEndsAChore(t *testing.T) {
	for cause, want := range map[error]bool{
		fmt.Errorf("tapping: %w", executor.ErrUnavailable): false,
		planner.Stopf(planner.NeedsPerson, "a captcha"):    false,
		planner.Stopf(planner.CostLimit, "too dear"):       false,
		planner.Stopf(planner.GaveUp, "no such offer"):     true,
	} {
		if catchable(t.Context(), &StepError{cause: cause}) != want {
			t.Errorf("%v: caught is not %t", cause, want)
		}
	}
}

func TestTablesAndIncludes(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Mkdir("lib", 0o700),
		os.WriteFile("lib/in.csv", []byte("Guests\r\nFull Name;Age\r\n\r\n=1+1;3\r\n${PIN};4\r\n"), 0o600),
		os.WriteFile("lib/b.flow", []byte("for r in in.csv\ntype ${r.full_name}\nappend who=${r.FULL NAME}, next=${r.age}+1, pin=${PIN} to out.csv\nend"), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	scenario(t, "values stay text", func(t *testing.T) {
		f := showing()
		result, err := f.run(t.Context(), t, Options{Secrets: map[string]string{"PIN": "sesame77"}}, "include lib/b.flow")
		written, _ := os.ReadFile("lib/out.csv")
		if err != nil || !slices.Equal(f.actions, []string{"type =1+1", "type ${PIN}"}) || string(written) != "who,next,pin\n'=1+1,4,•••\n${PIN},5,•••\n" {
			t.Fatalf("got %v, %q and %q", err, f.actions, written)
		}
		if len(result.Variables) > 0 || !strings.HasSuffix(result.Steps[1].File, "b.flow") {
			t.Fatalf("got %+v", result)
		}
	})
}

func TestExpectScreen(t *testing.T) {
	t.Chdir(t.TempDir())
	const source = "screenshot shots/a.png\nexpect screen shots/a.png\ntap \"Add\"\nexpect not screen shots/a.png\nexpect screen shots/a.png"
	scenario(t, "differs", func(t *testing.T) { counter(9).fails(t, source, "a.flow:5: ", tapAdd) })
	scenario(t, "within tolerance", func(t *testing.T) { counter(9).passes(t, source+" tolerance 2%", tapAdd) })
}

func TestSelectTapsOnlyAnOptionThatCameUp(t *testing.T) {
	scenario(t, "beside a like label", func(t *testing.T) {
		f := &fake{}
		f.show = func() []screen.Element {
			return all(label("Red", 100, 50), label("Colour", 100, 100), label("Red", 100, 200))[:2+min(1, len(f.actions))]
		}
		f.passes(t, `select "Red" in "Colour"`, "tap (100,100)", "tap (100,200)")
	})
	scenario(t, "when none does", func(t *testing.T) {
		showing(label("Red", 100, 50), label("Colour", 100, 100)).fails(t, `select "Red" in "Colour"`, "0 options", "tap (100,100)")
	})
}
