package provider

import (
	"cmp"
	"context"
	"errors"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/shared"
	"github.com/tidwall/gjson"

	"mobagent/planner/llm"
)

// complete asks through Chat Completions.
func (o *openAI) complete(ctx context.Context, request llm.Request, spoken dialect, options []option.RequestOption) (llm.Reply, error) {
	question := openai.UserMessage(request.Prompt)
	if len(request.Pictures) > 0 {
		parts := []openai.ChatCompletionContentPartUnionParam{openai.TextContentPart(request.Prompt)}
		for _, picture := range request.Pictures {
			parts = append(parts, openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: dataURL(picture), Detail: o.config.Detail}))
		}
		question = openai.UserMessage(parts)
	}
	params := openai.ChatCompletionNewParams{
		Model: o.config.Model, Messages: []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(request.System), question},
		ReasoningEffort: shared.ReasoningEffort(o.config.Think),
	}
	if limit := openai.Int(int64(cmp.Or(o.config.MaxOutput, openAIOutput))); spoken.maxTokens {
		params.MaxTokens = limit
	} else {
		params.MaxCompletionTokens = limit
	}
	switch spoken.format {
	case bySchema:
		params.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{
			Name: request.Schema.Name, Schema: strictSchema(request.Schema), Strict: openai.Bool(true),
		}}
	case anyJSON:
		params.ResponseFormat.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	case anyText:
	}
	service := openai.NewChatCompletionService(o.options...)
	completion, err := service.New(ctx, params, options...)
	if err != nil {
		return llm.Reply{}, err
	}
	if said := gjson.Get(completion.RawJSON(), "error"); said.Type != gjson.Null && len(completion.Choices) == 0 {
		return llm.Reply{}, errors.New(cmp.Or(said.Get("message").Str, said.String()))
	}
	used := completion.Usage
	cached := cmp.Or(used.PromptTokensDetails.CachedTokens, gjson.Get(used.RawJSON(), "prompt_cache_hit_tokens").Int()) // DeepSeek's name
	reply := llm.Reply{Usage: llm.Usage{Input: int(used.PromptTokens), Cached: int(cached), Output: int(used.CompletionTokens)}}
	if len(completion.Choices) > 0 {
		choice := completion.Choices[0]
		reply.Text, reply.Cut = cmp.Or(choice.Message.Content, choice.Message.Refusal), choice.FinishReason == "length"
	}
	return reply, nil
}
