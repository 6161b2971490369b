package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blit8/blit8/bench"
	"github.com/blit8/blit8/kernels"
)

// A result is the timings of one case.
type result struct {
	name    string
	timings []bench.Timing
}

// fastest returns the fastest timing among some roles, or the zero Timing.
func (r result) fastest(roles ...bench.Role) (best bench.Timing) {
	for _, t := range r.timings {
		if slices.Contains(roles, t.Role) && (best.Name == "" || t.Nanoseconds < best.Nanoseconds) {
			best = t
		}
	}
	return best
}

func (r result) peer() bench.Timing { return r.fastest(bench.Loop, bench.Peer) }

// time returns a tier's nanoseconds a pixel, or 0 if it was not timed.
func (r result) time(tier kernels.Tier) float64 {
	if i := slices.IndexFunc(r.timings, func(t bench.Timing) bool { return t.Name == tier.String() }); i >= 0 {
		return r.timings[i].Nanoseconds
	}
	return 0
}

func (r result) speedUp(tier kernels.Tier) float64 { return r.peer().Nanoseconds / r.time(tier) }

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

// times has two decimals for low ratios, so that a narrow loss does not round to a tie.
func times(ratio float64) string {
	if ratio < 2 {
		return fmt.Sprintf("%.2f×", ratio)
	}
	return fmt.Sprintf("%.1f×", ratio)
}

// verdict is times, in bold for a loss.
func verdict(ratio float64) string {
	if ratio < 0.995 {
		return "**" + times(ratio) + "**"
	}
	return times(ratio)
}

func line(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func tableHead(columns ...string) string {
	return line(columns...) + strings.Repeat("|---", len(columns)) + "|\n"
}

// A report is the results of one run, in order.
type report struct {
	machine string
	tiers   []kernels.Tier
	results []result
}

func (rep report) preface() string {
	return rep.machine + ".\n\nMedian nanoseconds a pixel. Brackets hold the speed-up over the fastest peer, in **bold** where blit8 loses.\n" +
		"The last column divides the fastest tier's time by a yardstick's.\n"
}

// row returns the row of result i, after a heading if it is the first of its group.
func (rep report) row(i int) string {
	r := rep.results[i]
	group, name, _ := strings.Cut(r.name, "/")
	peer := r.peer()
	columns := []string{"case", "Go loop", "fastest peer", "which is"}
	cells := []string{name, number(r.fastest(bench.Loop).Nanoseconds), number(peer.Nanoseconds), peer.Name}
	for _, tier := range rep.tiers {
		cell := number(r.time(tier))
		if cell != "" && peer.Name != "" {
			cell += " (" + verdict(r.speedUp(tier)) + ")"
		}
		columns, cells = append(columns, tier.String()), append(cells, cell)
	}
	distance := ""
	if best, limit := r.fastest(bench.Tier), r.fastest(bench.Limit); best.Name != "" && limit.Name != "" {
		distance = times(best.Nanoseconds/limit.Nanoseconds) + " " + limit.Name
	}
	row := line(append(cells, distance)...)
	if i > 0 && strings.HasPrefix(rep.results[i-1].name, group+"/") {
		return row
	}
	return fmt.Sprintf("\n## %s\n\n%s\n\n%s%s", group, bench.Groups[group], tableHead(append(columns, "yardstick")...), row)
}
