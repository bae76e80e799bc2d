package farm_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"mobagent/internal/farm"
	"mobagent/internal/farm/access"
	"mobagent/internal/farm/farmtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// join returns a session with one device, "a".
func join(t *testing.T, client *farm.Client, lease time.Duration) *farm.Session {
	session := must(client.Join(t.Context(), "w", lease))
	t.Cleanup(session.Abandon)
	if err := session.Show(farm.Device{Serial: "a"}); err != nil {
		t.Fatal(err)
	}
	return session
}

func nextTicket(t *testing.T, client *farm.Client) (ticket *farm.Ticket) {
	farmtest.Until(t, "a ticket comes", func() bool {
		ticket = must(must(client.Queue(t.Context(), nil)).Take())
		return ticket != nil
	})
	return ticket
}

func TestTheLastWorkerIsGivenUpByWhoeverLooks(t *testing.T) {
	t.Parallel()
	client := farmtest.Client(t, farmtest.Serve(t))
	jobs := farmtest.Submit(t, client, farm.Job{})
	session := join(t, client, time.Second)
	claimed := must(session.Claim(nextTicket(t, client), "a"))
	session.Abandon()
	farmtest.Until(t, "the worker is gone", func() bool {
		client.ReapOverdue(t.Context())
		return len(must(client.Workers(t.Context()))) == 0
	})
	if job := must(client.Jobs(t.Context(), claimed.ID))[0]; job.State != farm.Interrupted || job.ID != jobs[0].ID || len(must(client.Backlogs(t.Context()))) > 0 {
		t.Errorf("%+v", job)
	}
}

func TestATicketIsEnoughAndASecondDoesNoHarm(t *testing.T) {
	t.Parallel()
	address := farmtest.Serve(t)
	client, js := farmtest.Client(t, address), must(jetstream.New(farmtest.Connect(t, access.Options{Servers: address})))
	jobs := []farm.Job{{}}
	if err := farm.Name(jobs); err != nil {
		t.Fatal(err)
	}
	// The submitter died before it wrote the record.
	ticket := string(must(json.Marshal(jobs[0])))
	for _, message := range []string{"no job", `{"format":2}`, ticket, ticket} {
		must(js.Publish(t.Context(), "mobagent.queue.q", []byte(message)))
	}
	session := join(t, client, time.Minute)
	for _, complaint := range []string{"is no job", "another version"} {
		if _, err := session.Claim(nextTicket(t, client), "a"); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Fatalf("%v, want %q", err, complaint)
		}
	}
	if first, second := must(session.Claim(nextTicket(t, client), "a")), must(session.Claim(nextTicket(t, client), "a")); first == nil || second != nil {
		t.Fatalf("claimed %v and %v", first, second)
	}
	farmtest.Until(t, "only the later format's job is left", func() bool { return must(client.Backlogs(t.Context()))[0].Jobs == 1 })
}

func TestCancellingEmptiesTheQueue(t *testing.T) {
	t.Parallel()
	client := farmtest.Client(t, farmtest.Serve(t))
	jobs := farmtest.Submit(t, client, make([]farm.Job, 12)...)
	if found := must(client.Jobs(t.Context(), farm.Submission(jobs[0].ID))); len(found) != 12 || found[9].ID != jobs[9].ID {
		t.Fatalf("%+v", found)
	}
	must(client.Cancel(t.Context(), jobs[1:]))
	if status := must(client.Status(t.Context())); status.Queues[0].Jobs != 1 || status.Queues[0].Devices != 0 || status.Jobs != 12 {
		t.Errorf("%+v", status)
	}
}

func TestFilesComeBackWholeUntilTheyExpire(t *testing.T) {
	t.Parallel()
	conn := farmtest.Connect(t, access.Options{Servers: farmtest.Serve(t)})
	client := must(farm.Open(t.Context(), conn, farm.Storage{Room: 10 << 20}))
	jobs := farmtest.Submit(t, client, farm.Job{})
	data := make([]byte, 9<<20)
	_, _ = rand.Read(data)
	blob := must(client.Upload(t.Context(), bytes.NewReader(data), int64(len(data))))
	var back bytes.Buffer
	if err := client.Download(t.Context(), blob, &back); err != nil || !bytes.Equal(back.Bytes(), data) {
		t.Fatalf("%d bytes came back: %v", back.Len(), err)
	}
	if _, err := client.Upload(t.Context(), bytes.NewReader(data), int64(len(data))); !errors.Is(err, farm.ErrFull) {
		t.Errorf("past the room: %v", err)
	}

	must(farm.Open(t.Context(), conn, farm.Storage{Keep: 3 * time.Minute}))
	if status := must(must(farm.Open(t.Context(), conn, farm.Storage{})).Status(t.Context())); status.Keep != 3*time.Minute || status.Jobs != 1 {
		t.Errorf("%+v", status)
	}
	must(farm.Open(t.Context(), conn, farm.Storage{Keep: 200 * time.Millisecond}))
	farmtest.Until(t, "all has expired", func() bool {
		status := must(client.Status(t.Context()))
		return status.Jobs == 0 && status.Bytes == 0 && len(status.Queues) == 0
	})
	if _, err := client.Jobs(t.Context(), jobs[0].ID); !errors.Is(err, farm.ErrNoJob) {
		t.Error(err)
	}
}

func TestMoreReplicasThanServersAreRefused(t *testing.T) {
	t.Parallel()
	_, err := farm.Open(t.Context(), farmtest.Connect(t, access.Options{Servers: farmtest.Serve(t)}), farm.Storage{Replicas: 3})
	if err == nil || !strings.Contains(err.Error(), "--replicas") {
		t.Error(err)
	}
}
