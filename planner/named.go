package planner

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"mobagent/flow"
)

// shortestSiteName keeps "co" in "evil.co.uk", or "the", from counting as a site that the user named.
const shortestSiteName = 4

// userTexts is all that the user wrote, and nothing that a screen or a model did.
func (s *Session) userTexts() []string {
	return slices.Concat([]string{s.task.Goal}, s.options.Hints, s.task.Given)
}

func (s *Session) userWords() (words []string) {
	for _, text := range s.userTexts() {
		words = append(words, text)
		for word := range strings.FieldsSeq(text) {
			words = append(words, strings.TrimRight(strings.TrimLeft(word, "\"'“‘(<`"), "\"'”’)>`.,;:!?"))
		}
	}
	return words
}

// named reports whether the user wrote this very file or address.
func (s *Session) named(name string) bool {
	return name != "" && slices.Contains(s.userWords(), name) || slices.ContainsFunc(s.userTexts(), func(text string) bool {
		return strings.Contains(text, `"`+name+`"`) || strings.Contains(text, "'"+name+"'")
	})
}

func (s *Session) namesFile(ending string) bool {
	return slices.ContainsFunc(s.userWords(), func(word string) bool { return strings.HasSuffix(strings.ToLower(word), ending) })
}

// address returns what a model may open: a web page, or exactly what the user named. Variables are filled in now,
// so that what is checked is what is opened.
func (s *Session) address(text string) (string, error) {
	asked := flow.Step{Verb: flow.Open, Text: strings.TrimSpace(text)}
	if err := s.keepsSecrets(asked); err != nil {
		return "", err
	}
	filled, err := asked.Fill(s.task.Values)
	if err != nil {
		return "", err
	}
	address := filled.Text
	if s.named(address) && strings.ContainsAny(address, ".:") {
		return flow.Literal(address), nil
	}
	if !strings.Contains(address, "://") { // or it could be taken for a file's path
		address = "https://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" || parsed.User != nil ||
		strings.Contains(address, "..") || strings.Contains(address, `\`) {
		return "", errors.New("only a plain http or https address can be opened")
	}
	return flow.Literal(address), nil
}

// knowsSite reports whether an address is on the site in front, or on one that the user named.
func (s *Session) knowsSite(address, front string) bool {
	parsed, err := url.Parse(address)
	if s.named(address) || err != nil {
		return err == nil
	}
	bare := func(host string) string { return strings.TrimPrefix(strings.ToLower(host), "www.") }
	host := bare(parsed.Host)
	labels := strings.Split(host, ".")
	site := labels[max(0, len(labels)-2)]
	return host == bare(front) || slices.ContainsFunc(s.userWords(), func(word string) bool {
		if _, rest, found := strings.Cut(word, "://"); found {
			word = rest
		}
		word, _, _ = strings.Cut(bare(word), "/")
		if strings.ContainsAny(word, ".:") {
			return host == word || strings.HasSuffix(host, "."+word)
		}
		// "on Wikipedia" names a site. Any other word of the goal is a domain that anyone may own.
		return len(labels) > 1 && len(site) >= shortestSiteName && slices.Contains([]string{"com", "org"}, labels[len(labels)-1]) && s.namesSite(site)
	})
}

func (s *Session) namesSite(site string) bool {
	words := s.userWords()
	for i, word := range words[1:] {
		if strings.EqualFold(word, site) && slices.Contains([]string{"on", "open", "visit", "to", "search", "from"}, strings.ToLower(words[i])) {
			return true
		}
	}
	return false
}
