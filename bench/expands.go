package bench

import (
	"encoding/binary"
	"fmt"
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
func as[T any](b []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(&b[0])), len(b)/int(unsafe.Sizeof(*new(T))))
}

var expansionKinds = []struct {
	name string
	expansion
}{
	{"default-565", expansion{size: 2, isDefault: true}}, {"any-565", expansion{size: 2}},
	{"default-rgba", expansion{size: 4, isDefault: true}}, {"any-rgba", expansion{size: 4}},
}

func (a *assets) expandCases() (cases []Case) {
	for _, kind := range expansionKinds {
		add := func(group, input string, size image.Point, padding, scale int, keyed bool) {
			cases = append(cases, named(func() *Workload {
				e := kind.expansion
				e.scale, e.keyed = scale, keyed
				return e.workload(a, size, padding)
			}, "%s/%s/%s", group, kind.name, input))
		}
		for _, size := range append([]image.Point{{16, 16}, {128, 128}}, frameSizes...) {
			add("expand", sizeName(size), size, 0, 1, false)
		}
		add("expand", "unaligned", vga, 5, 1, false)
		add("expand", "keyed", vga, 0, 1, true)
		for scale := 2; scale <= 6; scale++ {
			add("scale", fmt.Sprint(scale, "x"), lowRes, 0, scale, false)
		}
		if kind.name == "default-565" || kind.name == "any-rgba" {
			for width := 1; width <= 65; width++ {
				add("width", fmt.Sprint(width), image.Pt(width, 16), 5, 1, false)
			}
		}
	}
	for _, format := range []struct {
		name string
		size int
	}{{"565", 2}, {"rgba", 4}} {
		for _, colors := range smallPalettes {
			for _, size := range []image.Point{lowRes, vga} {
				cases = append(cases, named(func() *Workload {
					return (&expansion{size: format.size, scale: 1}).workload(a.withColors(colors), size, 0)
				}, "expand/%dcolours-%s/%s", colors, format.name, sizeName(size)))
			}
		}
	}
	return cases
}

func (e *expansion) choosePalette(a *assets) {
	p := a.Palette
	if e.isDefault {
		p = tables.DefaultPalette()
	}
	e.src.Palette, e.rgba = p, rgbaOf(p)
	for i, c := range e.rgba {
		e.colors[i] = binary.NativeEndian.Uint32([]byte{c.R, c.G, c.B, c.A})
		if e.size == 2 {
			e.colors[i] = uint32(binary.NativeEndian.Uint16([]byte{c.G>>2<<5 | c.B>>3, c.R>>3<<3 | c.G>>5}))
		}
	}
}

// rgbaOf returns 256 colours, however short p is.
func rgbaOf(p color.Palette) []color.RGBA {
	colors := make([]color.RGBA, 256)
	for i, c := range p {
		colors[i] = c.(color.RGBA)
	}
	return colors
}

// workload expands frames of a size, with rows that are padding pixels apart
// and start that far into the buffer.
func (e *expansion) workload(a *assets, size image.Point, padding int) *Workload {
	e.src = a.opaqueImage(size.Add(image.Pt(padding, 0)))
	if e.keyed {
		e.src = a.keyedImage(size, 0.5)
	}
	*e.src = blit8.View(e.src, e.src.Rect.Add(image.Pt(padding, 0)))
	e.choosePalette(a)
	out := size.Mul(e.scale)
	e.stride, e.count = (out.X+padding)*e.size, repeats(out.X*out.Y+1000)
	e.dst = make([]byte, (out.Y+1)*e.stride)[padding*e.size:]

	w := &Workload{Pixels: e.count * out.X * out.Y, output: func() []byte { return e.dst }}
	expander := e.expander()
	w.addTiers(func(tier kernels.Tier) {
		o := &blit8.ExpandOptions{Scale: e.scale, Tier: tier}
		if e.keyed {
			o.Key = blit8.KeyOf(0)
		}
		for range e.count {
			expander.Expand(e.dst, e.stride, e.src, o)
		}
	})
	return w.against(e)
}

func (e *expansion) expander() *blit8.Expander {
	return blit8.NewExpander(e.src.Palette, map[int]blit8.Format{2: blit8.RGB565LE, 4: blit8.RGBA}[e.size])
}

func (e *expansion) addLoops(w *Workload) {
	loop := expandLoop[uint32]
	if e.size == 2 {
		loop = expandLoop[uint16]
	}
	w.add("Go", Loop, func() {
		for range e.count {
			loop(e)
		}
	})
}

func expandLoop[T uint16 | uint32](e *expansion) {
	colors, width, scale := &e.colors, e.src.Rect.Dx(), e.scale
	for y := range e.src.Rect.Dy() {
		row, src := e.dst[y*scale*e.stride:], e.src.Pix[y*e.src.Stride:][:width]
		switch dst := as[T](row); {
		case e.keyed:
			dst = dst[:width]
			for x, s := range src {
				if s != 0 {
					dst[x] = T(colors[s])
				}
			}
		case scale == 1:
			dst = dst[:width]
			for x, s := range src {
				dst[x] = T(colors[s])
			}
		case scale == 2:
			pairs := as[[2]T](row)[:width]
			for x, s := range src {
				c := T(colors[s])
				pairs[x][0], pairs[x][1] = c, c
			}
		default:
			for x, s := range src {
				wide, c := dst[x*scale:][:scale], T(colors[s])
				for i := range wide {
					wide[i] = c
				}
			}
		}
		for i := 1; i < scale; i++ {
			copy(row[i*e.stride:], row[:width*scale*e.size])
		}
	}
}
