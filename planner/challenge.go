package planner

import (
	"regexp"
	"sync"

	"mobagent/screen"
)

// challenges are worded as demands, so that "protected by reCAPTCHA" or a setting's name is none.
var challenges = sync.OnceValue(func() map[string]*regexp.Regexp {
	return map[string]*regexp.Regexp{
		"a captcha": regexp.MustCompile(`(?i)^\W*(re|h)?captcha\W*$|\b(i.?m|i am|you.?re|you are) not a robot|(verify|confirm|prove)( that)? you('re| are)( a)? human|` +
			`are you a (robot|human)|select (all|each) (the )?(images|squares|pictures) (with|that|containing)|` +
			`(type|enter) the (characters|letters|text) (you see|shown|in the (image|picture))|(solve|complete|enter) the captcha|я не робот`),
		"a one-time code": regexp.MustCompile(`(?i)^\W*(please )?(enter|type) (the |your |a )?(\S+[- ]digit )?(verification|one[- ]time|authentication|login|sms|2fa|otp)( code| passcode| password)|` +
			`\b(enter|type) (the |your )?(\S+[- ]digit code|otp\b|code (that )?(we|sent|from your (authenticator|phone)))|введите код (из|подтверждения)`),
	}
})

var codeField = regexp.MustCompile(`(?i)^\W*((verification|one[- ]time|sms|2fa) (code|passcode|password)|otp)\W*$`)

// Challenge returns a *Stop if the screen wants proof of a person.
func Challenge(m *screen.Map) error {
	for _, e := range m.Elements {
		if e.Behind {
			continue
		}
		if e.TakesText() && codeField.MatchString(e.Label) {
			return Stopf(NeedsPerson, "needs a person: the screen asks for a one-time code")
		}
		for what, demand := range challenges() {
			// Only a control's name counts, and not what was typed into it.
			if demand.MatchString(e.Label) && (e.Label != e.Text || !e.Flags.Has(screen.Focused)) || !e.TakesText() && demand.MatchString(e.Text) {
				return Stopf(NeedsPerson, "needs a person: the screen asks for %s", what)
			}
		}
	}
	return nil
}
