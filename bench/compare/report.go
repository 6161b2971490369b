package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/blit8/blit8/bench"
	"github.com/blit8/blit8/kernels"
)

// A timing is one runner's nanoseconds a pixel. The zero timing is none.
type timing struct {
	name string
	ns   float64
}

// A result is the timings of one case.
type result struct {
	name   string
	byName map[string]float64
	peer   timing // the fastest, the Go loop included
	limit  timing // the tightest
}

func newResult(name string, runners []bench.Runner, ns []float64) result {
	r := result{name: name, byName: map[string]float64{}}
	for i, runner := range runners {
		r.byName[runner.Name] = ns[i]
		fastest := map[bench.Role]*timing{bench.Loop: &r.peer, bench.Peer: &r.peer, bench.Limit: &r.limit}[runner.Role]
		if fastest != nil && (fastest.ns == 0 || ns[i] < fastest.ns) {
			*fastest = timing{runner.Name, ns[i]}
		}
	}
	return r
}

// speedUp returns how many times faster a tier is than the fastest peer or,
// for packed sprites, than plain ones on that tier.
func (r result) speedUp(tier kernels.Tier) float64 {
	return cmp.Or(r.byName["plain "+tier.String()], r.peer.ns) / r.byName[tier.String()]
}

func number(ns float64) string {
	switch {
	case ns == 0:
		return ""
	case ns < 0.1:
		return fmt.Sprintf("%.4f", ns)
	case ns < 10:
		return fmt.Sprintf("%.3f", ns)
	case ns < 1000:
		return fmt.Sprintf("%.1f", ns)
	}
	return fmt.Sprintf("%.0f", ns)
}

func line(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func heading(title string, columns ...string) string {
	return "\n### " + title + "\n\n" + line(columns...) + strings.Repeat("|---", len(columns)) + "|\n"
}

// A table prints results in order, with a heading for each group.
type table struct{ group string }

func (t *table) row(r result) (text string) {
	group, name, _ := strings.Cut(r.name, "/")
	columns := []string{"case", "Go loop", "fastest peer"}
	cells := []string{name, number(r.byName["Go loop"]), strings.TrimSpace(r.peer.name + " " + number(r.peer.ns))}
	for _, tier := range kernels.Available() {
		cell := number(r.byName[tier.String()])
		if cell != "" && r.speedUp(tier) > 0 {
			cell += fmt.Sprintf(" (%.1f×)", r.speedUp(tier))
		}
		columns, cells = append(columns, tier.String()), append(cells, cell)
	}
	distance := ""
	if r.limit.ns > 0 {
		distance = fmt.Sprintf("%.2f× %s", r.byName[kernels.Best().String()]/r.limit.ns, r.limit.name)
	}
	if group != t.group {
		t.group, text = group, heading(group, append(columns, "best tier ÷ limit")...)
	}
	return text + line(append(cells, distance)...)
}
