//go:build tesseract

package ocr

import (
	"errors"
	"image/color"
	"net/http"
	"strings"
	"testing"

	"mobagent/models"
)

func init() { testedEngines = append(testedEngines, Tesseract) }

func TestTesseractStandsInAndSaysSoOnce(t *testing.T) {
	var progress strings.Builder
	r := open(t, Options{ModelDir: t.TempDir(), Progress: &progress})
	wantTexts(t, r, dayStyle, Request{}, "Play")
	wantTexts(t, r, dayStyle, Request{Lang: "ru"}, "Настройки")
	if said := progress.String(); r.Name() != Tesseract || strings.Count(said, "reading with Tesseract") != 1 || !strings.Contains(said, "404") {
		t.Errorf("%s, after %q", r.Name(), said)
	}
}

func TestTesseractReadsCyrillicForAFolderThatLacksItsModel(t *testing.T) {
	r := open(t, Options{ModelDir: folderWith(t, map[string]string{models.TinyReader.Repo: models.TinyReader.Repo})})
	frame, strips := nightStyle.scene(t, "Начать игру")
	got := read(t, r, frame, strips, Request{Lang: LanguageOf("Начать игру")})[0]
	if got.Text != "Начать игру" || got.Engine != Tesseract || r.Name() != PPOCR {
		t.Errorf("%s gave %+v", r.Name(), got)
	}
}

func TestTesseractReadsLetteringThatOnlyItsOutlineOrHueSetsApart(t *testing.T) {
	r := open(t, Options{Engine: Tesseract})
	for _, s := range []style{
		{gameStyle.font, 48, color.White, color.White, color.Black},
		{gameStyle.font, 48, color.Black, color.Gray{0x70}, color.White},
		{gameStyle.font, 48, color.RGBA{0xff, 0, 0, 0xff}, color.RGBA{0, 0x83, 0, 0xff}, nil},
	} {
		wantTexts(t, r, s, Request{}, "Good morning", "Score 480")
	}
}

func TestAMissingTesseractLanguageNamesItsPackage(t *testing.T) {
	useHub(t, http.NotFound)
	for lang, want := range map[string]string{"dz": "tesseract-ocr-dzo", "ita_old": "tesseract-ocr-ita-old"} {
		if _, err := Open(t.Context(), Options{Lang: lang}); !errors.Is(err, models.ErrUnavailable) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", lang, err)
		}
	}
}
