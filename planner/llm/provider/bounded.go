package provider

import (
	"bytes"
	"errors"
	"io"
	"net/http"
)

const (
	// maxBody is far above any reply, and keeps a broken server from filling the memory.
	maxBody = 8 << 20
	// maxValues does the same for a body of tiny values, each of which becomes a struct of a kilobyte or more.
	maxValues = 20_000
)

var errTooManyValues = errors.New("the answer has too many values")

// bounded refuses an answer that is larger than any reply, before it is decoded.
type bounded struct{ http.RoundTripper }

func (b bounded) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := b.RoundTripper.RoundTrip(request)
	if err == nil {
		response.Body = &counted{ReadCloser: http.MaxBytesReader(nil, response.Body, maxBody)}
	}
	return response, err
}

// counted counts the JSON values that pass by their commas, also those in strings, which is near enough for a limit.
type counted struct {
	io.ReadCloser
	values int
}

func (c *counted) Read(p []byte) (int, error) {
	n, err := c.ReadCloser.Read(p)
	if c.values += bytes.Count(p[:n], []byte{','}); c.values > maxValues {
		return 0, errTooManyValues
	}
	return n, err
}
