package provider

import (
	"cmp"
	"context"
	"errors"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared"
	"github.com/tidwall/gjson"

	"mobagent/planner/llm"
)

const (
	// longestChain starts a thread afresh before its old screens cost more than they help.
	longestChain = 8
	// mostThreads bounds what a long-lived client remembers. A forgotten thread only starts afresh.
	mostThreads = 256
)

// A link is the latest response of a thread, and how many came before it.
type link struct {
	id     string
	length int
}

// respond asks through the Responses API.
func (o *openAI) respond(ctx context.Context, request llm.Request, spoken dialect, options []option.RequestOption) (llm.Reply, error) {
	content := responses.ResponseInputMessageContentListParam{responses.ResponseInputContentParamOfInputText(request.Prompt)}
	for _, picture := range request.Pictures {
		content = append(content, responses.ResponseInputContentUnionParam{OfInputImage: &responses.ResponseInputImageParam{
			ImageURL: openai.String(dataURL(picture)), Detail: responses.ResponseInputImageDetail(cmp.Or(o.config.Detail, "auto")),
		}})
	}
	chained := !spoken.unchained && request.Thread != ""
	params := responses.ResponseNewParams{
		Model:           o.config.Model,
		Instructions:    openai.String(request.System), // a chain does not carry them
		MaxOutputTokens: openai.Int(int64(cmp.Or(o.config.MaxOutput, openAIOutput))),
		Store:           openai.Bool(chained),
		Reasoning:       shared.ReasoningParam{Effort: shared.ReasoningEffort(o.config.Think)},
	}
	params.Input.OfInputItemList = responses.ResponseInputParam{responses.ResponseInputItemParamOfMessage(content, responses.EasyInputMessageRoleUser)}
	switch spoken.format {
	case bySchema:
		params.Text.Format.OfJSONSchema = &responses.ResponseFormatTextJSONSchemaConfigParam{
			Name: request.Schema.Name, Schema: strictSchema(request.Schema), Strict: openai.Bool(true),
		}
	case anyJSON:
		params.Text.Format.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	case anyText:
	}
	var last link
	if chained {
		if last = o.lastOf(request.Thread); last.id != "" {
			params.PreviousResponseID = openai.String(last.id)
		}
	}
	service := responses.NewResponseService(o.options...)
	response, err := service.New(ctx, params, options...)
	if err != nil {
		return llm.Reply{}, err
	} else if response.Error.Message != "" {
		return llm.Reply{}, errors.New(response.Error.Message)
	}
	if chained {
		o.extend(request.Thread, link{response.ID, last.length + 1})
	}
	used := response.Usage
	declined := gjson.Get(response.RawJSON(), `output.#(type=="message").content.#(type=="refusal").refusal`).Str
	return llm.Reply{
		Text: cmp.Or(response.OutputText(), declined), Cut: response.IncompleteDetails.Reason != "",
		Usage: llm.Usage{Input: int(used.InputTokens), Cached: int(used.InputTokensDetails.CachedTokens), Output: int(used.OutputTokens)},
	}, nil
}

func (o *openAI) lastOf(thread string) link {
	o.mu.Lock()
	defer o.mu.Unlock()
	if last := o.threads[thread]; last.length < longestChain {
		return last
	}
	return link{}
}

func (o *openAI) extend(thread string, latest link) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.threads) > mostThreads {
		clear(o.threads)
	}
	o.threads[thread] = latest
}
