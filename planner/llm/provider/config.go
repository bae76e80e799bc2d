package provider

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/ollama/ollama/envconfig"

	"mobagent/planner/llm"
)

const (
	// DefaultModel is small enough for a laptop, and takes pictures.
	DefaultModel = "qwen3.5:4b"
	// DefaultContext holds the instructions, a crowded map, a picture and the reply. Ollama's own default does not.
	DefaultContext = 8192
	// DefaultTimeout lets a local model load from a slow disk and answer on a CPU.
	DefaultTimeout = 5 * time.Minute
	// DefaultRetries outlasts a brief overload.
	DefaultRetries = 3
	// flexTimeout is what OpenAI advises for its flex tier.
	flexTimeout = 15 * time.Minute
	openAIURL   = "https://api.openai.com/v1"
)

// A Config says which model to ask, and how. The zero value is DefaultModel on the local Ollama, without retries.
type Config struct {
	// Provider is one of Names. If empty it is ollama, or openai-chat for a BaseURL that ends in /v1.
	Provider string
	// Model may start with a provider and a colon, as in "openai:gpt-5-mini". Then BaseURL and Key apply only if that is Provider.
	Model string
	// BaseURL and Key replace the provider's own, and its environment variables.
	BaseURL, Key string
	Proxy        string // replaces HTTPS_PROXY and HTTP_PROXY
	Timeout      time.Duration
	Retries      int
	// Vision overrides what the server says, or what is assumed, about pictures.
	Vision *bool
	// Detail is OpenAI's detail of a picture: low, high or auto.
	Detail string
	// MaxOutput caps a reply's tokens, thinking included.
	MaxOutput int
	// Think is an effort such as low or high; empty asks for no thinking where that can be asked.
	Think string
	// Context is Ollama's context size in tokens.
	Context int
	// Chain links the calls of a thread with previous_response_id, so the server has to store them.
	Chain bool
	// CacheKey and CacheLifetime steer OpenAI's prompt cache.
	CacheKey, CacheLifetime string
	// Flex asks for OpenAI's cheaper tier first.
	Flex bool
	// Prices are by model name; that of "" serves the rest.
	Prices map[string]llm.Price

	keySetting string // the provider's variable, where it applies
}

// A provider is a protocol with its usual address and key.
type provider struct {
	protocol               protocol
	url                    string
	urlSetting, keySetting string
}

type protocol int

const (
	ollamaChat protocol = iota
	openAIResponses
	chatCompletions
	eitherOpenAI
)

var providers = map[string]provider{
	"ollama":           {protocol: ollamaChat, urlSetting: "OLLAMA_HOST"},
	"openai":           {eitherOpenAI, openAIURL, "OPENAI_BASE_URL", "OPENAI_API_KEY"},
	"openai-responses": {openAIResponses, openAIURL, "OPENAI_BASE_URL", "OPENAI_API_KEY"},
	"openai-chat":      {chatCompletions, openAIURL, "OPENAI_BASE_URL", "OPENAI_API_KEY"},
	"deepseek":         {chatCompletions, "https://api.deepseek.com", "", "DEEPSEEK_API_KEY"},
	"lmstudio":         {protocol: chatCompletions, url: "http://localhost:1234/v1"},
	"llamacpp":         {protocol: chatCompletions, url: "http://localhost:8080/v1"},
	"vllm":             {protocol: chatCompletions, url: "http://localhost:8000/v1"},
}

// Names lists the names that Config.Provider takes.
func Names() []string { return slices.Sorted(maps.Keys(providers)) }

// URLSetting is the environment variable that holds a provider's address, or "".
func URLSetting(name string) string {
	return providers[strings.ToLower(cmp.Or(name, "ollama"))].urlSetting
}

// resolved fills in the defaults. A key in the environment never chooses the provider: only the user's word sends screens away.
func (c Config) resolved() (Config, error) {
	prefix, name, found := strings.Cut(c.Model, ":")
	prefixed := found && slices.Contains(Names(), prefix)
	implied := c.Provider == "" && !prefixed
	if c.Provider = strings.ToLower(c.Provider); c.Provider == "" {
		c.Provider = "ollama"
		if strings.HasSuffix(strings.TrimRight(c.BaseURL, "/"), "/v1") {
			c.Provider = "openai-chat"
		}
	}
	if prefixed {
		if prefix != c.Provider && (URLSetting(prefix) == "" || URLSetting(prefix) != URLSetting(c.Provider)) {
			c.BaseURL, c.Key = "", ""
		}
		c.Provider, c.Model = prefix, name
	}
	p, known := providers[c.Provider]
	if !known {
		return c, fmt.Errorf("unknown provider %q; use one of %s", c.Provider, strings.Join(Names(), ", "))
	}
	if p.protocol == ollamaChat {
		c.Model, c.BaseURL = cmp.Or(c.Model, DefaultModel), cmp.Or(c.BaseURL, envconfig.Host().String())
	} else if c.Model == "" {
		return c, fmt.Errorf("the provider %s has no default model; name one with --model", c.Provider)
	}
	own := cmp.Or(os.Getenv(p.urlSetting), p.url)
	// A path that ends in /v1 is no reason to hand a stranger's server the user's key for OpenAI.
	if c.BaseURL = cmp.Or(c.BaseURL, own); !implied || isLocalOr(c.BaseURL, own) {
		c.keySetting = p.keySetting
	}
	c.Key = strings.TrimSpace(cmp.Or(c.Key, os.Getenv(c.keySetting)))
	if c.Timeout == 0 && c.Flex {
		c.Timeout = flexTimeout
	}
	c.Timeout = cmp.Or(c.Timeout, DefaultTimeout)
	return c, nil
}

// isLocalOr reports whether an address is on this host, or on that of another address.
func isLocalOr(address, other string) bool {
	host := func(address string) string {
		if parsed, err := parseURL(address, "http", "https"); err == nil {
			return strings.ToLower(parsed.Hostname())
		}
		return ""
	}
	name := host(address)
	return name == "localhost" || net.ParseIP(name).IsLoopback() || name == host(other)
}

// parseURL reads an address without repeating it in an error, as it may hold a password.
func parseURL(address string, schemes ...string) (*url.URL, error) {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || !slices.Contains(schemes, parsed.Scheme) {
		return nil, errors.New("is no valid address; write it as http://host:port")
	}
	// A server that listens on 0.0.0.0 is on this host, and must not be reached through a proxy.
	if ip := net.ParseIP(parsed.Hostname()); ip != nil && ip.IsUnspecified() {
		parsed.Host = strings.TrimSuffix("127.0.0.1:"+parsed.Port(), ":")
	}
	return parsed, nil
}
