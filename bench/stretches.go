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

func (s *studio) stretchCases() (cases []Case) {
	for _, percent := range []int{25, 50, 75, 150, 200, 300} {
		cases = append(cases, named(func() *Workload {
			return stretching{s.mixed("key", false), percent}.workload()
		}, "stretch/%d%%/sprites", percent))
	}
	for _, side := range []int{8, 16} {
		cases = append(cases, named(func() *Workload {
			return stretching{s.scatter("key", s.cuttings(image.Pt(side, side), 512), 2048, false), 200}.workload()
		}, "stretch/200%%/%dx%[1]d", side))
	}
	for _, length := range []int{16, 320, 64000} {
		cases = append(cases, named(func() *Workload { return s.lighting(length) }, "lookup/light/%d", length))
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
	w.add("Go loop", Loop, func() {
		for _, p := range st.places {
			obviousStretch(st.frame, st.bounds(p), st.sprites[p.sprite])
		}
	})
	st.addPeers(w)
	return w
}

// lighting lights a frame pixel by pixel, in spans of the given length.
func (s *studio) lighting(length int) *Workload {
	texture, levels := s.ground(image.Pt(320, 200)).Pix, s.own().Ramp(s.Palette[0], 32)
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
	w.add("Go loop", Loop, func() {
		for x := 0; x < len(lit); x += length {
			obviousLookup(lit[x:x+length], light[x:], texture[x:], levels)
		}
	})
	return w
}
