// Command screens writes generated screens to a folder, for the other tools that `make bench` runs to read.
package main

import (
	"bytes"
	"fmt"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"mobagent/benchmarks/screens"
)

// count is one turn of the comparison.
const count = 8

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: screens FOLDER")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for seed := range uint64(count) {
		var file bytes.Buffer
		if err := png.Encode(&file, screens.Draw(screens.Spec{Seed: seed, Dark: seed%2 == 1}).Frame.Pixels); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(seed, ".png")), file.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return nil
}
