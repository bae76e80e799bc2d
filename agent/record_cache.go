package agent

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mobagent/agent/internal/recorder"
	"mobagent/agent/recording"
	"mobagent/flow"
	"mobagent/planner"
)

// PursueCached is Record with a folder of earlier recordings. A goal that was met before, from the same app with the
// same values, is replayed without a model. Each step checks its screen first, and where one fails the model takes over.
func (a *Agent) PursueCached(ctx context.Context, goal, dir string) (result *Result, recorded *recording.Recording, err error) {
	result, err = a.conductGoal(goal, func(r *run) error {
		r.result.Ending = planner.Fault
		path, err := a.cachePath(ctx, goal, dir)
		if err != nil {
			return err
		}
		known, whole, err := r.replayCached(ctx, path)
		if err != nil {
			return err
		}
		if known.Goal = r.result.Flow; whole {
			recorded, r.result.Ending, r.result.Cached, r.result.Answer = known, planner.Done, true, r.cachedAnswer(known)
			return nil
		}
		recorded, err = r.resume(ctx, goal, path, known)
		return err
	})
	return result, recorded, err
}

func (a *Agent) cachePath(ctx context.Context, goal, dir string) (string, error) {
	_, start, err := a.Look(ctx)
	if err != nil {
		return "", err
	}
	o := a.options
	key, err := json.Marshal([]any{
		strings.Fields(a.secrets.RedactExact(goal)), start.App, a.secrets.RedactExact(start.Activity), o.Variables, slices.Sorted(maps.Keys(o.Secrets)),
		o.VisionOnly, o.Goals.AllowRisky, o.Goals.Hints, o.Goals.Tools,
	})
	return filepath.Join(dir, fmt.Sprintf("%.12x.flow", sha256.Sum256(key))), err
}

// unanswered tags a recording whose goal asked for something that no step can read, so that the model must say it.
const unanswered = "unanswered"

// replayCached returns the steps of a cached flow that passed, and whether they were all that the goal needs.
func (r *run) replayCached(ctx context.Context, path string) (known *recording.Recording, whole bool, err error) {
	cached, sprites, err := recording.Load(path)
	if err == nil {
		err = r.Check(cached)
	}
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			r.notify("the cached steps cannot be used: " + err.Error())
		}
		return &recording.Recording{Sprites: recording.Sprites{}}, false, nil
	}
	known = &recording.Recording{Sprites: sprites}
	for _, step := range cached.Steps {
		step.Pos.File = r.result.Flow
		ended, err := r.runStep(ctx, step, r.values)
		if _ = r.conclude(step, ended, nil); fatal(ctx, err) {
			return nil, false, err
		} else if err != nil {
			r.notify(fmt.Sprintf("the cached steps end at `%s`, so the model takes over", ended.Step))
			return known, false, nil
		}
		known.Steps = append(known.Steps, step)
	}
	return known, !slices.Contains(cached.Tags, unanswered), nil
}

func (r *run) cachedAnswer(known *recording.Recording) string {
	if !slices.ContainsFunc(known.Steps, func(s flow.Step) bool { return s.Variable == recorder.AnswerVariable }) {
		return ""
	}
	return r.secrets.Redact(r.values[recorder.AnswerVariable])
}

// resume has the model go on from the steps that still hold, and caches the two together.
func (r *run) resume(ctx context.Context, goal, path string, known *recording.Recording) (*recording.Recording, error) {
	defer func(options Options) { r.options = options }(r.options)
	goals, confirm, consented := *r.options.Goals, r.options.Confirm, false
	if r.options.Goals = &goals; len(known.Steps) > 0 {
		goals.Hints = append(slices.Clone(goals.Hints), doneAlready(r.result.Steps))
	}
	if confirm != nil {
		r.options.Confirm = func(ctx context.Context, what string) bool { consented = true; return confirm(ctx, what) }
	}
	ended, err := r.reach(ctx, goal)
	if err != nil {
		return nil, err
	}
	writing := r.recorderOptions(goal, r.options.Variables, r.values)
	writing.Strict, writing.Launches = true, false // the app is in the cache's key
	recorded := recorder.New(writing).Record(ctx, ended)
	maps.Copy(recorded.Sprites, known.Sprites)
	if ended.Answer != "" && !slices.ContainsFunc(recorded.Steps, func(s flow.Step) bool { return s.Variable == recorder.AnswerVariable }) {
		recorded.Tags = []string{unanswered}
	}
	recorded.Steps = slices.Concat(known.Steps, recorded.Steps)
	// Consent was for this once, a goal that was met already teaches nothing, and steps without an outcome prove nothing.
	if consented || len(ended.Moves) == 0 || slices.Contains(recorded.Doubts, recorder.NoOutcome) {
		return recorded, nil
	}
	if err = os.MkdirAll(filepath.Dir(path), 0o700); err == nil {
		err = recorded.Save(path, true)
	}
	if err != nil {
		r.notify("the steps are not cached: " + err.Error())
	}
	return recorded, nil
}
