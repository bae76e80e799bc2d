package worker

import (
	"crypto/tls"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"mobagent/internal/farm"
)

// Metrics are a worker's figures for Prometheus. None has a label for a device or a job, so their number stays the same.
type Metrics struct {
	registry               *prometheus.Registry
	session                atomic.Pointer[farm.Session]
	devices                *prometheus.GaugeVec
	jobs                   *prometheus.CounterVec
	waited, ran            prometheus.Histogram
	step, look, lookQueued prometheus.Histogram
}

// NewMetrics returns them all at zero.
func NewMetrics() *Metrics {
	m := &Metrics{registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(prometheus.WrapRegistererWithPrefix("mobagent_", m.registry))
	seconds := func(name, help string, least float64) prometheus.Histogram {
		return with.NewHistogram(prometheus.HistogramOpts{Name: name + "_seconds", Help: help, Buckets: prometheus.ExponentialBuckets(least, 2, 16)})
	}
	m.waited = seconds("job_wait", "Time from a job's submission to its start.", 0.125)
	m.ran = seconds("job", "Time that a job held its device.", 0.125)
	m.step = seconds("step", "Time of a step.", 0.004)
	m.look = seconds("look", "Time to map a frame.", 0.001)
	m.lookQueued = seconds("look_wait", "Time that a frame waited for the host's models.", 0.001)
	m.devices = with.NewGaugeVec(prometheus.GaugeOpts{Name: "devices", Help: "Devices by state."}, []string{"state"})
	for _, state := range []string{idle, busy, standby, unavailable} {
		m.devices.WithLabelValues(state)
	}
	m.jobs = with.NewCounterVec(prometheus.CounterOpts{Name: "jobs_total", Help: "Attempts at jobs, by how they ended."}, []string{"state"})
	for _, state := range []farm.State{farm.Passed, farm.Failed, farm.Interrupted, farm.Cancelled} {
		m.jobs.WithLabelValues(string(state))
	}
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "lease_held", Help: "1 while the worker is in touch with the farm and may act."}, func() float64 {
		if session := m.session.Load(); session != nil && session.Leased() {
			return 1
		}
		return 0
	})
	return m
}

// Step counts one step.
func (m *Metrics) Step(took time.Duration) { m.step.Observe(took.Seconds()) }

// Look counts one look at a frame.
func (m *Metrics) Look(queued, took time.Duration) {
	m.lookQueued.Observe(queued.Seconds())
	m.look.Observe(took.Seconds())
}

// move counts a device's change of state, in which "" is none.
func (m *Metrics) move(from, to string) {
	if from != "" {
		m.devices.WithLabelValues(from).Dec()
	}
	if to != "" {
		m.devices.WithLabelValues(to).Inc()
	}
}

func (m *Metrics) observe(job farm.Job, state farm.State, took time.Duration) {
	m.jobs.WithLabelValues(string(state)).Inc()
	m.ran.Observe(took.Seconds())
	m.waited.Observe(max(0, job.Latest().Started.Sub(job.Submitted).Seconds()))
}

// Serve offers the metrics at an address, with TLS unless that is nil. It returns their URL.
func (m *Metrics) Serve(address string, secure *tls.Config) (url string, stop func(), err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return "", nil, err
	}
	scheme := "http"
	if secure != nil {
		scheme, listener = "https", tls.NewListener(listener, secure)
	}
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	server := &http.Server{Handler: routes, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // it ends only with stop
	return scheme + "://" + listener.Addr().String() + "/metrics", func() { _ = server.Close() }, nil
}
