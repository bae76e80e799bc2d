package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/urfave/cli/v2"

	"mobagent/internal/suite"
)

// checkJUnit finds out before the run whether --junit can be written. It removes an earlier run's
// results, which CI would take for this one's, and refuses to replace anything else.
func checkJUnit(c *cli.Context) error {
	path := c.String("junit")
	if path == "" {
		return nil
	}
	if info, err := os.Lstat(path); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil // a pipe, a terminal, or a link such as /dev/stdout
	}
	if old, _ := os.ReadFile(path); len(old) > 0 && !bytes.Contains(old, []byte("<testsuite")) {
		return fmt.Errorf("--junit %s would overwrite a file that is no JUnit report; name another", path)
	}
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = os.WriteFile(path, nil, 0o666)
	}
	if err == nil {
		err = os.Remove(path)
	}
	if err != nil {
		return fmt.Errorf("--junit: %w", err)
	}
	return nil
}

func writeJUnit(c *cli.Context, started time.Time, cases []suite.Case) error {
	path := c.String("junit")
	if path == "" {
		return nil
	}
	var file bytes.Buffer
	if err := suite.WriteJUnit(&file, started, cases); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
