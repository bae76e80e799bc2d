package provider

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAnAnswerOfTinyValuesIsRefusedBeforeItIsDecoded(t *testing.T) {
	for count, want := range map[int]error{maxValues: nil, maxValues + 1: errTooManyValues} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, `{"choices":[`+strings.Repeat("{},", count)+"{}]}")
		}))
		defer server.Close()
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL, nil)
		response, err := bounded{server.Client().Transport}.RoundTrip(request)
		if err != nil {
			t.Fatal(err)
		}
		_, err = io.ReadAll(response.Body)
		if _ = response.Body.Close(); !errors.Is(err, want) {
			t.Errorf("%d values: %v", count, err)
		}
	}
}
