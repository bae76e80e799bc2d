// Package accuracy scores element maps against labelled screens.
package accuracy

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mobagent/screen"
)

// Labels says what one screen shows. It is a line of labels.jsonl.
type Labels struct {
	Image string      `json:"image"` // a file in the same folder
	Texts []TextLabel `json:"texts"`
	Icons []IconLabel `json:"icons"`
	// Words are the boxes of all lines of text, labelled or not; an icon found on one is false.
	Words []screen.Box `json:"words"`
	// Window is the part of the screen that was labelled, less the Unlabelled boxes. It defaults to all of it.
	Window     screen.Box   `json:"window"`
	Unlabelled []screen.Box `json:"unlabelled"`
}

// A TextLabel is a text, with a box that holds it.
type TextLabel struct {
	Text   string     `json:"text"`
	Bounds screen.Box `json:"bounds"`
}

// An IconLabel is an icon or a toggle, which may have no name.
type IconLabel struct {
	Name   string     `json:"name,omitempty"`
	Bounds screen.Box `json:"bounds"`
}

// Load reads a folder's labels.jsonl.
func Load(folder string) ([]Labels, error) {
	path := filepath.Join(folder, "labels.jsonl")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var screens []Labels
	number := 0
	for line := range bytes.Lines(data) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var labels Labels
		if err := json.Unmarshal(line, &labels); err != nil {
			return nil, fmt.Errorf("%s:%d: expected a JSON object on each line: %w", path, number, err)
		}
		if labels.Image == "" {
			return nil, fmt.Errorf(`%s:%d: "image" is missing; it names the screen's file`, path, number)
		}
		screens = append(screens, labels)
	}
	if len(screens) == 0 {
		return nil, fmt.Errorf("%s: no screen is labelled", path)
	}
	return screens, nil
}
