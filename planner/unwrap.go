package planner

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// maxReply is far above any honest reply, in bytes.
const maxReply = 64 << 10

var objectStart = regexp.MustCompile(`\{\s*"`)

// decode reads the one JSON object of a reply, whatever is wrapped around it: thinking, a code fence, tags or prose.
func decode(reply string, into any) error {
	if len(reply) > maxReply {
		return errors.New("it is far too long")
	}
	if reply = strings.TrimSpace(reply); !strings.HasPrefix(reply, "{") {
		if _, after, thought := strings.Cut(reply, "</think>"); thought {
			reply = after
		} else if strings.HasPrefix(reply, "<think>") {
			return errors.New("it holds only thinking") // a draft in there is no decision
		}
	}
	start := strings.IndexByte(reply, '{')
	if strings.TrimSpace(reply) == "" {
		return errors.New("it is empty")
	} else if start < 0 {
		return errors.New("it holds no JSON object")
	}
	decoder := json.NewDecoder(strings.NewReader(reply[start:]))
	err := decoder.Decode(into)
	if mistyped, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return fmt.Errorf("%q cannot be a JSON %s", mistyped.Field, mistyped.Value)
	} else if err != nil {
		return fmt.Errorf("it is no valid JSON: %w", err)
	}
	if objectStart.MatchString(reply[start+int(decoder.InputOffset()):]) {
		return errors.New("it holds more than one JSON object")
	}
	return nil
}
