package farm

import (
	"errors"
	"testing"
	"time"
)

func TestATermEndsWithoutItsTimer(t *testing.T) {
	term := newTerm(t.Context(), time.Now().Add(time.Hour))
	if !term.extend(time.Now().Add(2*time.Hour)) || term.Check() != nil {
		t.Fatal("it ended early")
	}
	term.until = time.Now() // as a frozen process finds it
	if !errors.Is(term.Check(), ErrCutOff) || term.Context().Err() == nil || term.extend(time.Now().Add(time.Hour)) {
		t.Error("it went on")
	}
}
