package manual

import (
	"encoding/json"
	"io"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// The languages that a block may have without saying so.
const (
	Shell = "sh"
	Flow  = "flow"
)

// An Example is a fenced block, or a command in running text.
type Example struct {
	// Place is the file and line.
	Place, Language, Text string
	// Inline examples may stop short, as in: see `mobagent run --out`.
	Inline bool
}

var (
	inlineCommand = regexp.MustCompile(`^(\w+=\S* )*(mobagent|make|go test) [-a-z.]`)
	command       = regexp.MustCompile(`(?m)^(\$ |(\w+=\S* )*(mobagent|make|go|eval|sudo) )`)
	prompted      = regexp.MustCompile(`(?m)^\$ ((.*\\\n)*.*)$`)
)

// block takes unlabelled text for a flow unless it has commands, so that a misspelt flow is not passed over as prose.
func block(place, language, text string) Example {
	if slices.Contains([]string{"bash", "shell", "console"}, language) || language == "" && command.MatchString(text) {
		language = Shell
	} else if language == "" {
		language = Flow
	}
	// In a transcript, what follows no prompt is output.
	if typed := prompted.FindAllStringSubmatch(text, -1); typed != nil {
		language, text = Shell, ""
		for _, line := range typed {
			text += line[1] + "\n"
		}
	}
	return Example{Place: place, Language: language, Text: text}
}

// Calls returns the arguments of each call of a program in a shell example, or in the JSON settings of an MCP client.
func (e Example) Calls(program string) (calls [][]string, err error) {
	if e.Language == "json" {
		var settings any
		_ = json.Unmarshal([]byte(e.Text), &settings) // other JSON names no program
		return configuredCalls(settings, program), nil
	} else if e.Language != Shell {
		return nil, nil
	}
	script, err := syntax.NewParser().Parse(strings.NewReader(e.Text), e.Place)
	if err != nil {
		return nil, err
	}
	for node := range syntax.Preorder(script) {
		call, is := node.(*syntax.CallExpr)
		if !is {
			continue
		}
		words, err := expand.Fields(&expand.Config{Env: expand.FuncEnviron(placeholder), CmdSubst: nothing, ProcSubst: someFile}, call.Args...)
		if err != nil {
			return nil, err
		}
		for i, word := range words {
			if names(word, program) && (i == 0 || words[i-1] == "sudo" || words[i-1] == "--") {
				calls = append(calls, words[i+1:])
			}
		}
	}
	return calls, nil
}

func configuredCalls(settings any, program string) (calls [][]string) {
	object, _ := settings.(map[string]any)
	if command, _ := object["command"].(string); names(command, program) {
		listed, _ := object["args"].([]any)
		var args []string
		for _, arg := range listed {
			text, _ := arg.(string)
			args = append(args, text)
		}
		return [][]string{args}
	}
	for _, inner := range object {
		calls = append(calls, configuredCalls(inner, program)...)
	}
	return calls
}

func names(word, program string) bool { return word == program || strings.HasSuffix(word, "/"+program) }

// placeholder gives each variable its own name for a value.
func placeholder(name string) string {
	if name == "IFS" {
		return ""
	}
	return name
}

func nothing(io.Writer, *syntax.CmdSubst) error { return nil }

func someFile(*syntax.ProcSubst) (string, error) { return "FILE", nil }
