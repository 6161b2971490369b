package bench

import (
	"encoding/binary"
	"image"
	"image/color"
	"unsafe"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/tables"
)

// An expansion is a batch of frames to expand.
type expansion struct {
	src                 *image.Paletted
	dst                 []byte
	colors              [256]uint32 // as the CPU stores them
	rgba                []color.RGBA
	size, stride, scale int
	count               int
	keyed, isDefault    bool
}

// as views bytes as wider pixels.
func as[T uint16 | uint32](b []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(&b[0])), len(b)/int(unsafe.Sizeof(T(0))))
}

func (s *studio) expandCases() (cases []Case) {
	for _, kind := range []struct {
		name string
		expansion
	}{
		{"default-565", expansion{size: 2, isDefault: true}}, {"any-565", expansion{size: 2}},
		{"default-rgba", expansion{size: 4, isDefault: true}}, {"any-rgba", expansion{size: 4}},
	} {
		add := func(group, input string, size image.Point, padding, scale int, keyed bool) {
			cases = append(cases, named(func() *Workload {
				e := kind.expansion
				e.scale, e.keyed = scale, keyed
				return e.workload(s, size, padding)
			}, "%s/%s/%s", group, kind.name, input))
		}
		for _, size := range append([]image.Point{{16, 16}, {128, 128}}, frames...) {
			add("expand", sizeName(size), size, 0, 1, false)
		}
		add("expand", "unaligned", vga, 5, 1, false)
		add("expand", "keyed", vga, 0, 1, true)
		for scale := 2; scale <= 6; scale++ {
			add("scale", string(rune('0'+scale))+"x", frames[0], 0, scale, false)
		}
		for width := 1; width <= 65 && !kind.isDefault == (kind.size == 4); width++ {
			add("width", sizeName(image.Pt(width, 16)), image.Pt(width, 16), 5, 1, false)
		}
	}
	return cases
}

func (e *expansion) setPalette(p color.Palette) {
	e.src.Palette, e.rgba = p, rgbaOf(p)
	for i, c := range e.rgba {
		e.colors[i] = binary.NativeEndian.Uint32([]byte{c.R, c.G, c.B, c.A})
		if e.size == 2 {
			e.colors[i] = uint32(binary.NativeEndian.Uint16([]byte{c.G>>2<<5 | c.B>>3, c.R>>3<<3 | c.G>>5}))
		}
	}
}

func rgbaOf(p color.Palette) (colors []color.RGBA) {
	for _, c := range p {
		colors = append(colors, c.(color.RGBA))
	}
	return colors
}

// workload expands frames of a size, with rows that are padding pixels apart
// and start that far into the buffer.
func (e *expansion) workload(s *studio, size image.Point, padding int) *Workload {
	e.src = s.ground(size.Add(image.Pt(padding, 0)))
	if e.keyed {
		e.src = s.crowd(size, 0.5)
	}
	*e.src = blit8.View(e.src, e.src.Rect.Add(image.Pt(padding, 0)))
	e.setPalette(s.Palette)
	if e.isDefault {
		e.setPalette(tables.DefaultPalette())
	}
	out := size.Mul(e.scale)
	e.stride, e.count = (out.X+padding)*e.size, repeats(out.X*out.Y+1000)
	e.dst = make([]byte, (out.Y+1)*e.stride)[padding*e.size:]

	w := &Workload{Pixels: e.count * out.X * out.Y, output: func() []byte { return e.dst }}
	expander := blit8.NewExpander(e.src.Palette, map[int]blit8.Format{2: blit8.RGB565LE, 4: blit8.RGBA}[e.size])
	w.addTiers(func(tier kernels.Tier) {
		o := &blit8.ExpandOptions{Scale: e.scale, Tier: tier}
		if e.keyed {
			o.Key = blit8.KeyOf(0)
		}
		for range e.count {
			expander.Expand(e.dst, e.stride, e.src, o)
		}
	})
	w.add("Go loop", Loop, func() {
		for range e.count {
			e.obviousExpand()
		}
	})
	e.addPeers(w)
	return w
}
