package planner

import (
	"testing"

	"mobagent/screen"
)

func TestChallenges(t *testing.T) {
	for text, wanted := range map[string]bool{
		"I'm not a robot": true, "Verify you are human": true, "Select all images with buses": true,
		"Enter the 6-digit code we sent to your phone": true, "Please enter your verification code": true,
		"This site is protected by reCAPTCHA": false, "Enter a promo code": false, "Two-step verification": false, "Your verification code is 1234": false,
	} {
		if got := endingOf(Challenge(rows(thing(screen.Text, text)))); (got == NeedsPerson) != wanted {
			t.Errorf("%q: %q", text, got)
		}
	}
	if Challenge(rows(screen.Element{Kind: screen.Input, Label: "One-time code"})) == nil {
		t.Error("a field for a code is no challenge")
	}
}
