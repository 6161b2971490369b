package main

import (
	"fmt"
	"html"
	"math"
	"strings"
)

// chart returns an SVG bar chart of the headline cases. The scale is
// logarithmic and bars start at the peer, so a loss points left, and is as long
// as a win by the same factor.
func (rep report) chart() string {
	const width, left, right, top, bar, gap = 780, 320, 60, 64, 11, 10
	tiers, colors := rep.headlineTiers(), []string{"#1f5fa8", "#e08a1e", "#9aa3ad"}

	lowest, highest := 0.5, 2.0
	for _, r := range rep.each(headlines) {
		for _, tier := range tiers {
			lowest, highest = min(lowest, r.speedUp(tier)), max(highest, r.speedUp(tier))
		}
	}
	x := func(ratio float64) float64 {
		return left + math.Log(ratio/lowest)/math.Log(highest/lowest)*(width-left-right)
	}

	var body strings.Builder
	text := func(x float64, y int, attributes, s string) {
		fmt.Fprintf(&body, "<text x='%.0f' y='%d' %s>%s</text>\n", x, y, attributes, html.EscapeString(s))
	}
	box := func(from, to float64, y int, color string) {
		fmt.Fprintf(&body, "<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='%s'/>\n", min(from, to), y, math.Abs(to-from), bar-1, color)
	}
	text(16, 26, "font-size='16' font-weight='bold'", "Speed, as a multiple of the fastest peer's (logarithmic)")
	for i, tier := range tiers {
		at := float64(left + 90*i)
		box(at, at+bar, 40, colors[i])
		text(at+16, 49, "", tier.String())
	}
	y := top
	for title, r := range rep.each(headlines) {
		text(left-56, y+13, "text-anchor='end' font-size='13'", title)
		text(left-56, y+28, "text-anchor='end' fill='#666'", "against "+maker(r.peer().Name))
		for i, tier := range tiers {
			ratio := r.speedUp(tier)
			box(x(1), x(ratio), y+i*bar, colors[i])
			if ratio < 1 {
				text(x(ratio)-5, y+i*bar+9, "text-anchor='end' fill='#b3261e'", times(ratio))
			} else {
				text(x(ratio)+5, y+i*bar+9, "", times(ratio))
			}
		}
		y += len(colors)*bar + gap
	}
	fmt.Fprintf(&body, "<path d='M%.1f %dV%d' stroke='#222'/>\n", x(1), top-4, y)
	text(x(1)-8, y+10, "text-anchor='end'", "← slower")
	text(x(1)+8, y+10, "", "faster →")

	return fmt.Sprintf("<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='11' fill='#222'>\n"+
		"<rect width='100%%' height='100%%' fill='#fff'/>\n%s</svg>\n", width, y+24, &body)
}
