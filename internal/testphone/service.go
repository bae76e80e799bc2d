package testphone

import (
	"context"
	"io"
	"slices"
	"strings"
)

// open starts a service, or refuses it and returns nil.
func (p *Phone) open(ctx context.Context, l *link, id uint32, service string) *stream {
	kind, line, _ := strings.Cut(service, ":")
	options := strings.Split(kind, ",")
	packets, old := slices.Contains(options, "v2"), l.maxData == oldMaxData
	if kind != "sync" && (options[0] != "exec" && options[0] != "shell" || line == "" || packets && old) {
		l.send("CLSE", 0, id, nil)
		return nil
	}
	ctx, hangUp := context.WithCancel(ctx)
	s := &stream{link: l, id: id, acks: make(chan struct{}, 1), closed: ctx.Done(), hangUp: hangUp}
	run := func() { p.runCommand(ctx, line, packets, s) }
	switch {
	case kind == "sync":
		var in *io.PipeReader
		in, s.input = io.Pipe()
		context.AfterFunc(ctx, func() { _ = in.Close() })
		run = func() { p.receiveFiles(in, s) }
	case kind == "shell" && old:
		run = func() { p.runCommand(ctx, line, false, crlfWriter{s}) }
	}
	l.send("OKAY", id, id, nil)
	p.running.Go(func() {
		defer hangUp()
		run()
		l.send("CLSE", id, id, nil)
	})
	return s
}
