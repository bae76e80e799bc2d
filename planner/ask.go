package planner

import (
	"context"
	"errors"
	"strings"
	"time"

	"mobagent/planner/llm"
)

// attempts is how often a model is asked for one valid reply. One that fails three times will not mend.
const attempts = 3

// A question is how to ask in one role, and how to read the answer.
type question struct {
	role  Role
	model llm.Model
	// write is told whether the model takes pictures.
	write func(sees bool) llm.Request
	// read returns the reply's reason, or why the reply is invalid.
	read func(reply string) (reason string, err error)
}

var errCut = errors.New("it was cut off at the limit on its length (--max-output); be brief")

// accept reads a reply. In one that was cut off, an object that follows other words may be only a draft.
func (q question) accept(reply llm.Reply) (reason string, err error) {
	if reply.Cut && !strings.HasPrefix(strings.TrimSpace(reply.Text), "{") {
		return "", errCut
	}
	if reason, err = q.read(reply.Text); err != nil && reply.Cut {
		return "", errCut
	}
	return reason, err
}

// ask puts a question until the reply is valid.
func (s *Session) ask(ctx context.Context, q question) error {
	sees, err := q.model.Sees(ctx)
	if err != nil {
		return err
	}
	var invalid error
	for tried := 0; tried < attempts; {
		if err := s.affordable(); err != nil {
			return err
		}
		request := q.write(sees)
		if invalid != nil {
			request.Prompt += "\n\nYour last reply was refused: " + invalid.Error() + "\nReply again, with one JSON object."
		}
		invalid, err = s.call(ctx, q, request)
		switch {
		case errors.Is(err, llm.ErrNoVision) && sees:
			sees = false
		case err != nil || invalid == nil:
			return err
		default:
			tried++
		}
	}
	return Stopf(InvalidReply, "%s gave no valid reply in %d tries: %v", q.model.Name(), attempts, invalid)
}

func (s *Session) call(ctx context.Context, q question, request llm.Request) (invalid, err error) {
	request.System, request.Prompt = s.Redact(request.System), s.Redact(request.Prompt)
	record := Call{Role: q.role, Model: q.model.Name(), System: request.System, Prompt: request.Prompt, Images: len(request.Pictures)}
	began := time.Now()
	reply, err := q.model.Ask(ctx, request)
	record.MS, record.Reply, record.Usage = time.Since(began).Milliseconds(), s.Redact(reply.Text), reply.Usage
	s.task.Used.Add(reply.Usage)
	if err == nil {
		record.Reason, invalid = q.accept(reply)
	}
	if record.Reason = s.Redact(record.Reason); err != nil || invalid != nil {
		record.Error = s.Redact(errors.Join(err, invalid).Error())
	}
	if s.task.Observe != nil {
		s.task.Observe(record)
	}
	return invalid, err
}

func (s *Session) affordable() error {
	used, o := s.task.Used, s.options
	switch {
	case o.MaxTokens > 0 && used.Tokens() >= o.MaxTokens:
		return Stopf(TokenLimit, "the limit of %d tokens is reached, with %d used (--max-tokens)", o.MaxTokens, used.Tokens())
	case o.MaxCost > 0 && used.Cost >= o.MaxCost:
		return Stopf(CostLimit, "the cost limit of %g is reached, with %.4f spent (--max-cost)", o.MaxCost, used.Cost)
	}
	return nil
}
