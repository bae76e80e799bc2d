package llm

import (
	"encoding/json"
	"fmt"
	"strings"
)

// A Schema describes a JSON value. It keeps its fields in order, because a model writes them in the schema's order
// and must give its reason before its decision.
type Schema struct {
	Name     string // of a field, or of a whole reply
	Type     string
	Enum     []string
	Items    *Schema
	MaxItems int
	Fields   []Schema
	Nullable bool
	// Optional lets a field be left out, or be null where the server wants every field.
	Optional bool
}

// JSON writes the schema. A strict one follows OpenAI's rules for structured output.
func (s Schema) JSON(strict bool) json.RawMessage {
	parts := []string{`"type":` + marshal(s.Type)}
	if s.Nullable || s.Optional && strict {
		parts[0] = `"type":` + marshal([]string{s.Type, "null"})
	}
	if s.Enum != nil {
		parts = append(parts, `"enum":`+marshal(s.Enum))
	}
	if s.Items != nil {
		parts = append(parts, `"items":`+string(s.Items.JSON(strict)))
	}
	if s.MaxItems > 0 {
		parts = append(parts, fmt.Sprintf(`"maxItems":%d`, s.MaxItems))
	}
	if s.Type == "object" {
		properties, required := []string{}, []string{}
		for _, field := range s.Fields {
			properties = append(properties, marshal(field.Name)+":"+string(field.JSON(strict)))
			if strict || !field.Optional {
				required = append(required, field.Name)
			}
		}
		parts = append(parts, `"properties":{`+strings.Join(properties, ",")+`}`, `"required":`+marshal(required), `"additionalProperties":false`)
	}
	return json.RawMessage("{" + strings.Join(parts, ",") + "}")
}

func marshal[T string | []string](value T) string {
	text, _ := json.Marshal(value) // strings cannot fail
	return string(text)
}
