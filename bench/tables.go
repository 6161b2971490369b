package bench

import (
	"image"
	"unsafe"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/tables"
)

// tableCases times what is done once, or once a frame. Their "pixel" is a call.
func (s *studio) tableCases() []Case {
	cases := []Case{{"prepare/table/alpha", s.buildTable}}
	for _, effect := range []string{"general", "separable", "multiply", "shade", "tint"} {
		cases = append(cases, named(func() *Workload { return newBlends(s.effect(effect).tables[0]) }, "prepare/NewBlend/%s", effect))
	}
	for _, format := range []blit8.Format{blit8.RGB565LE, blit8.RGBA} {
		for _, method := range []string{"SetPalette", "SetColors"} {
			cases = append(cases, named(func() *Workload { return s.setColors(method, format) }, "prepare/%s/%v", method, format))
		}
	}
	return cases
}

// buildTable starts from the bare palette each time.
func (s *studio) buildTable() *Workload {
	t, colors := new([256][256]uint8), rgbaOf(s.Palette)
	w := &Workload{Pixels: 1, output: func() []byte { return unsafe.Slice(&t[0][0], 1<<16) }}
	w.addTiers(func(tier kernels.Tier) {
		b := must(tables.NewBuilder(s.Palette, 0))
		b.Tier = tier
		t = b.Alpha(1, 2)
	})
	w.add("Go loop", Loop, func() { obviousAlpha(t, colors) })
	addTablePeers(w, colors)
	return w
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

func newBlends(t *[256][256]uint8) *Workload {
	other := new([256][256]uint8)
	return calls(func() { blit8.NewBlend(t) },
		"one copy of the table", func() { copy(other[:], t[:]) })
}

func (s *studio) setColors(method string, format blit8.Format) *Workload {
	e, colors := blit8.NewExpander(nil, format), rgbaOf(s.Palette)
	set := func() { e.SetPalette(s.Palette) }
	if method == "SetColors" {
		set = func() { e.SetColors(0, colors) }
	}
	src, stride := s.ground(image.Pt(128, 128)), 128*format.BytesPerPixel()
	dst := make([]byte, 128*stride)
	return calls(set,
		"expanding 128×128", func() { e.Expand(dst, stride, src, nil) })
}
