package main

import (
	"strings"
	"testing"
)

func TestGrowthIsToldFromWarmingUp(t *testing.T) {
	var warming, leaking []sample
	for i := range 30 {
		warming = append(warming, sample{residentMB: 100 + 20*min(i, 8) + 15*(i%2), threads: 12, descriptors: 9})
		leaking = append(leaking, sample{residentMB: 100 + 3*i, threads: 12, descriptors: 9 + i/2})
	}
	if err := growth(warming); err != nil {
		t.Error(err)
	}
	if err := growth(leaking); err == nil || !strings.Contains(err.Error(), "resident") || !strings.Contains(err.Error(), "descriptors") {
		t.Errorf("got %v", err)
	}
	if growth(warming[:5]) == nil {
		t.Error("five rounds passed for a session")
	}
}
