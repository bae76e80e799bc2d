package ocr

import "testing"

func TestPPOCRReadsItsLanguages(t *testing.T) {
	r := open(t, Options{Engine: PPOCR})
	wantTexts(t, r, dayStyle, Request{}, "Größe ändern", "Réglages avancés", "Configuración")
	wantTexts(t, r, cjkStyle, Request{}, "设置", "添加朋友")
	wantTexts(t, r, cjkStyle, Request{Lang: LanguageOf("ゲームをはじめる")}, "ゲームをはじめる")
}

func TestLanguageOf(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "Crème 12": "", "5 Ω": "", "设置": "zh", "設定する": "ja", "Wi-Fi сеть": "ru", "Україна": "uk", "설정": "ko", "Ρυθμίσεις": "el",
	} {
		if got := LanguageOf(text); got != want {
			t.Errorf("%q needs %q, want %q", text, got, want)
		}
	}
}

func TestLanguageCodes(t *testing.T) {
	for code, want := range map[string]string{
		"": "tiny eng", "DE": "tiny deu", "pt_BR": "tiny por", "fra": "tiny fra", "zh": "tiny chi_sim+eng", "zh-TW": "small chi_tra+eng",
		"chi_sim": "tiny chi_sim+eng", "ja": "small jpn+eng", "ru": "cyrillic rus+eng", "ukr": "cyrillic ukr+eng", "ko": "korean kor+eng",
		"ar": " ara+eng", "deu+fra": " deu+fra", "jpn_vert": " jpn_vert", "script/Greek": " script/Greek",
		"../eng": " ", "klingon": " ", "zz": " ",
	} {
		lang, err := parseLanguage(code)
		got := " " + lang.tesseract
		if lang.model != nil {
			got = lang.model.Name + got
		}
		if got != want || (err != nil) != (want == " ") {
			t.Errorf("%q gives %q, %v; want %q", code, got, err, want)
		}
	}
}

func TestATargetsScriptYieldsToTheLanguageThatTheUserNamed(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"", "ru"}: false, {"ru", ""}: true, {"zh", "ja"}: false, {"ru", "uk"}: false, {"ja", "zh"}: true, {"ru", "de"}: true,
	} {
		if got := overrides(pair[0], pair[1]); got != want {
			t.Errorf("asking for %q of a reader of %q: overrides is %v", pair[0], pair[1], got)
		}
	}
}
