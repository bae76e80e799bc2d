package mcpserver

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"mobagent/executor/android"
	"mobagent/internal/testphone"
	"mobagent/perception"
)

var (
	engine = sync.OnceValues(func() (*perception.Engine, error) {
		if os.Getenv("MOBAGENT_MODELS") == "" {
			return nil, fmt.Errorf("MOBAGENT_MODELS is not set; run `make test`")
		}
		return perception.New(context.Background(), perception.Options{ModelDir: os.Getenv("MOBAGENT_MODELS")})
	})
	appPage, _ = os.ReadFile("testdata/app.html")
)

type given = map[string]any

// A client is the SDK's own, on a server whose project is a new folder.
type client struct {
	*mcp.ClientSession
	t        *testing.T
	progress chan string
}

func connect(t *testing.T, phones *testphone.Server, options Options) *client {
	t.Chdir(t.TempDir())
	if options.Engine == nil {
		options.Engine = func(context.Context) (*perception.Engine, error) { return engine() }
	}
	options.Phone = func(serial string, _ io.Writer) android.Options {
		return android.Options{Serial: serial, Server: phones.Address}
	}
	ours, theirs := mcp.NewInMemoryTransports()
	served := make(chan error)
	go func() { served <- Serve(context.Background(), theirs, options) }()
	c := &client{t: t, progress: make(chan string, 100)}
	var err error
	c.ClientSession, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) { c.progress <- r.Params.Message },
	}).Connect(t.Context(), ours, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		c.Close()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return c
}

type answer struct {
	t       *testing.T
	text    string
	picture []byte
}

func (c *client) call(fails bool, tool string, arguments given) answer {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		c.t.Fatal(err)
	}
	a := answer{t: c.t, text: result.Content[0].(*mcp.TextContent).Text}
	if len(result.Content) > 1 {
		a.picture = result.Content[1].(*mcp.ImageContent).Data
	}
	if result.IsError != fails {
		c.t.Fatalf("%s %v: failed is %t:\n%s", tool, arguments, result.IsError, a.text)
	}
	return a
}

func (c *client) ok(tool string, arguments given) answer {
	c.t.Helper()
	return c.call(false, tool, arguments)
}

func (c *client) fails(tool string, arguments given) answer {
	c.t.Helper()
	return c.call(true, tool, arguments)
}

func step(format string, values ...any) given { return given{"step": fmt.Sprintf(format, values...)} }

func (a answer) has(parts ...string) answer {
	a.t.Helper()
	for _, part := range parts {
		if !strings.Contains(a.text, part) {
			a.t.Errorf("no %s in:\n%s", part, a.text)
		}
	}
	return a
}

func (a answer) lacks(part string) answer {
	a.t.Helper()
	if strings.Contains(a.text, part) {
		a.t.Errorf("%s is in:\n%s", part, a.text)
	}
	return a
}

// number returns that of the nth element, from 0, whose line starts with these words.
func (a answer) number(words string, nth int) string {
	a.t.Helper()
	found := regexp.MustCompile(`(?m)^(?:[+~] )?(\[\d+\]) `+regexp.QuoteMeta(words)).FindAllStringSubmatch(a.text, -1)
	if len(found) <= nth {
		a.t.Fatalf("no %s in:\n%s", words, a.text)
	}
	return found[nth][1]
}

// A site serves the test page, hears what is done on it, and can change its heading.
type site struct {
	*httptest.Server
	deeds, headings chan string
	drawn           chan struct{}
}

func newSite(t *testing.T) *site {
	s := &site{deeds: make(chan string, 100), headings: make(chan string), drawn: make(chan struct{}, 1)}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/deed":
			deed, _ := io.ReadAll(r.Body)
			s.deeds <- string(deed)
		case "/drawn":
			s.drawn <- struct{}{}
		case "/headings":
			w.Header().Set("Content-Type", "text/event-stream")
			select {
			case heading := <-s.headings:
				fmt.Fprintf(w, "retry: 10\ndata: %s\n\n", heading)
			case <-r.Context().Done():
			}
		default:
			_, _ = w.Write(appPage)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *site) retitle(heading string) {
	s.headings <- heading
	<-s.drawn
}

// expect waits for deeds, and fails on any other before or among them.
func (s *site) expect(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for range want {
		select {
		case deed := <-s.deeds:
			got = append(got, deed)
		case <-time.After(time.Minute):
		}
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) || len(s.deeds) > 0 {
		t.Fatalf("the page heard %q and %d more, want %q", got, len(s.deeds), want)
	}
}
