package benchmarks

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Paged is a report that has a page of charts.
type Paged interface{ WritePage(io.Writer) error }

// Save writes a report to a folder, a new one under runs/ if that is empty, as bench.json and report.html. It returns the page's path.
func Save(folder string, report Paged) (string, error) {
	folder = cmp.Or(folder, filepath.Join("runs", time.Now().Format("20060102-150405")+"-bench"))
	var page bytes.Buffer
	data, err := json.Marshal(report)
	if err = cmp.Or(err, report.WritePage(&page)); err != nil {
		return "", err
	}
	pagePath := filepath.Join(folder, "report.html")
	err = cmp.Or(os.MkdirAll(folder, 0o777), os.WriteFile(filepath.Join(folder, "bench.json"), data, 0o666), os.WriteFile(pagePath, page.Bytes(), 0o666))
	if err != nil {
		return "", fmt.Errorf("saving the report: %w", err)
	}
	return pagePath, nil
}

// Load reads the JSON of a report.
func Load(path string, report Paged) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	// A shell's redirection may have saved it as UTF-16.
	text := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	if err := json.NewDecoder(text).Decode(report); err != nil {
		return fmt.Errorf("%s is not the JSON of `mobagent bench`: %w", path, err)
	}
	return nil
}
