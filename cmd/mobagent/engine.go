package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"mobagent/perception"
)

// A loadingEngine is an engine whose models load while a command decodes a picture or starts a browser.
type loadingEngine struct {
	cancel context.CancelFunc
	done   chan struct{}
	engine *perception.Engine
	err    error
}

func loadEngine(c *cli.Context) *loadingEngine {
	ctx, cancel := context.WithCancel(c.Context)
	l := &loadingEngine{cancel: cancel, done: make(chan struct{})}
	options := perceptionOptions(c)
	go func() {
		defer close(l.done)
		l.engine, l.err = perception.New(ctx, options)
	}()
	return l
}

func (l *loadingEngine) wait() (*perception.Engine, error) {
	<-l.done
	return l.engine, l.err
}

// abandon stops a download in progress, and frees whatever has loaded.
func (l *loadingEngine) abandon() {
	l.cancel()
	if engine, err := l.wait(); err == nil {
		closeAll(engine)
	}
}
