package farm

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestAJobRunsAgainOnlyWhenThatIsSafe(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		job, touched := Job{State: Queued, Repeatable: rapid.Bool().Draw(t, "repeatable")}, 0
		for job.State == Queued {
			if job.Cancelling || len(job.Attempts) == MaxAttempts || touched > 0 && !job.Repeatable {
				t.Fatalf("queued again: %+v", job)
			}
			outcome := Outcome{State: rapid.SampledFrom([]State{Passed, Failed, Interrupted, Interrupted}).Draw(t, "state"), Untouched: rapid.Bool().Draw(t, "untouched")}
			if !outcome.Untouched {
				touched++
			}
			job.Attempts, job.Cancelling = append(job.Attempts, Attempt{}), rapid.IntRange(0, 4).Draw(t, "cancel") == 4
			job.end(outcome, time.Time{})
		}
		if job.State != job.Latest().State || (job.Code() == 0) != (job.State == Passed) {
			t.Fatalf("%+v has the code %d", job, job.Code())
		}
	})
}

// This is a record as the first release stored it.
const firstFormat = `{"format":1,"id":"k3vq7abzmx-2","state":"failed","spec":{"name":"a.flow","flow":"a.flow","dir":".","files":["a.flow"],
"parcel":{"name":"p","size":9},"secrets":["PIN"],"timeout_ns":1000000000},"selector":["android=15"],"submitted":"2027-01-02T10:00:00Z",
"attempts":[{"worker":"w","session":"s","device":"d","started":"2027-01-02T10:00:01Z","state":"failed","code":3,"results":{"name":"r","size":7}}]}`

func TestStoredRecordsOpen(t *testing.T) {
	var job Job
	if err := decode([]byte(firstFormat), &job); err != nil || job.Code() != CodeUnavailable || job.Latest().Results.Size != 7 || job.Spec.Timeout != time.Second {
		t.Errorf("%v: %+v", err, job)
	}
	if err := decode([]byte(`{"format":2,"state":{"new":true}}`), &job); !errors.Is(err, errFormat) {
		t.Errorf("a later format gave %v", err)
	}
}

func FuzzRecord(f *testing.F) {
	f.Add([]byte(firstFormat))
	f.Fuzz(func(t *testing.T, data []byte) {
		var offer ticket
		if decode(data, &offer) != nil {
			return
		}
		if _, err := jobSubject(offer.ID); err == nil && (!filepath.IsLocal(offer.ID) || filepath.Base(offer.ID) != offer.ID) {
			t.Fatalf("%q is no folder's name", offer.ID)
		}
		if again, err := json.Marshal(offer); err == nil && decode(again, &offer) != nil {
			t.Fatalf("%s cannot be read back", again)
		}
	})
}
