package ocr

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	tags "golang.org/x/text/language"

	"mobagent/models"
)

// A language says what reads a language code.
type language struct {
	code      string
	model     *models.Model // nil if PP-OCR has none
	tesseract string        // such as "rus+eng"
}

var modelsByScript = map[string]*models.Model{
	"Latn": &models.TinyReader, "Hans": &models.TinyReader, "Hant": &models.SmallReader, "Jpan": &models.SmallReader,
	"Cyrl": &models.CyrillicReader, "Kore": &models.KoreanReader,
}

// tesseractNames matches Tesseract's own spellings, such as chi_sim, script/Greek or deu+fra.
var tesseractNames = regexp.MustCompile(`^(script/)?[A-Za-z]\w{2,30}(\+(script/)?[A-Za-z]\w{2,30}){0,7}$`)

func parseLanguage(code string) (language, error) {
	switch code {
	case "":
		return language{model: &models.TinyReader, tesseract: "eng"}, nil
	case "chi_sim":
		return parseLanguage("zh")
	case "chi_tra":
		return parseLanguage("zh-Hant")
	}
	tag, err := tags.Parse(code)
	if ownSpelling := strings.Index(code, "_") > 2; err != nil || ownSpelling {
		if !tesseractNames.MatchString(code) || !strings.ContainsAny(code, "_+/") && len(code) > 3 {
			return language{}, fmt.Errorf("%w language %q: give a code such as en, de, ru, ja or zh, or Tesseract's name for it", ErrBadOption, code)
		}
		return language{code: code, tesseract: code}, nil
	}
	base, _ := tag.Base()
	script, _ := tag.Script()
	lang := language{code: code, model: modelsByScript[script.String()], tesseract: base.ISO3()}
	switch script.String() {
	case "Hans":
		lang.tesseract = "chi_sim"
	case "Hant":
		lang.tesseract = "chi_tra"
	}
	if script.String() != "Latn" {
		lang.tesseract += "+eng" // screens in every script have Latin words too
	}
	return lang, nil
}

// scriptLanguages is in order of precedence: Japanese also uses Han, and so may Korean.
var scriptLanguages = []struct {
	script *unicode.RangeTable
	code   string
}{
	{unicode.Hiragana, "ja"}, {unicode.Katakana, "ja"}, {unicode.Hangul, "ko"}, {ukrainianLetters, "uk"}, {unicode.Cyrillic, "ru"},
	{unicode.Han, "zh"}, {unicode.Arabic, "ar"}, {unicode.Hebrew, "he"}, {unicode.Thai, "th"}, {unicode.Devanagari, "hi"},
}

// ukrainianLetters holds Є, Ї and Ґ in both cases, which Russian lacks.
var ukrainianLetters = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 'Є', Hi: 'Ї', Stride: 3}, {Lo: 'є', Hi: 'ї', Stride: 3}, {Lo: 'Ґ', Hi: 'ґ', Stride: 1},
}}

// LanguageOf returns the Request.Lang under which text can be read, or "" if any will do.
func LanguageOf(text string) string {
	for _, candidate := range scriptLanguages {
		if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(candidate.script, r) }) {
			return candidate.code
		}
	}
	// One Greek letter is a symbol, as in 5 Ω or 10 μs.
	if greekWord.MatchString(text) {
		return "el"
	}
	return ""
}

var greekWord = regexp.MustCompile(`\p{Greek}{2}`)

// overrides reports whether a request's language calls for another engine than the Reader's own.
// A script only hints at a language, so the Reader's own stands if it is written in that script.
func overrides(asked, own string) bool {
	if asked == "" || asked == own {
		return false
	}
	a, errAsked := parseLanguage(asked)
	o, errOwn := parseLanguage(own)
	if own == "" || errAsked != nil || errOwn != nil {
		return true
	}
	hasHan := o.model == &models.SmallReader
	covered := asked == "zh" && hasHan || asked == "ru" && a.model == o.model
	return !covered
}
