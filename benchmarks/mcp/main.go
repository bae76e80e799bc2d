// Command mcp drives the real program as an MCP client would. It times every tool, or watches a long session for leaks.
//
//	mcp [-program bin/mobagent] [-rounds 7]
//	testphones -- mcp -leaks 30m
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/signal"
	"path/filepath"
	"time"
)

//go:embed stock.html
var stockPage []byte

func main() {
	log.SetFlags(0)
	program := flag.String("program", "bin/mobagent", "the program to drive")
	rounds := flag.Int("rounds", 7, "how many times each call is timed")
	span := flag.Duration("leaks", 0, "watch a session of this `length` for growth, on a page and on the attached phone")
	duty := flag.Float64("duty", 0.5, "the `share` of that session's time that is spent in calls")
	flag.Parse()
	if err := run(*program, *rounds, *span, *duty); err != nil {
		log.Fatal(err)
	}
}

func run(program string, rounds int, span time.Duration, duty float64) error {
	if rounds < 1 || duty <= 0 || duty > 1 {
		return errors.New("-rounds must be 1 or more, and -duty above 0 and at most 1")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	program, err := filepath.Abs(program)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "mcp-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(stockPage) }))
	defer site.Close()
	bench := bench{program: program, dir: dir, site: site.URL}
	if span > 0 {
		return bench.watchForLeaks(ctx, span, duty)
	}
	return bench.timeTools(ctx, rounds)
}

type bench struct{ program, dir, site string }

// page is the address of a list with this many rows, whose words come from the seed.
func (b bench) page(rows, seed int) string {
	return fmt.Sprintf("%s/?rows=%d&seed=%d", b.site, rows, seed)
}
