package fleet

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/internal/runfolder"
	"mobagent/internal/suite"
)

// Options say how jobs are run on several phones. Each function may be nil, and is called from several goroutines at once.
type Options struct {
	// Shard runs each job once, on the next phone that is free, and not on every phone.
	Shard bool
	// Named gives each phone DeviceVariable, unless Suite sets that.
	Named bool
	// Suite is for every phone. Its Folder is the overview's, and its agent's Looker is not used.
	Suite suite.Options
	// Adapt changes one phone's copy of Suite.
	Adapt func(serial string, options suite.Options) suite.Options
	// Ended gets each case once it is final, those that were not run too.
	Ended func(suite.Case)
	// Notify gets news of a phone, such as that it is left out.
	Notify func(serial, news string)
}

// An Outcome is what came of a run on several phones.
type Outcome struct {
	Members []*Member
	// Cases are by phone and then by job, or by job alone if they were sharded.
	Cases []suite.Case
	// Report is the path of the overview page.
	Report string
}

// errNoPhoneLeft is the fate of a sharded job that every phone dropped out before.
var errNoPhoneLeft = fmt.Errorf("%w: no phone was left for the remaining flows", executor.ErrUnavailable)

// Run drives all the phones at once, none waiting for another. The outcome is nil if nothing could be tried.
// The error joins those of the cases, so a phone that drops out is an error only if a job failed or went unrun for it.
func Run(ctx context.Context, scheduler *Scheduler, phones []Phone, options Options, jobs ...suite.Job) (*Outcome, error) {
	overview, err := runfolder.CreateOverview(options.Suite.Folder, serialsOf(phones), options.Shard)
	if err != nil {
		return nil, suite.Refused(err)
	}
	r, outcome := &run{Options: options, overview: overview}, &Outcome{Report: overview.Report()}
	var boards []*board
	var working sync.WaitGroup
	names := runfolder.FileNames(serialsOf(phones))
	for i, phone := range phones {
		if i == 0 || !options.Shard {
			boards = append(boards, newBoard(ctx, jobs))
			defer boards[len(boards)-1].drain()
		}
		w := &worker{run: r, Member: &Member{Serial: phone.Serial}, index: i, board: boards[len(boards)-1], seat: scheduler.Seat()}
		w.options = w.ownOptions(names[i])
		outcome.Members = append(outcome.Members, w.Member)
		working.Go(func() { w.work(ctx, phone, jobs) })
	}
	working.Wait()
	if options.Shard {
		r.giveUp(ctx, boards[0], "", whyNoneIsLeft(outcome.Members))
	}
	for _, b := range boards {
		for _, t := range b.tasks {
			outcome.Cases = append(outcome.Cases, t.Case)
		}
	}
	err = outcome.failure()
	return outcome, errors.Join(err, overview.Close(suite.StatusOf(ctx, err)))
}

func serialsOf(phones []Phone) (serials []string) {
	for _, phone := range phones {
		serials = append(serials, phone.Serial)
	}
	return serials
}

// whyNoneIsLeft blames the input where that made a phone refuse the jobs, since it made all of them do so.
func whyNoneIsLeft(members []*Member) error {
	if i := slices.IndexFunc(members, func(m *Member) bool { return errors.Is(m.Err, suite.ErrRefused) }); i >= 0 {
		return members[i].Err
	}
	return errNoPhoneLeft
}

type run struct {
	Options
	overview *runfolder.Overview
}

// giveUp ends the tasks that are left on a board. After Ctrl-C they are merely skipped.
func (r *run) giveUp(ctx context.Context, b *board, serial string, why error) {
	for _, t := range b.leftovers() {
		if t.Result() == nil {
			t.Case = suite.Case{Name: r.redact(t.job.Name), Device: serial}
			if ctx.Err() == nil {
				t.Err, t.Broken, t.Excuse = why, true, "not run: "+r.redact(why.Error())
			}
		}
		r.end(t)
	}
}

func (r *run) end(t *task) {
	entry := runfolder.Entry{Flow: t.Name, Device: t.Device, Status: runfolder.NotRun, Error: t.Excuse}
	if result := t.Result(); result != nil {
		entry.Status, entry.Flaky, entry.MS, entry.Error, entry.Report = result.Status, result.Flaky, result.MS, result.Error, t.link
	}
	r.overview.Update(func(s *runfolder.Summary) { s.Flows = append(s.Flows, entry) })
	if r.Ended != nil {
		r.Ended(t.Case)
	}
}

func (r *run) redact(text string) string { return agent.Redact(text, r.Suite.Agent.Secrets) }
