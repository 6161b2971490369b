package bench

import (
	"cmp"
	"slices"
	"time"
)

// A Timing is a runner's median nanoseconds a pixel.
type Timing struct {
	Name        string
	Role        Role
	Nanoseconds float64
}

// finalists is how many of a workload's peers Measure times in full.
const finalists = 4

// Measure times the runners, which take turns for about the given time so that
// noise falls on them alike. Each turn is a batch that warms the caches and then
// one that counts. Peers that a short trial shows to be slower than several
// others are left out.
func (w *Workload) Measure(budget time.Duration) []Timing {
	runners := slices.DeleteFunc(slices.Clone(w.Runners), func(r Runner) bool { return r.Role == Peer })
	peers := w.ranked(Peer)
	runners = append(runners, peers[:min(len(peers), finalists)]...)

	samples := make([][]time.Duration, len(runners))
	for start := time.Now(); len(samples[0]) < 5 || time.Since(start) < budget; {
		for i, r := range runners {
			w.Time(r)
			samples[i] = append(samples[i], w.Time(r))
		}
	}
	timings := make([]Timing, len(runners))
	for i, s := range samples {
		slices.Sort(s)
		timings[i] = Timing{runners[i].Name, runners[i].Role, float64(s[len(s)/2]) / float64(w.Pixels)}
	}
	return timings
}

// ranked returns the runners of a role, fastest first by a short trial.
func (w *Workload) ranked(role Role) []Runner {
	runners := slices.DeleteFunc(slices.Clone(w.Runners), func(r Runner) bool { return r.Role != role })
	if len(runners) < 2 {
		return runners
	}
	best := map[string]time.Duration{}
	for _, r := range runners {
		best[r.Name] = min(w.Time(r), w.Time(r), w.Time(r))
	}
	slices.SortFunc(runners, func(a, b Runner) int { return cmp.Compare(best[a.Name], best[b.Name]) })
	return runners
}

// addSequence adds a Go loop and a peer that do the jobs in order, each job in
// whichever way is fastest for it.
func (w *Workload) addSequence(jobs []job) {
	steps := map[Role][]func(){}
	for _, j := range jobs {
		trial := new(Workload).against(j)
		w.cleanUp = append(w.cleanUp, trial.Close)
		for _, role := range []Role{Loop, Peer} {
			if runners := trial.ranked(role); len(runners) > 0 {
				steps[role] = append(steps[role], runners[0].Run)
			}
		}
	}
	add := func(name string, role Role) {
		w.add(name, role, func() {
			for _, step := range steps[role] {
				step()
			}
		})
	}
	add("Go", Loop)
	if HasPeers {
		add("best mix of peers", Peer)
	}
}
