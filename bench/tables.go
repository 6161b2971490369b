package bench

import (
	"image"
	"image/color"
	"unsafe"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/tables"
)

// tableCases times what is done once, or once a frame. Their "pixel" is a call.
func (a *assets) tableCases() []Case {
	cases := []Case{
		{"prepare/table/alpha", func() *Workload { return a.buildTable(false) }},
		{"prepare/table/alpha-beside-approximate", func() *Workload { return a.buildTable(true) }},
	}
	for _, effect := range []string{"general", "separable", "multiply", "shade", "tint"} {
		cases = append(cases, named(func() *Workload { return newBlends(a.effect(effect).blends[0]) }, "prepare/NewBlend/%s", effect))
	}
	for _, format := range []blit8.Format{blit8.RGB565LE, blit8.RGBA} {
		for _, method := range []string{"SetPalette", "SetColors"} {
			cases = append(cases, named(func() *Workload { return a.setColors(method, format) }, "prepare/%s/%v", method, format))
		}
	}
	return cases
}

// buildTable starts from the bare palette each time. If approximate, Allegro
// may use its RGB map, which is faster and does not always find the nearest colour.
func (a *assets) buildTable(approximate bool) *Workload {
	t, colors := new(blendTable), rgbaOf(a.Palette)
	w := &Workload{Pixels: 1, output: func() []byte { return unsafe.Slice(&t[0][0], 1<<16) }}
	w.addTiers(func(tier kernels.Tier) {
		b := must(tables.NewBuilder(a.Palette, 0))
		b.Tier = tier
		*t = *b.Alpha(1, 2)
	})
	w.add("Go", Loop, func() { mixHalves(t, colors) })
	addTablePeers(w, t, colors, approximate)
	return w
}

// mixHalves builds a table of half and half, with index 0 reserved, by trying every
// entry. The mix is symmetric, so one search serves two places.
func mixHalves(t *blendTable, p []color.RGBA) {
	mean := func(a, b uint8) uint8 { return uint8((int(a) + int(b) + 1) / 2) }
	for s := range p {
		for d := range s + 1 {
			mixed := color.RGBA{mean(p[s].R, p[d].R), mean(p[s].G, p[d].G), mean(p[s].B, p[d].B), 0xff}
			best, least := 0, 1<<30
			for i := 1; i < len(p); i++ {
				r, g, b := int(p[i].R)-int(mixed.R), int(p[i].G)-int(mixed.G), int(p[i].B)-int(mixed.B)
				if distance := r*r + g*g + b*b; distance < least {
					best, least = i, distance
				}
			}
			t[s][d], t[d][s] = uint8(best), uint8(best)
			if s != 0 && mixed == p[s] {
				t[s][d], t[d][s] = uint8(s), uint8(s)
			}
			if d != 0 && mixed == p[d] {
				t[s][d] = uint8(d)
				if mixed != p[s] {
					t[d][s] = uint8(d)
				}
			}
		}
	}
}

// batchOfCalls is enough calls to include their share of garbage collection.
const batchOfCalls = 256

// calls compares a call that has no tiers and no peers with a yardstick.
func calls(call func(), limitName string, limit func()) *Workload {
	batch := func(f func()) func() {
		return func() {
			for range batchOfCalls {
				f()
			}
		}
	}
	w := &Workload{Pixels: batchOfCalls, output: func() []byte { return nil }}
	w.add(kernels.Best().String(), Tier, batch(call))
	w.add(limitName, Limit, batch(limit))
	return w
}

func newBlends(t *blendTable) *Workload {
	other := new(blendTable)
	return calls(func() { blit8.NewBlend(t) },
		"one copy of the table", func() { copy(other[:], t[:]) })
}

func (a *assets) setColors(method string, format blit8.Format) *Workload {
	e, colors := blit8.NewExpander(nil, format), rgbaOf(a.Palette)
	set := func() { e.SetPalette(a.Palette) }
	if method == "SetColors" {
		set = func() { e.SetColors(0, colors) }
	}
	src, stride := a.opaqueImage(image.Pt(128, 128)), 128*format.BytesPerPixel()
	dst := make([]byte, 128*stride)
	return calls(set,
		"expanding 128×128", func() { e.Expand(dst, stride, src, nil) })
}
