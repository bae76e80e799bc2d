package planner

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"mobagent/flow"
	"mobagent/screen"
)

const (
	// usualWait is for a model that names no time.
	usualWait = time.Second
	// longestWait outlasts an advert.
	longestWait = time.Minute
)

// An action is a step as a model writes it.
type action struct {
	Action, Target, Name string
	Text                 *string
	ID, To               int
	Point                []*float64
	ToPoint              []*float64 `json:"to_point"`
}

// UnmarshalJSON refuses a field that we would not act on, since the step would then not be what the model meant.
func (a *action) UnmarshalJSON(data []byte) error {
	type plain action
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode((*plain)(a))
}

// A Move is one step of a chain, or a note.
type Move struct {
	// Step has targets that can be found again, and its variables unfilled. A note has none.
	Step flow.Step
	Note string
	// Element and To are what the model chose by id or pointed at; zero for a target that it named in words.
	Element, To screen.Element
	// Placed says that a target holds only while the layout does.
	Placed bool
}

func (s *Session) move(a action, scene Scene, shown *snapshot) (move Move, err error) {
	offered := s.tools()
	i := slices.IndexFunc(offered, func(t tool) bool { return t.name == strings.ReplaceAll(strings.ToLower(a.Action), "_", "-") })
	if i < 0 {
		return move, fmt.Errorf("%q is none of the listed actions", a.Action)
	}
	t := offered[i]
	move.Step = t.step
	move.Step.Verb = cmp.Or(t.step.Verb, flow.Verb(t.name))
	text := *cmp.Or(a.Text, new(""))
	takesText, needsText := t.field("text")
	if !takesText && a.ID == 0 && a.Point == nil {
		a.Target = cmp.Or(a.Target, text)
	}
	if _, needsName := t.field("name"); needsName && a.Name == "" {
		return move, fmt.Errorf(`%s needs a "name"`, t.name)
	} else if needsText && (a.Text == nil || text == "" && t.name != "type") {
		return move, fmt.Errorf(`%s needs a "text"`, t.name)
	} else if t.name == remember {
		return Move{Note: text}, nil
	}
	if err := s.aim(&move, t, a, scene, shown); err != nil {
		return move, err
	}
	if err := s.fill(&move.Step, t, text, a.Name); err != nil {
		return move, err
	}
	// The language's own parser is the judge of keys, names and times.
	if move.Step, err = flow.ParseStep(move.Step.String()); err != nil {
		return move, err
	}
	return move, s.keepsSecrets(move.Step)
}

// fill puts a model's text and name where the step has them. Each is checked or quoted, and so never becomes syntax.
func (s *Session) fill(step *flow.Step, t tool, text, name string) (err error) {
	word := strings.ToLower(strings.TrimSpace(text))
	oneOf := func(words ...string) {
		if !slices.Contains(words, word) {
			err = fmt.Errorf(`the "text" of %s is one of %s`, t.name, strings.Join(words, ", "))
		}
	}
	if taken, _ := t.field("name"); taken && t.needs != withTable && t.needs != withPicture {
		if step.Variable = strings.Trim(name, "${}"); flow.CheckName(step.Variable) != nil {
			return flow.CheckName(step.Variable)
		}
	} else if taken {
		if step.File = flow.Literal(name); !s.named(name) {
			return fmt.Errorf("the user named no file %q", name)
		}
	}
	switch t.name {
	case "scroll", "swipe":
		oneOf("up", "down", "left", "right")
		step.Direction = flow.Direction(word)
	case "clear":
		oneOf("cookies", "cache", "storage")
		step.Subject = flow.Subject(word)
	case "on-dialog":
		oneOf("accept", "dismiss")
		step.Not = word == "dismiss"
	case "press":
		if step.Key = screen.Key(word); len(strings.Fields(word)) != 1 || strings.Contains(word, "$") {
			err = errors.New("press takes one key")
		}
	case "wait":
		if step.Duration, err = time.ParseDuration(cmp.Or(word, usualWait.String())); step.Duration > longestWait {
			err = fmt.Errorf("a wait is %v at most", longestWait)
		}
	case "open", "new-tab":
		step.Text, err = s.address(text)
	case "set":
		step.Value = &flow.Expr{Text: text}
	case "append":
		step.Cells = []flow.Cell{{Value: &flow.Expr{Text: text}}}
	case "add-row":
		var cells []string
		cells, err = csv.NewReader(strings.NewReader(text)).Read()
		for _, cell := range cells {
			step.Cells = append(step.Cells, flow.Cell{Value: &flow.Expr{Text: strings.TrimSpace(cell)}})
		}
	case "screenshot":
		step.Full = word == "full" && s.task.Device.Browser
	default:
		if taken, _ := t.field("text"); taken {
			step.Text = text
		}
	}
	return err
}

// keepsSecrets lets a secret be typed, and nothing else: not stored, searched for or put in an address.
func (s *Session) keepsSecrets(step flow.Step) error {
	if step.Verb == flow.Type {
		step.Text = ""
	}
	for _, name := range s.task.Secrets {
		if strings.EqualFold(step.Variable, name) || strings.Contains(strings.ToLower(step.String()), strings.ToLower("${"+name+"}")) {
			return fmt.Errorf("${%s} is a secret, which can only be typed", name)
		}
	}
	return nil
}
