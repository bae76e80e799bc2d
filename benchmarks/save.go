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
