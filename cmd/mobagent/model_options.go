package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"mobagent/agent"
	"mobagent/planner"
	"mobagent/planner/llm"
	"mobagent/planner/llm/provider"
)

// withModel adds what modelFlags say to an agent's options. It opens no connection.
func withModel(c *cli.Context, options *agent.Options) error {
	if options.Goals != nil {
		return nil
	}
	if err := applySettings(c); err != nil {
		return badInput(err)
	}
	goals := &planner.Options{
		MinConfidence: max(c.Float64("min-confidence"), math.SmallestNonzeroFloat64), // zero would mean the default
		MaxSteps:      c.Int("max-steps"), MaxTime: c.Duration("max-time"), MaxTokens: c.Int("max-tokens"), MaxCost: c.Float64("max-cost"),
		AllowRisky: c.Bool("yes"), Hints: c.StringSlice("hint"),
		ImageSize: c.Int("image-size"), ImageQuality: c.Int("image-quality"), Coordinates: planner.Coordinates(c.String("coordinates")),
	}
	options.Goals, options.Confirm = goals, terminalConfirm(c)
	return badInput(errors.Join(checkRanges(c), castModels(c, goals), chooseTools(c, goals), readKnowledge(c, goals)))
}

func checkRanges(c *cli.Context) (err error) {
	require := func(holds bool, name, rule string) {
		if !holds {
			err = errors.Join(err, fmt.Errorf("--%s must be %s", name, rule))
		}
	}
	for _, name := range []string{"max-steps", "context", "image-size"} {
		require(c.Int(name) > 0, name, "above 0")
	}
	for _, name := range []string{"max-tokens", "max-output", "model-retries"} {
		require(c.Int(name) >= 0, name, "0 or more")
	}
	require(c.Duration("max-time") > 0, "max-time", "above 0")
	require(c.Duration("model-timeout") >= 0, "model-timeout", "0 or more")
	require(c.Float64("max-cost") >= 0, "max-cost", "0 or more")
	require(c.Float64("min-confidence") >= 0 && c.Float64("min-confidence") <= 1, "min-confidence", "from 0 to 1")
	require(c.Int("image-quality") >= 1 && c.Int("image-quality") <= 100, "image-quality", "from 1 to 100")
	oneOf := func(name string, choices ...string) {
		require(c.String(name) == "" || slices.Contains(choices, c.String(name)), name, "one of "+strings.Join(choices, ", "))
	}
	oneOf("images", "auto", "on", "off")
	oneOf("image-detail", "low", "high", "auto")
	oneOf("coordinates", string(planner.InPixels), string(planner.InThousands), string(planner.InThousandsYX))
	return err
}

// castModels gives each role the model that its flag names.
func castModels(c *cli.Context, goals *planner.Options) error {
	config := provider.Config{
		Provider: c.String("provider"), BaseURL: c.String("base-url"), Key: os.Getenv(cmp.Or(c.String("api-key-env"), "MOBAGENT_API_KEY")),
		Proxy: c.String("proxy"), Timeout: c.Duration("model-timeout"), Retries: c.Int("model-retries"),
		Vision: map[string]*bool{"on": new(true), "off": new(false)}[c.String("images")], Detail: c.String("image-detail"),
		MaxOutput: c.Int("max-output"), Think: c.String("think"), Context: c.Int("context"),
		Chain: c.Bool("chain"), CacheKey: c.String("prompt-cache-key"), CacheLifetime: c.String("prompt-cache-lifetime"), Flex: c.Bool("flex"),
		Prices: map[string]llm.Price{},
	}
	if c.String("api-key-env") != "" && config.Key == "" { // not repeated, since it may be the key itself
		return errors.New("--api-key-env takes the name of an environment variable that is set, never the key")
	}
	for _, text := range c.StringSlice("price") {
		model, price, err := parsePrice(text)
		if config.Prices[model] = price; err != nil {
			return err
		}
	}
	// The provider that --model names is that of --base-url, and of the other roles.
	if prefix, _, found := strings.Cut(c.String("model"), ":"); found && config.Provider == "" && slices.Contains(provider.Names(), prefix) {
		config.Provider = prefix
	}
	roles := []*llm.Model{&goals.Model, &goals.Planner, &goals.Reflector, &goals.Captioner, &goals.Fallback}
	for i, flag := range []string{"model", "planner-model", "reflector-model", "caption-model", "fallback-model"} {
		if config.Model = c.String(flag); config.Model == "" && flag != "model" {
			continue
		}
		role := config
		if config.Provider == "" && strings.HasPrefix(config.Model, "openai:") {
			role.BaseURL, role.Key = "", "" // they are those of --model's server, though it speaks OpenAI's protocol
		}
		client, err := provider.New(role)
		if err != nil {
			return err
		}
		if _, priced := client.Price(); goals.MaxCost > 0 && !priced {
			return fmt.Errorf("--max-cost needs the price of %s; give it as --price INPUT,OUTPUT per million tokens", client.Name())
		}
		*roles[i] = client
	}
	return nil
}

