package bench

import (
	"flag"
	"slices"
	"strings"
	"testing"
	"time"
)

var artDir = flag.String("art", "", "take the art from `folder`/tiles and folder/sprites")

func cases(t testing.TB) []Case {
	all, err := Cases(*artDir)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// Benchmark times one batch an operation. The key impl lets benchstat -col /impl
// put the runners side by side.
func Benchmark(b *testing.B) {
	for _, c := range cases(b) {
		b.Run(c.Name, func(b *testing.B) {
			w := c.Build()
			defer w.Close()
			if err := w.Verify(); err != nil {
				b.Fatal(err)
			}
			for _, r := range w.Runners {
				b.Run("impl="+strings.NewReplacer("/", "-", ", ", "-").Replace(r.Name), func(b *testing.B) {
					var total time.Duration
					for b.Loop() {
						total += w.Time(r)
					}
					perBatch := float64(total) / float64(b.N)
					b.ReportMetric(perBatch, "ns/op") // without the time to restore the frame
					b.ReportMetric(perBatch/float64(w.Pixels), "ns/px")
				})
			}
		})
	}
}

// TestRunnersAgree leaves out the largest frames and most widths, which run the
// same loops as the rest. The command in compare checks whatever it times.
func TestRunnersAgree(t *testing.T) {
	for _, c := range cases(t) {
		large := strings.Contains(c.Name, "x1080") || strings.Contains(c.Name, "x2160")
		if large || c.group() == "width" && !strings.HasSuffix(c.Name, "/33") {
			continue
		}
		w := c.Build()
		if err := w.Verify(); err != nil {
			t.Errorf("%s: %v", c.Name, err)
		}
		if HasPeers && !slices.Contains([]string{"call", "prepare", "changes"}, c.group()) &&
			!slices.ContainsFunc(w.Runners, func(r Runner) bool { return r.Role == Peer }) {
			t.Errorf("%s has no peer", c.Name)
		}
		if Groups[c.group()] == "" {
			t.Errorf("the group of %s has no description", c.Name)
		}
		w.Close()
	}
}

func TestVerifyNoticesAnIdleRunner(t *testing.T) {
	out := make([]byte, 1)
	w := &Workload{output: func() []byte { return out }}
	w.add("busy", Tier, func() { out[0] = 1 })
	w.add("idle", Peer, func() {})
	if w.Verify() == nil {
		t.Error("a runner that writes nothing passed")
	}
}
