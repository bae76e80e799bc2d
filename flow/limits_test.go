package flow

import (
	"errors"
	"strings"
	"testing"
)

func TestAFlowOfTooManyStepsIsRefused(t *testing.T) {
	if _, err := Parse("a.json", []byte(`{"steps":[`+strings.Repeat("{},", 3*MaxSteps)+`{}]}`)); !errors.Is(err, errTooLong) {
		t.Errorf("in JSON: %v", err)
	}
	if _, err := Parse("a.flow", []byte(strings.Repeat("back\n", MaxSteps+1))); !errors.Is(err, errTooLong) || !strings.HasPrefix(err.Error(), "a.flow:250001:") {
		t.Errorf("in steps: %v", err)
	}
}
