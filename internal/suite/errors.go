package suite

import (
	"errors"
	"fmt"
	"strings"

	"mobagent/executor"
	"mobagent/models"
	"mobagent/planner/llm"
)

// ErrRefused matches the error of a job that was not tried, because of what it or its options say.
var ErrRefused = errors.New("refused")

type refusal struct{ error }

func (r refusal) Unwrap() []error { return []error{r.error, ErrRefused} }

// Refused makes err match ErrRefused. Nil stays nil.
func Refused(err error) error {
	if err == nil {
		return nil
	}
	return refusal{err}
}

// Unavailable reports whether err is the lack of a device, a model or a library, and so says nothing about the app.
func Unavailable(err error) bool {
	return errors.Is(err, executor.ErrUnavailable) || errors.Is(err, models.ErrUnavailable) || errors.Is(err, llm.ErrUnavailable)
}

func withScreen(failure error, picture string) error {
	separator := "\n  "
	if strings.HasSuffix(failure.Error(), "`.") { // a short remedy, which leaves room on its line
		separator = " "
	}
	return fmt.Errorf("%w%sScreen: %s", failure, separator, picture)
}
