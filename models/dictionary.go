package models

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"mobagent/models/onnx"
)

// dictionaryKey is the metadata that holds a recogniser's characters, one a line.
const dictionaryKey = "character"

func dictionaryInside(model *onnx.Model) []string {
	return strings.FieldsFunc(model.Metadata(dictionaryKey), func(r rune) bool { return r == '\n' || r == '\r' })
}

// loadDictionary prefers the dictionary inside the model, as rapidocr keeps it, since a settings file nearby may be another model's.
func loadDictionary(files *Files) ([]string, error) {
	model, err := onnx.Parse(files.ONNX)
	if err != nil {
		return nil, err
	}
	if inside := dictionaryInside(model); len(inside) > 0 {
		return inside, nil
	}
	settings, err := os.ReadFile(filepath.Join(filepath.Dir(files.Path), settingsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("it has no dictionary; put the model's %s beside it", settingsFile)
	} else if err != nil {
		return nil, err
	}
	return parseDictionary(settings)
}

func parseDictionary(settings []byte) ([]string, error) {
	var parsed struct {
		PostProcess struct {
			// Nodes keep each entry as written: decoded, a bare ~ would be null.
			Characters []yaml.Node `yaml:"character_dict"`
		} `yaml:"PostProcess"`
	}
	if err := yaml.Unmarshal(settings, &parsed); err != nil {
		return nil, fmt.Errorf("%s: %w", settingsFile, err)
	}
	if len(parsed.PostProcess.Characters) == 0 {
		return nil, fmt.Errorf("%s has no PostProcess.character_dict", settingsFile)
	}
	dictionary := make([]string, len(parsed.PostProcess.Characters))
	for i := range dictionary {
		dictionary[i] = parsed.PostProcess.Characters[i].Value
	}
	return dictionary, nil
}
