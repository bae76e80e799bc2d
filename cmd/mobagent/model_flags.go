package main

import (
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"mobagent/planner"
	"mobagent/planner/llm/provider"
)

// The headings of these flags in the help.
const (
	goalCategory  = "Goals (each also as a key of the settings file):"
	modelCategory = "Language models (likewise):"
)

// modelFlags fill withModel. Each has an environment variable, and a key of its own name in the settings file.
func modelFlags() []cli.Flag {
	g, m := flagMaker(goalCategory), flagMaker(modelCategory)
	return []cli.Flag{
		&cli.StringFlag{Name: "config", EnvVars: variableOf("config"), Usage: "read the settings for goals and models from `FILE`", DefaultText: "mobagent/config.yaml in the user's configuration folder"},

		g.list("hint", "tell the model this `TEXT`; may be repeated"),
		g.text("app-notes", "show the model `DIR`/APP.md while that package or host is in front", ""),
		g.text("system-prompt", "replace the operator's instructions with those in `FILE`", ""),
		g.text("memory", "keep notes, values and examples between runs in `FILE`", ""),
		g.text("tools", "offer only these `GROUPS`: gestures,forms,navigation,reading,storage,screenshots,page", "all"),
		g.text("no-tools", "do not offer these `GROUPS`", ""),
		g.toggle("yes", "allow steps that pay, delete or send, though the goal did not ask for them"),
		g.count("max-steps", "end a goal after `N` steps", planner.DefaultMaxSteps),
		g.count("max-tokens", "end the run after `N` tokens; 0 for no limit", 0),
		g.number("max-cost", "end the run at this `COST`, by --price; 0 for no limit", 0),
		g.span("max-time", "end a goal after this `DURATION`", planner.DefaultMaxTime),

		m.text("model", "the language model's `NAME`, or PROVIDER:NAME", provider.DefaultModel),
		m.text("provider", "its `PROVIDER`: "+strings.Join(provider.Names(), ", "), "ollama"),
		m.text("base-url", "the provider's `URL`", "$OLLAMA_HOST, $OPENAI_BASE_URL or its usual one"),
		m.text("api-key-env", "take the key from the environment variable `NAME`", "$MOBAGENT_API_KEY, or the provider's such as $OPENAI_API_KEY"),
		m.text("planner-model", "plan in calls of their own to `MODEL`", ""),
		m.text("reflector-model", "judge doubtful outcomes with `MODEL`", "--model"),
		m.text("caption-model", "caption nameless icons with the vision `MODEL`", ""),
		m.text("fallback-model", "ask `MODEL` when the operator is unsure, or its replies are invalid", ""),
		m.number("min-confidence", "the operator is unsure below this `SHARE`", planner.DefaultMinConfidence),
		m.list("price", "the `COSTS` of a million tokens, as [MODEL=]INPUT,OUTPUT[,CACHED]; may be repeated"),
		m.text("images", "`WHEN` to send screenshots: auto, on or off", "auto"),
		m.count("image-size", "shrink a screenshot's longer side to `PIXELS`", planner.DefaultImageSize),
		m.count("image-quality", "a screenshot's JPEG `QUALITY`", planner.DefaultImageQuality),
		m.text("image-detail", "OpenAI's `DETAIL`: low, high or auto", ""),
		m.text("coordinates", "the model's `WAY` to point: pixels, 1000 or 1000-yx", "by its name"),
		m.count("context", "Ollama's context size in `TOKENS`", provider.DefaultContext),
		m.count("max-output", "cap a reply at `TOKENS`; 0 for the provider's usual cap", 0),
		m.text("think", "let the model think with this `EFFORT`, such as low or high", ""),
		m.span("model-timeout", "give up on a call after `DURATION`; 0 for 5m, or 15m with --flex", 0),
		m.count("model-retries", "retry a busy server `N` times", provider.DefaultRetries),
		m.text("proxy", "reach the model through the proxy at `URL`", "$HTTPS_PROXY"),
		m.toggle("chain", "chain OpenAI's responses, which it then stores"),
		m.text("prompt-cache-key", "OpenAI's prompt-cache `KEY`", ""),
		m.text("prompt-cache-lifetime", "OpenAI's prompt-cache `LIFETIME`: in_memory, 24h, or a time such as 30m", ""),
		m.toggle("flex", "try OpenAI's cheaper flex tier before the standard one"),
	}
}

func variableOf(flag string) []string {
	return []string{"MOBAGENT_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))}
}

// A flagMaker makes the flags of one category.
type flagMaker string

func (m flagMaker) text(name, usage, otherwise string) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: usage, DefaultText: otherwise, Category: string(m), EnvVars: variableOf(name)}
}

func (m flagMaker) list(name, usage string) cli.Flag {
	return &cli.StringSliceFlag{Name: name, Usage: usage, Category: string(m), EnvVars: variableOf(name)}
}

func (m flagMaker) toggle(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true, Category: string(m), EnvVars: variableOf(name)}
}

func (m flagMaker) count(name, usage string, value int) cli.Flag {
	return &cli.IntFlag{Name: name, Usage: usage, Value: value, Category: string(m), EnvVars: variableOf(name)}
}

func (m flagMaker) number(name, usage string, value float64) cli.Flag {
	return &cli.Float64Flag{Name: name, Usage: usage, Value: value, Category: string(m), EnvVars: variableOf(name)}
}

func (m flagMaker) span(name, usage string, value time.Duration) cli.Flag {
	return &cli.DurationFlag{Name: name, Usage: usage, Value: value, Category: string(m), EnvVars: variableOf(name)}
}
