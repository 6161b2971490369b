package bench

import (
	"image"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// A stretching is a keyed drawing with every sprite at some percentage of its size.
type stretching struct {
	*drawing
	percent int
}

func (st stretching) bounds(p place) image.Rectangle {
	r := st.drawing.bounds(p)
	return image.Rectangle{Min: r.Min, Max: r.Min.Add(r.Size().Mul(st.percent).Div(100))}
}

func (a *assets) stretchCases() (cases []Case) {
	for _, percent := range []int{25, 50, 75, 150, 200, 300} {
		cases = append(cases, named(func() *Workload {
			return stretching{a.mixedSprites("key", false), percent}.workload()
		}, "stretch/%d%%/sprites", percent))
	}
	for _, side := range []int{8, 16} {
		cases = append(cases, named(func() *Workload {
			return stretching{a.scatter("key", a.cutouts(image.Pt(side, side), 512), 2048, false), 200}.workload()
		}, "stretch/200%%/%dx%[1]d", side))
	}
	for _, length := range []int{16, 320, 64000} {
		cases = append(cases, named(func() *Workload { return a.lighting(length) }, "lookup/light/%d", length))
	}
	return cases
}

func (st stretching) workload() *Workload {
	w := newWorkload(st.frame)
	for _, p := range st.places {
		visible := st.bounds(p).Intersect(st.frame.Rect)
		w.Pixels += visible.Dx() * visible.Dy()
	}
	w.addTiers(func(tier kernels.Tier) {
		o := &blit8.Options{Key: blit8.KeyOf(0), Tier: tier}
		for _, p := range st.places {
			blit8.Stretch(st.frame, st.bounds(p), st.sprites[p.sprite], st.sprites[p.sprite].Rect, o)
		}
	})
	w.add("Go", Loop, func() {
		for _, p := range st.places {
			stretchLoop(st.frame, st.bounds(p), st.sprites[p.sprite])
		}
	})
	st.addPeers(w)
	return w
}

// lighting lights a frame pixel by pixel, in spans of the given length.
func (a *assets) lighting(length int) *Workload {
	texture, levels := a.opaqueImage(image.Pt(320, 200)).Pix, a.ownTables.Ramp(a.Palette[0], 32)
	light, lit := make([]uint8, len(texture)), make([]uint8, len(texture))
	for i := range light {
		x, y := i%320-160, i/320-100
		light[i] = uint8(min((x*x+y*y)/900, 31))
	}
	w := &Workload{Pixels: len(lit), output: func() []byte { return lit }}
	w.addTiers(func(tier kernels.Tier) {
		for x := 0; x < len(lit); x += length {
			blit8.Lookup(lit[x:x+length], light[x:], texture[x:], levels, tier)
		}
	})
	w.add("Go", Loop, func() {
		for x := 0; x < len(lit); x += length {
			lookupLoop(lit[x:x+length], light[x:], texture[x:], levels)
		}
	})
	addLightingPeers(w, lit, light, texture, levels, length)
	return w
}

func stretchLoop(dst *image.Paletted, dr image.Rectangle, src *image.Paletted) {
	r, from, to := dr.Intersect(dst.Rect), src.Rect.Size(), dr.Size()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := src.Pix[((y-dr.Min.Y)*from.Y+from.Y/2)/to.Y*src.Stride:]
		out := dst.Pix[dst.PixOffset(r.Min.X, y):][:r.Dx()]
		// Fixed point, rounded up so that exact boundaries fall on the right side.
		step := int64(from.X)<<32/int64(to.X) + 1
		at := step*int64(r.Min.X-dr.Min.X) + step/2 + 1
		for x := range out {
			if s := row[at>>32]; s != 0 {
				out[x] = s
			}
			at += step
		}
	}
}

func lookupLoop(dst, a, b []uint8, table [][256]uint8) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := range dst {
		dst[i] = table[a[i]][b[i]]
	}
}
