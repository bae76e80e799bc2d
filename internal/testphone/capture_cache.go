package testphone

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// cachedCaptures is room for every screen of a short flow, in two encodings.
const cachedCaptures = 32

// captures is shared by all phones, so that many on the same screen cost one painting.
var captures, _ = lru.New[string, func() []byte](cachedCaptures)

// cached returns what build returned for this key, and builds it once however many ask at a time.
func cached(key string, build func() []byte) []byte {
	fresh := sync.OnceValue(build)
	if known, found := captures.Get(key); found {
		return known()
	}
	if known, found, _ := captures.PeekOrAdd(key, fresh); found {
		return known()
	}
	return fresh()
}
