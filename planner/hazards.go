package planner

import (
	"regexp"
	"sync"
)

// A hazard is something that cannot be undone: the words of a control that does it, and of a goal that asks for it.
type hazard struct {
	does             string
	control, request *regexp.Regexp
}

// newHazard takes English verbs, which a goal must use as verbs, and stems of other languages.
func newHazard(does, control, request, stems string) hazard {
	const clause = `(?:^|[,.;:!]\s|\b(?:and|then|please|also|just|now|you|(?:want|need|like|have) to)\s|\b(?:tap|click|press|hit|choose)(?: on)?(?: the)?\s)\W*`
	return hazard{
		does:    does,
		control: regexp.MustCompile(`(?i)` + control + `|(?:^|\P{L})(?:` + stems + `)`),
		request: regexp.MustCompile(`(?i)` + clause + `(?:` + request + `)\b|(?:^|\P{L}|\p{Han})(?:` + stems + `)`),
	}
}

// The patterns are compiled on first use, to keep them out of every command's start.
var hazards = sync.OnceValue(func() []hazard {
	return []hazard{
		newHazard("pays",
			`\b(?:pay|buy|purchase|subscribe|donate|transfer|rent|top.?up|(?:order|book) now|(?:place|submit|confirm|complete|make) (?:\w+ )?(?:order|payment|booking|bid))\b|^\W*(?:[$€£¥₽] ?\d[\d.,]*|\d[\d.,]* ?[$€£¥₽])$`,
			`pay|buy|purchase|order|check ?out|subscribe|donate|transfer|rent|book|top.?up|(?:place|submit|confirm|complete|make) (?:\w+ )?(?:order|payment|purchase|booking)`,
			`купи|оплати|закаж|заказать|kaufe|bezahle|compra[r ]|paga[r ]|achete|payer|(?:立即|确认)?(?:支付|购买|付款)|購入`),
		newHazard("deletes",
			`\b(?:delete|remove|erase|wipe|uninstall|discard|destroy|factory reset|reset (?:all|phone|progress|game)|clear (?:all|data|storage|history)|(?:empty|move to) (?:the )?(?:trash|bin)|(?:close|deactivate) (?:my )?account)\b`,
			`delete|remove|erase|wipe|uninstall|discard|destroy|reset|factory reset|clear|empty|trash|get rid of|deactivate`,
			`удали|стереть|сотри|lösche|entferne|elimina|borra|supprime|exclui|删除|削除`),
		newHazard("sends",
			`\b(?:send|resend|publish|tweet)\b|\bpost(?:\W*$| (?:now|it|to|comment|reply|review)\b)`,
			`send|resend|post|publish|tweet|reply|forward|share|text|message|e-?mail|tell|invite|submit|comment`,
			`отправ|опублику|опубликовать|sende[ n]|envia|envía|envoie|envoyer|发送|送信`),
	}
})

// unasked holds the parts of a goal whose verbs ask for nothing. The first group, which ends the part, is kept.
var unasked = sync.OnceValue(func() []*regexp.Regexp {
	const turn = `\b(?:but|just|only|then|instead)\b|[.;!?](?:\s|$)|[。；！\n]|$`
	return []*regexp.Regexp{
		// A ban runs on through a list: "don't pay, delete or send".
		regexp.MustCompile(`(?i)(?:\b(?:don.?t|do not|never|nicht)\b|(?:^|\s)не\s|不要|别).*?(` + turn + `)`),
		regexp.MustCompile(`(?i)\b(?:no|without|before|until|unless|if|when|whether|how)\b.*?(,|` + turn + `)`),
		// Verbs in another sense.
		regexp.MustCompile(`(?i)\w+ nothing\b|\btell (?:me|us)\b|\border(?: \w+){0,3} by\b|\bcheck out (?:the|this|what)\b`),
	}
})

// requestIn returns what is left of a goal without those parts.
func requestIn(goal string) string {
	for _, part := range unasked() {
		goal = part.ReplaceAllString(goal, " $1")
	}
	return goal
}