func parsePrice(text string) (model string, price llm.Price, err error) {
	model, figures, named := strings.Cut(text, "=")
	if !named {
		model, figures = "", text
	}
	var amounts []float64
	for figure := range strings.SplitSeq(figures, ",") {
		amount, fault := strconv.ParseFloat(strings.Trim(figure, " $"), 64)
		if amounts = append(amounts, amount); fault != nil || !(amount >= 0) {
			amounts = nil
			break
		}
	}
	if len(amounts) != 2 && len(amounts) != 3 {
		return "", price, fmt.Errorf("--price takes [MODEL=]INPUT,OUTPUT[,CACHED] per million tokens, such as 0.25,2, and not %q", text)
	}
	return strings.TrimSpace(model), llm.Price{Input: amounts[0], Output: amounts[1], Cached: append(amounts, amounts[0])[2]}, nil
}

func chooseTools(c *cli.Context, goals *planner.Options) error {
	split := func(flag string) []string {
		return strings.FieldsFunc(c.String(flag), func(r rune) bool { return r == ',' || r == ' ' })
	}
	wanted, err := planner.ParseGroups(split("tools"))
	unwanted, fault := planner.ParseGroups(split("no-tools"))
	if err = errors.Join(err, fault); err != nil {
		return err
	}
	goals.Tools = slices.DeleteFunc(slices.Clone(planner.DefaultTools), func(g planner.Group) bool {
		return wanted != nil && !slices.Contains(wanted, g) || slices.Contains(unwanted, g)
	})
	if len(goals.Tools) == 0 {
		return errors.New("--tools and --no-tools leave the model no tool")
	}
	return nil
}

// readKnowledge reads the files that tell the model what the user knows.
func readKnowledge(c *cli.Context, goals *planner.Options) (err error) {
	if path := c.String("system-prompt"); path != "" {
		if goals.System, err = readText(path); err != nil {
			return fmt.Errorf("--system-prompt takes a file: %w", err)
		}
	}
	if path := c.String("memory"); path != "" {
		if goals.Memory, err = planner.LoadMemory(path); err == nil && c.Command.Name != "plan" {
			err = goals.Memory.Save() // better to learn now that it cannot be written
		}
		if err != nil {
			return fmt.Errorf("--memory: %w", err)
		}
	}
	folder := c.String("app-notes")
	if folder == "" {
		return nil
	}
	files, err := os.ReadDir(folder)
	goals.AppNotes = map[string]string{}
	for _, file := range files {
		name := strings.ToLower(file.Name())
		if ending := filepath.Ext(name); err == nil && (ending == ".md" || ending == ".txt") {
			goals.AppNotes[strings.TrimSuffix(name, ending)], err = readText(filepath.Join(folder, file.Name()))
		}
	}
	if err != nil {
		return fmt.Errorf("--app-notes: %w", err)
	}
	return nil
}
