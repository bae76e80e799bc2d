package fleet

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"
)

// compete has each device look again and again, at its cost, until its time is up. It returns the time that each got.
func compete(t *turns, costs, until []time.Duration, during func()) []time.Duration {
	got := make([]time.Duration, len(costs))
	var devices sync.WaitGroup
	for i, cost := range costs {
		devices.Go(func() {
			ctx, cancel := context.WithTimeout(context.Background(), until[i])
			defer cancel()
			for who := new(account); ctx.Err() == nil && t.take(ctx, who) == nil; got[i] += cost {
				during()
				time.Sleep(cost)
				t.give(who, cost)
			}
		})
	}
	devices.Wait()
	return got
}

func TestAPhoneWithDearLooksGetsNoMoreTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const ms, end = time.Millisecond, time.Minute
		got := compete(&turns{free: 1}, []time.Duration{200 * ms, 20 * ms, 20 * ms, 20 * ms}, []time.Duration{end, end, end, end}, func() {})
		for _, share := range got {
			if share < 14*time.Second || share > 16*time.Second {
				t.Fatalf("a minute was shared as %v", got)
			}
		}
	})
}

func TestIdleTimeEarnsNoCredit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const cost = 10 * time.Millisecond
		shared := &turns{free: 1}
		var early sync.WaitGroup
		early.Go(func() {
			compete(shared, []time.Duration{cost, cost}, []time.Duration{time.Minute, time.Minute}, func() {})
		})
		time.Sleep(50 * time.Second)
		if late := compete(shared, []time.Duration{cost, cost}, []time.Duration{8 * time.Second, 8 * time.Second}, func() {}); late[0] > 2100*time.Millisecond {
			t.Errorf("of 8 s among four, two latecomers got %v", late)
		}
		early.Wait()
	})
}

func TestSlotsAreNeverExceededOrLost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		slots, devices := rapid.IntRange(1, 4).Draw(t, "slots"), rapid.IntRange(1, 8).Draw(t, "devices")
		spans := func(name string, most int) []time.Duration {
			span := rapid.Map(rapid.IntRange(1, most), func(n int) time.Duration { return time.Duration(n) * time.Millisecond })
			return rapid.SliceOfN(span, devices, devices).Draw(t, name)
		}
		costs, until := spans("costs", 5), spans("until", 20)
		rapid.SyncTest(t, func(t *rapid.T) {
			shared := &turns{free: slots}
			var looking atomic.Int32
			var crowded atomic.Bool
			compete(shared, costs, until, func() {
				if int(looking.Add(1)) > slots {
					crowded.Store(true)
				}
				time.Sleep(time.Millisecond)
				looking.Add(-1)
			})
			if crowded.Load() || shared.free != slots || shared.waiting() != 0 {
				t.Fatalf("crowded: %v; %d of %d slots are free, and %d wait", crowded.Load(), shared.free, slots, shared.waiting())
			}
		})
	})
}
