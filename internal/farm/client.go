package farm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// DefaultKeep is how long jobs and their files stay: long enough to look at a failure after a weekend.
const DefaultKeep = 7 * 24 * time.Hour

// MinKeep is the shortest that makes sense: a record must outlast the job that it is about.
const MinKeep = time.Hour

const (
	jobPrefix    = "mobagent.job."
	queuePrefix  = "mobagent.queue."
	workerPrefix = "mobagent.fleet.worker."
	lockPrefix   = "mobagent.fleet.device."
	// changedPrefix is where the server repeats a job's subject once a change is stored.
	changedPrefix = "mobagent.changed."
	// newsSubject tells the workers of a queue that may be new to them.
	newsSubject = "mobagent.news"
	filesBucket = "MOBAGENT_FILES"
	// roomKey holds Storage.Room in the bucket's metadata. A real limit would reserve the bytes, which a server whose
	// disk has filled up for other reasons then cannot honour.
	roomKey = "mobagent.room"
)

// Storage says how the farm's streams are kept. A zero leaves what an existing farm has, and is the default for a new one.
type Storage struct {
	// Replicas defaults to 3 in a cluster and 1 otherwise.
	Replicas int
	Keep     time.Duration
	// Room is how many bytes the files may take. Past it only uploads fail, where a full server would refuse the records too.
	Room int64
}

// A Client is one process's view of a farm. It is safe for concurrent use.
type Client struct {
	conn                       *nats.Conn
	js                         jetstream.JetStream
	jobs, queue, fleet, chunks jetstream.Stream
	files                      jetstream.ObjectStore
}

// Open finds the farm's streams, and makes those that are missing. The connection stays the caller's to close.
func Open(ctx context.Context, conn *nats.Conn, storage Storage) (*Client, error) {
	js, err := jetstream.New(conn, jetstream.WithPublishAsyncTimeout(requestTimeout))
	if err != nil {
		return nil, err
	}
	c := &Client{conn: conn, js: js}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// The records are streams and not key-value buckets, whose reads any replica may answer, however far behind it is.
	for _, part := range []struct {
		stream *jetstream.Stream
		config jetstream.StreamConfig
	}{
		{&c.jobs, jetstream.StreamConfig{
			Name: "MOBAGENT_JOBS", Subjects: []string{jobPrefix + ">"}, MaxMsgsPerSubject: 1, MaxAge: DefaultKeep,
			RePublish: &jetstream.RePublish{Source: jobPrefix + ">", Destination: changedPrefix + jobPrefix + ">", HeadersOnly: true},
		}},
		{&c.queue, jetstream.StreamConfig{Name: "MOBAGENT_QUEUE", Subjects: []string{queuePrefix + "*"}, Retention: jetstream.WorkQueuePolicy, MaxAge: DefaultKeep}},
		{&c.fleet, jetstream.StreamConfig{Name: "MOBAGENT_FLEET", Subjects: []string{workerPrefix + "*", lockPrefix + "*"}, MaxMsgsPerSubject: 1}},
		{&c.chunks, jetstream.StreamConfig{Name: "OBJ_" + filesBucket, MaxAge: DefaultKeep}},
	} {
		err = retry(ctx, setupTimeout, func(ctx context.Context) (err error) {
			*part.stream, err = c.ensure(ctx, part.config, storage)
			return err
		})
		if err != nil {
			return nil, explainSetup(part.config.Name, err)
		}
	}
	return c, retry(ctx, requestTimeout, func(ctx context.Context) (err error) {
		c.files, err = js.ObjectStore(ctx, filesBucket)
		return err
	})
}

func (c *Client) ensure(ctx context.Context, config jetstream.StreamConfig, storage Storage) (jetstream.Stream, error) {
	prompt, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	stream, err := c.js.Stream(prompt, config.Name)
	switch {
	case errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return nil, final{errors.New("JetStream is not enabled on this server or account\n  Start nats-server with --jetstream, or use `mobagent farm serve`")}
	case errors.Is(err, jetstream.ErrStreamNotFound):
		if config.Replicas = 1; c.conn.ConnectedClusterName() != "" {
			config.Replicas = 3
		}
		return c.create(ctx, storage.applyTo(config))
	case err != nil:
		return nil, err
	}
	has := stream.CachedInfo().Config
	if wanted := storage.applyTo(has); wanted.Replicas != has.Replicas || wanted.MaxAge != has.MaxAge || wanted.Metadata[roomKey] != has.Metadata[roomKey] {
		return c.js.UpdateStream(ctx, wanted)
	}
	return stream, nil
}

func (s Storage) applyTo(config jetstream.StreamConfig) jetstream.StreamConfig {
	if config.Replicas = cmp.Or(s.Replicas, config.Replicas); config.MaxAge > 0 {
		config.MaxAge = cmp.Or(s.Keep, config.MaxAge)
		config.Duplicates = min(config.Duplicates, config.MaxAge) // or the server refuses it
	}
	if s.Room > 0 && config.Name == "OBJ_"+filesBucket {
		config.Metadata = map[string]string{roomKey: strconv.FormatInt(s.Room, 10)}
	}
	return config
}

func (c *Client) create(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	var err error
	if config.Subjects == nil {
		_, err = c.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: filesBucket, TTL: config.MaxAge, Replicas: config.Replicas, Metadata: config.Metadata})
	} else {
		_, err = c.js.CreateStream(ctx, config)
	}
	if err != nil && !errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) { // then another process was first
		return nil, err
	}
	return c.js.Stream(ctx, config.Name)
}

func explainSetup(name string, err error) error {
	if code := apiCode(err); code == codeNoPeers || code == codeNoReplicas {
		return fmt.Errorf("%s: %w\n  Start all the servers of the cluster, or give a smaller --replicas", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}
