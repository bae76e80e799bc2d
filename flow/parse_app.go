package flow

import (
	"slices"
	"strings"
)

var permissionName = lazily(`^(?:[A-Za-z0-9_.-]|` + variablePattern + `)+$`)

// app reads a name in quotes, or bare words up to a closing `fresh`.
func (p *parser) app() string {
	if next := p.peek(); next.kind == stringToken && next.prefix == "" && next.text != "" {
		return p.next().text
	}
	var words []string
	for p.word() != "" {
		ahead := *p
		if len(words) > 0 && ahead.accept("fresh") && ahead.atEnd() {
			break
		}
		words = append(words, p.next().text)
	}
	if len(words) == 0 {
		p.want("an app's package or name")
	}
	return strings.Join(words, " ")
}

// grant reads `camera, location to Notes`, or an app and then its permissions, which is the order of `pm grant`.
func (p *parser) grant(step *Step) {
	ahead := *p
	if step.Permissions = ahead.permissions(); ahead.accept("to") {
		*p = ahead
		step.Text = p.app()
	} else {
		step.Text = p.bareOrQuoted("a permission")
		step.Permissions = p.permissions()
	}
	if len(step.Permissions) == 0 || strings.Contains(step.Text, ".permission.") {
		p.fail("name a permission and an app, as in `grant camera to org.example.notes`")
	}
	if i := slices.IndexFunc(step.Permissions, func(name string) bool { return !permissionName().MatchString(name) || strings.EqualFold(name, "to") }); i >= 0 {
		p.fail("%s is no permission; write one such as camera or android.permission.CAMERA", token{text: step.Permissions[i]})
	}
}

func (p *parser) permissions() (names []string) {
	for !p.atEnd() && p.word() != "to" {
		names = slices.AppendSeq(names, strings.FieldsFuncSeq(p.bareOrQuoted("a permission"), func(r rune) bool { return r == ',' }))
	}
	return names
}
