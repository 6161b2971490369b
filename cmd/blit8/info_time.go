package main

import (
	"fmt"
	"image"
	"image/color/palette"
	"io"
	"text/tabwriter"
	"time"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/tables"
)

const timingBudget = 2 * time.Second

// timedFrame is what each workload covers.
var timedFrame = image.Rect(0, 0, 320, 240)

// A workload is some typical work on one frame.
type workload struct {
	name string
	run  func(tier kernels.Tier)
}

func workloads() []workload {
	width, height := timedFrame.Dx(), timedFrame.Dy()
	dst, src, screen := scrambled(width, height), scrambled(width, height), make([]byte, 4*width*height)
	for i := range src.Pix {
		if i%width/5%3 == 0 { // the key comes in runs, as in sprites
			src.Pix[i] = 0
		}
	}
	key, table := blit8.KeyOf(0), scrambled(256, 256).Pix
	lattice, _ := tables.NewBuilder(tables.DefaultPalette()) // which cannot fail
	var general [256][256]uint8
	for s := range general {
		copy(general[s][:], table[256*s:])
	}
	var stamps []blit8.Stamp
	for i := range width * height / (16 * 16) {
		stamps = append(stamps, blit8.Stamp{At: image.Pt(i*37%(width-16), i*53%(height-16)), Rect: image.Rect(0, 0, 16, 16).Add(image.Pt(i%16*16, 0))})
	}
	grid := &blit8.Tiles[uint8]{Places: table, Columns: 256, Atlas: scrambled(8, 8*256), TileSize: image.Pt(8, 8)}

	draw := func(o blit8.Options) func(kernels.Tier) {
		return func(tier kernels.Tier) {
			o.Tier = tier
			blit8.Draw(dst, image.Point{}, src, timedFrame, &o)
		}
	}
	expand := func(e *blit8.Expander) func(kernels.Tier) {
		return func(tier kernels.Tier) {
			e.Expand(screen, width*e.Format().BytesPerPixel(), src, &blit8.ExpandOptions{Tier: tier})
		}
	}
	return []workload{
		{"Keyed 8x8 tiles", func(tier kernels.Tier) {
			blit8.DrawTiles(dst, image.Point{}, grid, timedFrame.Add(image.Pt(3, 3)), &blit8.Options{Key: key, Tier: tier})
		}},
		{"Keyed 16x16 sprites", func(tier kernels.Tier) { blit8.DrawMany(dst, src, stamps, &blit8.Options{Key: key, Tier: tier}) }},
		{"Keyed remap", draw(blit8.Options{Key: key, Remap: &general[1]})},
		{"Translucency, default palette", draw(blit8.Options{Blend: blit8.NewBlend(lattice.Alpha(1, 2))})},
		{"Any blend table", draw(blit8.Options{Blend: blit8.NewBlend(&general)})},
		{"Stretch", func(tier kernels.Tier) {
			blit8.Stretch(dst, timedFrame, src, image.Rect(0, 0, 200, 150), &blit8.Options{Tier: tier})
		}},
		{"Default palette to RGB565", expand(blit8.NewExpander(tables.DefaultPalette(), blit8.RGB565LE))},
		{"256 colours to RGB565", expand(blit8.NewExpander(palette.Plan9, blit8.RGB565LE))},
		{"64 colours to RGBA", expand(blit8.NewExpander(palette.Plan9[:64], blit8.RGBA))},
		{"256 colours to RGBA", expand(blit8.NewExpander(palette.Plan9, blit8.RGBA))},
	}
}

// printTimes lets the tiers take turns at each workload, and keeps each one's best rate.
func printTimes(out io.Writer, workloads []workload, budget time.Duration) error {
	const turns = 4
	tiers := kernels.Available()
	turn := budget / time.Duration(turns*len(tiers)*len(workloads))
	fmt.Fprintf(out, "\nMillions of pixels a second on one core, in a %dx%d frame, and how many times pure Go that is:\n", timedFrame.Dx(), timedFrame.Dy())
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, tier := range tiers {
		fmt.Fprintf(table, "\t%v", tier)
	}
	for _, w := range workloads {
		rates := make([]float64, len(tiers))
		for n := range turns * len(tiers) {
			i := n % len(tiers)
			rates[i] = max(rates[i], callRate(turn, func() { w.run(tiers[i]) }))
		}
		fmt.Fprintf(table, "\n  %s", w.name)
		for i, rate := range rates {
			if fmt.Fprintf(table, "\t%.0f", rate*float64(timedFrame.Dx()*timedFrame.Dy())/1e6); i > 0 {
				fmt.Fprintf(table, " (%.1fx)", rate/rates[0])
			}
		}
	}
	fmt.Fprintln(table)
	return table.Flush()
}

// callRate calls f for just over some time, and returns how many calls that is a second.
func callRate(atLeast time.Duration, f func()) float64 {
	for calls, start := 1, time.Now(); ; calls++ {
		f()
		if elapsed := time.Since(start); elapsed > atLeast {
			return float64(calls) / elapsed.Seconds()
		}
	}
}
