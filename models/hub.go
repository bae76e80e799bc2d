package models

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// errNoAnswer marks a failure that asking for another file would not mend.
var errNoAnswer = errors.New("the hub did not answer")

// maxSettingsBytes is twenty times the largest inference.yml.
const maxSettingsBytes = 4 << 20

// fetchModel asks for the pinned revision, then for main, which is all that some mirrors serve. Both are held to the same hash.
func (s *Store) fetchModel(ctx context.Context, model Model) (graph, settings []byte, err error) {
	for _, revision := range []string{model.Revision, "main"} {
		graph, settings, err = s.fetchRevision(ctx, model, revision)
		if err == nil || errors.Is(err, errNoAnswer) {
			break
		}
	}
	return graph, settings, err
}

func (s *Store) fetchRevision(ctx context.Context, model Model, revision string) (graph, settings []byte, err error) {
	folder := fmt.Sprintf("%s/PaddlePaddle/%s/resolve/%s/", s.endpoint, model.Repo, revision)
	graph, err = s.fetch(ctx, folder+graphFile, model.Bytes, func() io.Writer { return s.announce(model) })
	if err != nil {
		return nil, nil, err
	}
	if err := model.verify(graph); err != nil {
		return nil, nil, err
	}
	if !model.Reads {
		return graph, nil, nil
	}
	settings, err = s.fetch(ctx, folder+settingsFile, maxSettingsBytes, func() io.Writer { return io.Discard })
	if err == nil {
		_, err = parseDictionary(settings)
	}
	return graph, settings, err
}

// fetch gives up when the hub stays silent for the store's patience, however long the whole takes.
// Once the hub has agreed to send the file, begin supplies a writer that follows its progress.
func (s *Store) fetch(ctx context.Context, address string, limit int64, begin func() io.Writer) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(s.patience, func() { cancel(fmt.Errorf("silent for %s", s.patience)) })
	defer silence.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, fmt.Errorf("HF_ENDPOINT is not a URL: %w", withoutAddress(err))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%w at %s: %w", errNoAnswer, request.URL.Host, withoutAddress(err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", request.URL.Host, response.Status)
	}
	var body bytes.Buffer
	sink := io.MultiWriter(&body, begin(), heartbeat(func() { silence.Reset(s.patience) }))
	if _, err := io.Copy(sink, io.LimitReader(response.Body, limit)); err != nil {
		return nil, fmt.Errorf("%w in full at %s: %w", errNoAnswer, request.URL.Host, err)
	}
	return body.Bytes(), nil
}

// withoutAddress drops the URL from an error, since a mirror's may hold a password.
func withoutAddress(err error) error {
	if withAddress, ok := errors.AsType[*url.Error](err); ok {
		return withAddress.Err
	}
	return err
}

// A heartbeat is called at every write.
type heartbeat func()

func (beat heartbeat) Write(p []byte) (int, error) {
	beat()
	return len(p), nil
}

// announce draws a bar on a terminal, and writes one line anywhere else.
func (s *Store) announce(model Model) io.Writer {
	if file, ok := s.progress.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		fmt.Fprintf(s.progress, "downloading %s (%.1f MB)\n", model.Repo, float64(model.Bytes)/1e6)
		return io.Discard
	}
	return progressbar.NewOptions64(model.Bytes,
		progressbar.OptionSetWriter(s.progress),
		progressbar.OptionSetDescription("downloading "+model.Repo),
		progressbar.OptionShowBytes(true),
		progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionOnCompletion(func() { fmt.Fprintln(s.progress) }),
	)
}
