// Package bench times blit8, through its public API, beside other ways to get
// the same pixels. One list of cases serves the Go benchmarks, the tests that
// compare outputs, and the command in compare.
//
// The build tag peers adds Allegro 4, SDL2 and C loops, through cgo.
package bench

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/blit8/blit8/kernels"
)

// A Case is one operation on one kind of input.
type Case struct {
	// Name is group/operation/input.
	Name string
	// Build prepares the inputs, which can be large.
	Build func() *Workload
}

func (c Case) group() string {
	group, _, _ := strings.Cut(c.Name, "/")
	return group
}

// A Workload is a batch of work, and the runners that can do it.
type Workload struct {
	// Pixels is how many a batch covers, transparent ones included.
	Pixels  int
	Runners []Runner

	output  func() []byte
	reset   func() // restores what a batch changes; may be nil
	cleanUp []func()
}

// Role says why a runner is timed.
type Role int

// The roles.
const (
	Tier  Role = iota // blit8
	Loop              // the obvious Go loop
	Peer              // another library, or C
	Plain             // blit8's plain Draw, which one tier of DrawPacked is compared with
	Limit             // not a way to do the job, but a bound on how fast it can be
)

// A Runner does one batch each time Run is called.
type Runner struct {
	Name string
	Role Role
	Run  func()
	// differs marks a peer that does the same job by a rule of its own.
	differs bool
}

func (w *Workload) add(name string, role Role, run func()) {
	w.Runners = append(w.Runners, Runner{Name: name, Role: role, Run: run})
}

func (w *Workload) addTiers(run func(kernels.Tier)) {
	for _, tier := range kernels.Available() {
		w.add(tier.String(), Tier, func() { run(tier) })
	}
}

// Close frees what the peers hold.
func (w *Workload) Close() {
	for _, f := range slices.Backward(w.cleanUp) {
		f()
	}
}

// Time returns how long one batch takes, starting from the same pixels each
// time. Blending again and again would narrow the colours, and flatter the cache.
func (w *Workload) Time(r Runner) time.Duration {
	if w.reset != nil {
		w.reset()
	}
	start := time.Now()
	r.Run()
	return time.Since(start)
}

// Verify checks that every runner writes the same bytes.
func (w *Workload) Verify() error {
	var want []byte
	for _, r := range w.Runners {
		if r.Role == Limit || r.differs {
			continue
		}
		// Otherwise a runner that did nothing would pass on the output of the last.
		if w.reset == nil {
			clear(w.output())
		}
		w.Time(r)
		if want == nil {
			want = bytes.Clone(w.output())
		} else if !bytes.Equal(w.output(), want) {
			return fmt.Errorf("%s and %s give different bytes", r.Name, w.Runners[0].Name)
		}
	}
	return nil
}

// Measure returns each runner's median nanoseconds a pixel. The runners take
// turns, for about the given time, so that noise falls on them alike. Each turn
// is a batch that warms the caches and then one that counts.
func (w *Workload) Measure(budget time.Duration) []float64 {
	samples := make([][]time.Duration, len(w.Runners))
	for start := time.Now(); len(samples[0]) < 5 || time.Since(start) < budget; {
		for i, r := range w.Runners {
			w.Time(r)
			samples[i] = append(samples[i], w.Time(r))
		}
	}
	medians := make([]float64, len(samples))
	for i, s := range samples {
		slices.Sort(s)
		medians[i] = float64(s[len(s)/2]) / float64(w.Pixels)
	}
	return medians
}

// Cases returns every case, on the art in a folder or, for "", on seeded art.
func Cases(artDir string) ([]Case, error) {
	s, err := newStudio(artDir)
	if err != nil {
		return nil, err
	}
	cases := slices.Concat(s.expandCases(), s.drawCases(), s.sceneCases(), s.dropInCases(), s.tableCases())
	// Each group goes where its first case is.
	order := map[string]int{}
	for i, c := range slices.Backward(cases) {
		order[c.group()] = i
	}
	slices.SortStableFunc(cases, func(a, b Case) int { return order[a.group()] - order[b.group()] })
	return cases, nil
}

func named(build func() *Workload, format string, args ...any) Case {
	return Case{fmt.Sprintf(format, args...), build}
}

// repeats returns how often to do a job so that it is long enough to time.
func repeats(pixels int) int { return max(1, (1<<20)/pixels) }
