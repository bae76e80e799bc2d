// Package provider asks models for JSON: Ollama, OpenAI's Responses API, and any server with Chat Completions.
package provider

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"mobagent/planner/llm"
)

const (
	// shortestKey tells a real key from a placeholder such as "none", which is no secret and may be any word.
	shortestKey = 8
	// idleConnection outlasts the steps between two calls. After it, a client that was dropped holds no goroutine.
	idleConnection = 90 * time.Second
)

// A Client is an llm.Model behind HTTP. It is safe for concurrent use.
type Client struct {
	config Config
	base   *url.URL
	wire   wire
	blind  atomic.Bool // the server has refused a picture
}

// A wire is one protocol.
type wire interface {
	sees(ctx context.Context) (bool, error)
	ask(ctx context.Context, request llm.Request) (llm.Reply, error)
}

// New checks a configuration. It opens no connection.
func New(config Config) (*Client, error) {
	config, err := config.resolved()
	if err != nil {
		return nil, err
	}
	c := &Client{config: config}
	if c.base, err = parseURL(config.BaseURL, "http", "https"); err != nil {
		return nil, fmt.Errorf("the model's base URL %w", err)
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, IdleConnTimeout: idleConnection}
	if config.Proxy != "" {
		proxy, err := parseURL(config.Proxy, "http", "https", "socks5", "socks5h")
		if err != nil {
			return nil, fmt.Errorf("the proxy %w", err)
		}
		transport.Proxy = http.ProxyURL(proxy)
	}
	web := &http.Client{Transport: bounded{transport}, CheckRedirect: stayPut}
	if providers[config.Provider].protocol == ollamaChat {
		c.wire = newOllama(config, c.base, web)
	} else {
		c.wire = newOpenAI(config, c.base, web)
	}
	return c, nil
}

// stayPut follows no redirect, which would send the screen to an address that the user did not name.
func stayPut(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// Name is the model's name at its provider.
func (c *Client) Name() string { return c.config.Model }

// Price returns what the user says that this model costs.
func (c *Client) Price() (price llm.Price, known bool) {
	if price, known = c.config.Prices[c.config.Model]; !known {
		price, known = c.config.Prices[""]
	}
	return price, known
}

// Sees reports whether the model takes pictures.
func (c *Client) Sees(ctx context.Context) (bool, error) {
	if c.config.Vision != nil {
		return *c.config.Vision, nil
	}
	call, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()
	sees, err := c.wire.sees(call)
	return sees && !c.blind.Load(), c.explain(ctx, call, err)
}

// Ask sends one request, with the retries that the configuration allows.
func (c *Client) Ask(ctx context.Context, request llm.Request) (llm.Reply, error) {
	call, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()
	reply, err := c.wire.ask(call, request)
	if r, is := errors.AsType[*refusal](err); is && len(request.Pictures) > 0 && c.config.Vision == nil && r.mentions("image", "vision", "multimodal") {
		c.blind.Store(true)
		return llm.Reply{}, llm.ErrNoVision
	}
	if err != nil {
		return llm.Reply{}, c.explain(ctx, call, err)
	}
	reply.Text = c.Redact(reply.Text)
	used := &reply.Usage
	if used.Input <= 0 && used.Output <= 0 { // a server that does not count must not void the limits
		*used = llm.Usage{Input: request.Tokens(), Output: llm.EstimateTokens(reply.Text)}
	}
	price, _ := c.Price()
	used.Calls, used.Cached = 1, min(used.Cached, used.Input)
	used.Cost = price.Of(*used)
	return reply, nil
}

// Redact hides the client's key in a text.
func (c *Client) Redact(text string) string {
	if len(c.config.Key) < shortestKey {
		return text
	}
	return strings.ReplaceAll(text, c.config.Key, "•••")
}
