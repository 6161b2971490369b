package main

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/blit8/blit8/kernels"
)

// drawChart returns an SVG bar chart of the speed-ups in the headline cases.
func drawChart(results []result) []byte {
	const width, left, right, top, bar, gap = 760, 250, 60, 64, 11, 12
	colors := map[kernels.Tier]string{kernels.AVX512: "#1f5fa8", kernels.AVX2: "#e08a1e", kernels.Generic: "#9aa3ad"}
	tiers := slices.DeleteFunc(kernels.Available(), func(t kernels.Tier) bool { return colors[t] == "" })
	slices.Reverse(tiers)

	longest := 1.0
	eachTarget(results, func(_ target, r result) { longest = max(longest, r.speedUp(tiers[0])) })
	x := func(ratio float64) float64 { return left + ratio/longest*(width-left-right) }

	var body bytes.Buffer
	text := func(x float64, y int, attributes, s string) {
		fmt.Fprintf(&body, "<text x='%.0f' y='%d' %s>%s</text>\n", x, y, attributes, s)
	}
	box := func(x float64, y int, w float64, tier kernels.Tier) {
		fmt.Fprintf(&body, "<rect x='%.0f' y='%d' width='%.1f' height='%d' fill='%s'/>\n", x, y, w, bar-1, colors[tier])
	}
	text(16, 26, "font-size='16' font-weight='bold'", "Times faster than the fastest peer")
	for i, tier := range tiers {
		box(float64(left+90*i), 40, bar, tier)
		text(float64(left+90*i+16), 49, "", tier.String())
	}
	y := top
	eachTarget(results, func(t target, r result) {
		text(left-10, y+13, "text-anchor='end' font-size='13'", t.title)
		text(left-10, y+28, "text-anchor='end' fill='#666'", "against "+r.peer.name)
		for i, tier := range tiers {
			box(left, y+i*bar, x(r.speedUp(tier))-left, tier)
			text(max(x(r.speedUp(tier)), x(1))+5, y+i*bar+9, "", fmt.Sprintf("%.1f×", r.speedUp(tier)))
		}
		y += 3*bar + gap
	})
	fmt.Fprintf(&body, "<path d='M%.1f %dV%d' stroke='#222' stroke-dasharray='3 3'/>\n", x(1), top-4, y)
	text(x(1), y+13, "text-anchor='middle'", "peer")

	return fmt.Appendf(nil, "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='11' fill='#222'>\n"+
		"<rect width='100%%' height='100%%' fill='#fff'/>\n%s</svg>\n", width, y+24, &body)
}
