package agent

import (
	"context"
	"errors"
	"image"
	"maps"
	"slices"

	"mobagent/agent/internal/recorder"
	"mobagent/agent/recording"
	"mobagent/flow"
	"mobagent/perception/fuse"
	"mobagent/perception/sprite"
	"mobagent/screen"
)

// Live drives an agent a step at a time, for someone who looks at the screen in between. Variables last from one
// step to the next, and nothing that it returns holds a secret. It is not safe for concurrent use.
//
// It serves mobagent's own MCP server and inspector, and may change in any release, as may View and Vet.
type Live struct {
	agent *Agent
	// folder is where relative paths start.
	folder *flow.Flow
	values map[string]string
}

// Live returns the agent's live side, whose relative paths start at dir.
func (a *Agent) Live(dir string) *Live {
	return &Live{agent: a, folder: &flow.Flow{Dir: dir, Unsaved: map[string]bool{}}, values: a.startingValues()}
}

// A View is one look at the screen.
type View struct {
	// Frame is nil while there is no telling where a secret shows.
	Frame *screen.Frame
	Map   *screen.Map
	seen  *view
}

// Look returns the settled screen. With reuse, the look that has just ended a step will do.
func (l *Live) Look(ctx context.Context, reuse bool) (View, error) {
	a := l.agent
	if !reuse {
		a.view = nil
	}
	seen, err := a.current(ctx, need{tree: true})
	if err != nil {
		return View{}, err
	}
	return l.viewOf(ctx, seen), nil
}

func (l *Live) viewOf(ctx context.Context, seen *view) View {
	a := l.agent
	return View{Frame: a.withoutSecrets(ctx, seen.frame), Map: a.secrets.RedactMap(a.withApp(ctx, seen.elements)), seen: seen}
}

// FromPixels maps a view as if there were no tree.
func (l *Live) FromPixels(ctx context.Context, v View) (*screen.Map, error) {
	seen, err := l.agent.sight.look(ctx, v.seen.frame, nil, need{})
	if err != nil {
		return nil, err
	}
	l.agent.secrets.Spot(seen.frame, seen.elements)
	return l.agent.secrets.RedactMap(seen.elements), nil
}

// FromTree maps a view by its tree alone. Without one the map is empty.
func (l *Live) FromTree(v View) *screen.Map {
	m := *v.Map
	m.Elements, m.Keyboard = fuse.Elements(v.seen.frame, fuse.Seen{}, v.seen.tree)
	return l.agent.secrets.RedactMap(&m)
}

// Lasting returns the simplest target by which a step with this verb means an element of a view, or whatever is at a
// point that is given as an element of one pixel. It also returns that element. A sprite that it cuts goes into sprites.
func (l *Live) Lasting(ctx context.Context, v View, verb flow.Verb, e screen.Element, sprites recording.Sprites) (screen.Target, screen.Element) {
	w := l.recorder()
	w.Sprites = sprites
	move := recorder.Move{Step: flow.Step{Verb: verb}, Frame: v.seen.frame, Map: v.seen.elements}
	if verb == flow.Read {
		if read, found := w.Reading(e.Text, &e, move.Map, recorder.AnswerVariable); found {
			return *read.Target, e
		}
	}
	at := screen.Center(e.Bounds)
	target := w.Lasting(ctx, move, &screen.Target{By: screen.ByPoint, At: move.Map.Percent(at.X, at.Y)}, &e)
	return *target, l.agent.secrets.RedactMap(&screen.Map{Elements: []screen.Element{e}}).Elements[0]
}

// Opening returns the steps, if any, that a flow needs before its first to come to the app of a view.
func (l *Live) Opening(v View, first flow.Step) []flow.Step {
	return l.recorder().Opening(v.Map, []flow.Step{first})
}

func (l *Live) recorder() *recorder.Recorder {
	return recorder.New(l.agent.recorderOptions("", nil, l.values))
}

// AddSprite lets an `image:` target name a picture that is in no file yet.
func (l *Live) AddSprite(name string, picture image.Image) error {
	cut, err := sprite.New(picture)
	if err != nil {
		return err
	}
	if l.agent.sight.sprites == nil {
		l.agent.sight.sprites = map[string]*sprite.Sprite{}
	}
	l.agent.sight.sprites[l.folder.Path(name)] = cut
	l.folder.Unsaved[l.folder.Path(name)] = true
	return nil
}

// Find returns each place that a target names on the screen now, and the view in which it does.
// Without any, the error is a *screen.NotFoundError.
func (l *Live) Find(ctx context.Context, target screen.Target) ([]screen.Match, View, error) {
	a := l.agent
	a.sight.flow = l.folder
	step, err := flow.Step{Verb: flow.Tap, Target: &target}.Fill(l.values)
	if err == nil {
		err = a.checkStep(step)
	}
	if err != nil {
		return nil, View{}, err
	}
	a.view = nil
	match, err := a.Find(ctx, *step.Target, 0)
	if a.view == nil {
		return nil, View{}, err
	}
	v := l.viewOf(ctx, a.view)
	matches := []screen.Match{match}
	if several, is := errors.AsType[*screen.AmbiguousError](err); is {
		matches = slices.Clone(several.Matches)
	} else if err != nil {
		return nil, v, err
	}
	for i := range matches {
		matches[i].Element = a.secrets.RedactMap(&screen.Map{Elements: []screen.Element{matches[i].Element}}).Elements[0]
		matches[i].Text = a.secrets.Redact(matches[i].Text)
	}
	return matches, v, nil
}

// Check is Agent.Check with the variables so far.
func (l *Live) Check(steps *flow.Flow) error {
	l.agent.sight.flow, steps.Unsaved = steps, l.folder.Unsaved
	return steps.Check(l.values, l.agent.checkStep)
}

// Run is Agent.Run with the variables so far. Vet may be nil.
func (l *Live) Run(ctx context.Context, steps *flow.Flow, vet Vet) (*Result, error) {
	a := l.agent
	if err := l.Check(steps); err != nil {
		return nil, err
	}
	latest := a.view
	a.vet = vet
	defer func() { a.vet = nil }()
	return a.conduct(steps.Name, func(r *run) error {
		a.view = latest
		maps.Copy(r.values, l.values)
		l.values = r.values
		return r.steps(ctx, steps.Steps)
	})
}

// Share has another agent on the same device know where secrets were typed, until the function that it returns hands that back.
func (l *Live) Share(other *Agent) (back func()) {
	other.secrets = l.agent.secrets
	return func() { l.agent.secrets = other.secrets }
}

// Redact masks the secrets in a text, also as OCR has misread them.
func (l *Live) Redact(text string) string { return l.agent.secrets.Redact(text) }
