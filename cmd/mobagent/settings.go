package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mobagent/planner/llm/provider"
)

// maxTextFile is far more than a settings file or a prompt needs.
const maxTextFile = 256 << 10

// pathSettings start at the settings file's folder.
var pathSettings = []string{"app-notes", "system-prompt", "memory"}

// applySettings gives the file's values to the flags that neither the command line nor the environment has set.
// No file in the working directory is read unasked: one in a cloned project could send screens elsewhere.
func applySettings(c *cli.Context) error {
	path, named := c.String("config"), c.String("config") != ""
	if !named {
		folder, err := os.UserConfigDir()
		if err != nil {
			return nil // without a home, there are no settings
		}
		path = filepath.Join(folder, "mobagent", "config.yaml")
	}
	text, err := readText(path)
	if errors.Is(err, fs.ErrNotExist) && !named {
		return nil
	} else if err != nil {
		return err
	}
	settings, err := parseSettings(text)
	if err != nil {
		return fmt.Errorf("%s: %w\n  Write one setting a line, such as: model: %s", path, err, provider.DefaultModel)
	}
	// The address comes last, as it depends on the provider.
	keys := slices.Sorted(maps.Keys(settings))
	slices.Reverse(keys)
	for _, key := range keys {
		name := strings.ReplaceAll(strings.ToLower(key), "_", "-")
		if name == "base-url" && addressOverridden(c, settings["provider"].Value) {
			continue
		}
		if err := applySetting(c, name, settings[key], filepath.Dir(path)); err != nil {
			return fmt.Errorf("%s:%d: %w", path, settings[key].Line, err)
		}
	}
	return nil
}

// parseSettings leaves out what is null, and refuses a second document, whose limits would be ignored.
func parseSettings(text string) (settings map[string]yaml.Node, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&settings); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var more any
	if err := decoder.Decode(&more); more != nil || err != nil && !errors.Is(err, io.EOF) {
		return nil, errors.New("more follows a line of ---; remove that line")
	}
	maps.DeleteFunc(settings, func(_ string, value yaml.Node) bool { return value.ShortTag() == "!!null" })
	return settings, nil
}

// addressOverridden reports whether the file's base-url is for another provider, or yields to a variable such as OLLAMA_HOST.
func addressOverridden(c *cli.Context, filed string) bool {
	chosen := c.String("provider")
	return filed != "" && !strings.EqualFold(filed, chosen) || os.Getenv(provider.URLSetting(chosen)) != ""
}

func applySetting(c *cli.Context, name string, value yaml.Node, folder string) error {
	flags := modelFlags()
	i := slices.IndexFunc(flags, func(f cli.Flag) bool { return f.Names()[0] == name })
	switch {
	case name == "api-key":
		return errors.New("a key does not belong in a file; put it in an environment variable, and name that with api-key-env")
	case i < 0 || name == "config":
		return fmt.Errorf("unknown setting %q; did you mean %s?", name, strings.TrimLeft(cli.SuggestFlag(flags, name, true), "-"))
	case c.IsSet(name) && c.String(name) != "":
		return nil
	}
	values := []string{value.Value}
	if value.Kind != yaml.ScalarNode && value.Decode(&values) != nil {
		return fmt.Errorf("%s takes a value, or a list of values", name)
	}
	if _, repeats := flags[i].(*cli.StringSliceFlag); !repeats {
		values = []string{strings.Join(values, ",")}
	}
	for _, text := range values {
		if slices.Contains(pathSettings, name) && text != "" && !filepath.IsAbs(text) {
			text = settingPath(text, folder)
		}
		if err := c.Set(name, text); err != nil {
			return fmt.Errorf("%s cannot be %q", name, text)
		}
	}
	return nil
}

// settingPath also reads ~/, which no shell has expanded.
func settingPath(path, folder string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[1:])
	}
	return filepath.Join(folder, path)
}

// readText reads a small file in UTF-8, or in UTF-16 with a byte order mark.
func readText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer closeAll(file)
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxTextFile+1))
	if err == nil && len(text) > maxTextFile {
		err = fmt.Errorf("%s is larger than %d KB", path, maxTextFile>>10)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n"), err
}
