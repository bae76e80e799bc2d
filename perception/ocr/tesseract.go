//go:build tesseract

package ocr

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/otiai10/gosseract/v2"

	"mobagent/models"
)

// maxTesseractClients bounds start-up time and memory: each client loads its own copy of the language.
const maxTesseractClients = 4

// tesseractStarting serialises the start of clients, during which gosseract swaps the process's standard error.
var tesseractStarting sync.Mutex

// tesseract is a pool of clients for one language.
type tesseract struct {
	idle    chan *gosseract.Client
	clients int
}

func newTesseract(languages string, threads int) (*tesseract, error) {
	tesseractStarting.Lock()
	defer tesseractStarting.Unlock()
	if err := checkInstalled(languages); err != nil {
		return nil, err
	}
	pool := &tesseract{idle: make(chan *gosseract.Client, min(threads, maxTesseractClients))}
	for range cap(pool.idle) {
		client := gosseract.NewClient()
		pool.idle <- client
		pool.clients++
		client.Languages, client.TessdataPrefix = []string{languages}, bundledData(languages)
		client.Variables = map[gosseract.SettableVariable]string{
			"tessedit_pageseg_mode": "13", // one line, as it is
			"tessedit_do_invert":    "0",  // its ink is dark already
			gosseract.DEBUG_FILE:    os.DevNull,
		}
		// A client starts at its first picture.
		if _, err := recognise(client, image.NewGray(image.Rect(0, 0, 8, 8))); err != nil {
			_ = pool.Close()
			return nil, lacksLanguage(languages)
		}
	}
	return pool, nil
}

// bundledData returns the tessdata folder beside the program, as in the tarball, if it has the language; "" is the system's.
func bundledData(language string) string {
	program, _ := os.Executable()
	folder := filepath.Join(filepath.Dir(program), "tessdata")
	if _, err := os.Stat(filepath.Join(folder, language+".traineddata")); err != nil || os.Getenv("TESSDATA_PREFIX") != "" {
		return ""
	}
	return folder
}

// checkInstalled is needed because Tesseract starts without complaint when it has any one of several languages.
func checkInstalled(languages string) error {
	if !strings.Contains(languages, "+") {
		return nil
	}
	installed, _ := gosseract.GetAvailableLanguages()
	for name := range strings.SplitSeq(languages, "+") {
		if !slices.Contains(installed, name) && !strings.Contains(name, "/") {
			return lacksLanguage(name)
		}
	}
	return nil
}

func lacksLanguage(name string) error {
	return models.Unavailable("Tesseract has no data for %q; install it (on Debian: apt install tesseract-ocr-%s) or set TESSDATA_PREFIX",
		name, strings.ToLower(strings.NewReplacer("_", "-", "/", "-").Replace(name)))
}

func (*tesseract) name() string { return Tesseract }

func (t *tesseract) read(ctx context.Context, l line, harder bool) ([]glyph, error) {
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case client, open := <-t.idle:
		if !open {
			return nil, errClosed
		}
		defer func() { t.idle <- client }()
		return readAsPrint(l, harder, func(page *image.Gray) ([]glyph, error) { return recognise(client, page) })
	}
}

func recognise(client *gosseract.Client, page *image.Gray) ([]glyph, error) {
	pgm := append(fmt.Appendf(nil, "P5 %d %d 255\n", page.Rect.Dx(), page.Rect.Dy()), page.Pix...)
	err := client.SetImageFromBytes(pgm)
	if err != nil {
		return nil, err
	}
	var words []gosseract.BoundingBox
	withoutOpenMP(func() { words, err = client.GetBoundingBoxes(gosseract.RIL_WORD) })
	var glyphs []glyph
	for _, word := range words {
		// Tesseract's boxes for letters are unsound, so they get equal shares of their word's.
		x, advance := float64(word.Box.Min.X), float64(word.Box.Dx())/float64(max(utf8.RuneCountInString(word.Word), 1))
		for _, char := range word.Word + " " {
			glyphs = append(glyphs, glyph{char, x, x + advance, word.Confidence / 100})
			x += advance
		}
	}
	return tidy(glyphs), err
}

// Close waits for the clients that are at work.
func (t *tesseract) Close() error {
	for range t.clients {
		_ = (<-t.idle).Close() // always nil
	}
	close(t.idle)
	return nil
}
