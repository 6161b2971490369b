package bench

import (
	"image"
	"math"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// A ray is a start and a step in a source, in 16.16 fixed point. C reads it too.
type ray struct{ u, v, du, dv int32 }

// A flooring is spans of one length from a texture that repeats.
type flooring struct {
	effect
	frame, texture *image.Paletted // each row of the frame is a span
	rays           []ray
}

// A turn is one rotated sprite, with the work of setting it up done already. C reads it too.
type turn struct {
	left, top, width, height int32 // its bounds within the frame
	first                    ray   // the top row of those
	downU, downV             int32
	angle                    int32 // in Allegro's units: a whole turn is 256, in 16.16 fixed point
}

// A turning is a drawing with each sprite rotated about its centre.
type turning struct {
	*drawing
	turns    []turn
	matrices [][6]float64
}

func (a *assets) samplingCases() (cases []Case) {
	for _, effect := range []string{"copy", "remap", "key", "general"} {
		for _, c := range []struct {
			texture image.Point
			length  int
		}{
			{image.Pt(64, 64), 336}, {image.Pt(64, 64), 48}, {image.Pt(64, 64), 21}, {image.Pt(64, 64), 8},
			{image.Pt(128, 128), 336}, {image.Pt(100, 75), 336}, {image.Pt(1024, 1024), 336},
		} {
			cases = append(cases, named(func() *Workload { return a.flooring(effect, c.texture, c.length).workload() },
				"sample/%s/%s-%d", effect, sizeName(c.texture), c.length))
		}
	}
	add := func(effect, input string, build func() *drawing) {
		cases = append(cases, named(func() *Workload { return turned(build()).workload() }, "transform/%s/%s", effect, input))
	}
	for _, effect := range []string{"key", "key+remap", "key+general", "copy", "remap"} {
		add(effect, "sprites", func() *drawing { return a.mixedSprites(effect, false) })
	}
	add("key", "clipped", func() *drawing { return a.mixedSprites("key", true) })
	for _, size := range []image.Point{{8, 8}, {16, 16}, {32, 32}} {
		add("key", sizeName(size), func() *drawing { return a.smallSprites("key", size, false) })
	}
	add("copy", sizeName(vga), func() *drawing { return a.overlay("copy", vga, 0) })
	return cases
}

func (a *assets) flooring(effect string, texture image.Point, length int) *flooring {
	f := &flooring{effect: a.effect(effect), frame: a.opaqueImage(image.Pt(length, 1<<17/length)), texture: a.opaqueImage(texture)}
	if f.keyed {
		f.texture = a.keyedImage(texture, 0.5)
	}
	// A plane in perspective, seen at another angle in each 200 rows.
	for y := range f.frame.Rect.Dy() {
		sin, cos := math.Sincos(0.6 + float64(y/200))
		scale := 60 << 16 / float64(20+y%200)
		f.rays = append(f.rays, ray{int32(-160 * scale * (cos + sin)), int32(160 * scale * (cos - sin)), int32(scale * cos), int32(scale * sin)})
	}
	return f
}

func (f *flooring) workload() *Workload {
	w, length := newWorkload(f.frame), f.frame.Rect.Dx()
	w.Pixels = length * len(f.rays)
	o := &f.options()[0]
	w.addTiers(func(tier kernels.Tier) {
		o.Tier = tier
		for y, l := range f.rays {
			blit8.SampleSpan(f.frame.Pix[y*length:][:length], f.texture, l.u, l.v, l.du, l.dv, o)
		}
	})
	return w.against(f)
}

func (f *flooring) addLoops(w *Workload) {
	length, size := f.frame.Rect.Dx(), f.texture.Rect.Size()
	if size.X&(size.X-1) != 0 || f.blends != nil || f.keyed {
		return
	}
	w.add("Go", Loop, func() {
		for y, l := range f.rays {
			floorLoop(f.frame.Pix[y*length:][:length], f.texture.Pix, int32(size.X), l, f.remap)
		}
	})
}

// floorLoop takes a square texture whose side is a power of two.
func floorLoop(dst, texture []uint8, side int32, l ray, remap *[256]uint8) {
	for x := range dst {
		s := texture[l.v>>16&(side-1)*side+l.u>>16&(side-1)]
		if remap != nil {
			s = remap[s]
		}
		dst[x], l.u, l.v = s, l.u+l.du, l.v+l.dv
	}
}

// turned gives each place an angle. Its sine and cosine are rounded so that
// 16.16 fixed point is exact, and C's loops can be compared with blit8.
func turned(d *drawing) *turning {
	t, r := &turning{drawing: d}, seeded()
	for _, p := range d.places {
		angle, bounds := r.Float64(), d.bounds(p)
		sin, cos := math.Sincos(2 * math.Pi * angle)
		sin, cos = math.Round(sin*(1<<15))/(1<<15), math.Round(cos*(1<<15))/(1<<15)
		norm, half := sin*sin+cos*cos, bounds.Size().Div(2)
		centre, u, v := bounds.Min.Add(half), float64(half.X), float64(half.Y)
		t.matrices = append(t.matrices, [6]float64{
			cos / norm, -sin / norm, float64(centre.X) - (cos*u-sin*v)/norm,
			sin / norm, cos / norm, float64(centre.Y) - (sin*u+cos*v)/norm,
		})

		reach := image.Pt(int(math.Abs(cos)*u+math.Abs(sin)*v+2), int(math.Abs(sin)*u+math.Abs(cos)*v+2))
		box := image.Rectangle{Min: centre.Sub(reach), Max: centre.Add(reach)}.Intersect(d.frame.Rect)
		x, y := float64(box.Min.X-centre.X)+0.5, float64(box.Min.Y-centre.Y)+0.5
		fixed := func(f float64) int32 { return int32(f * (1 << 16)) }
		t.turns = append(t.turns, turn{
			int32(box.Min.X), int32(box.Min.Y), int32(box.Dx()), int32(box.Dy()),
			ray{fixed(u + cos*x + sin*y), fixed(v - sin*x + cos*y), fixed(cos), fixed(-sin)}, fixed(sin), fixed(cos), fixed(256 * angle),
		})
	}
	return t
}

func (t *turning) workload() *Workload {
	w := newWorkload(t.frame)
	for i := range t.places {
		t.eachPixel(i, func(*uint8, uint8) { w.Pixels++ })
	}
	o := &t.options()[0]
	w.addTiers(func(tier kernels.Tier) {
		o.Tier = tier
		for i, p := range t.places {
			blit8.Transform(t.frame, t.matrices[i], t.sprites[p.sprite], t.sprites[p.sprite].Rect, o)
		}
	})
	return w.against(t)
}

func (t *turning) addLoops(w *Workload) {
	if !t.keyed || t.remap != nil || t.blends != nil {
		return
	}
	w.add("Go", Loop, func() {
		for i := range t.places {
			t.eachPixel(i, func(d *uint8, s uint8) {
				if s != 0 {
					*d = s
				}
			})
		}
	})
}

// eachPixel tests every pixel within a turn's bounds.
func (t *turning) eachPixel(i int, put func(d *uint8, s uint8)) {
	turn, sprite := &t.turns[i], t.sprites[t.places[i].sprite]
	width, height := uint32(sprite.Rect.Dx()), uint32(sprite.Rect.Dy())
	for y := range turn.height {
		row := t.frame.Pix[int(turn.top+y)*t.frame.Stride+int(turn.left):][:turn.width]
		u, v := turn.first.u+y*turn.downU, turn.first.v+y*turn.downV
		for x := range row {
			if uint32(u>>16) < width && uint32(v>>16) < height {
				put(&row[x], sprite.Pix[int(v>>16)*sprite.Stride+int(u>>16)])
			}
			u, v = u+turn.first.du, v+turn.first.dv
		}
	}
}
