package bench

import (
	"image"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// A filling is a batch of rectangles to fill with one index.
type filling struct {
	effect
	frame *image.Paletted
	rects []image.Rectangle
}

const fillIndex = 77

// filling covers the rectangles that d's sprites would.
func (d *drawing) filling() *filling {
	f := &filling{effect: d.effect, frame: d.frame}
	for _, p := range d.places {
		f.rects = append(f.rects, d.bounds(p))
	}
	return f
}

func (a *assets) fillCases() (cases []Case) {
	add := func(effect, input string, build func() *drawing) {
		cases = append(cases, named(func() *Workload {
			f := build().filling()
			return f.workload(f.fillEach).against(f)
		}, "fill/%s/%s", effect, input))
	}
	for _, effect := range []string{"copy", "general"} {
		add(effect, "sprites", func() *drawing { return a.mixedSprites(effect, false) })
		add(effect, sizeName(vga), func() *drawing { return a.overlay(effect, vga, 0) })
	}
	return cases
}

// workload returns a Workload in which blit8's side is fill, on each tier.
func (f *filling) workload(fill func(*blit8.Options)) *Workload {
	w, o := newWorkload(f.frame), &f.options()[0]
	for _, r := range f.rects {
		w.Pixels += area(r.Intersect(f.frame.Rect).Size())
	}
	w.addTiers(func(tier kernels.Tier) {
		o.Tier = tier
		fill(o)
	})
	return w
}

func (f *filling) fillEach(o *blit8.Options) {
	for _, r := range f.rects {
		blit8.Fill(f.frame, r, fillIndex, o)
	}
}

func (f *filling) addLoops(w *Workload) {
	if f.blends != nil {
		w.add("Go", Loop, func() { blendFills(f.frame, f.rects, &f.blends[0][fillIndex]) })
		return
	}
	w.add("Go", Loop, func() { plainFills(f.frame, f.rects) })
	w.add("Go, copying the first row", Loop, func() { copyingFills(f.frame, f.rects) })
}

// clipFill returns where r starts in frame.Pix, and its visible size.
func clipFill(frame *image.Paletted, r *image.Rectangle) (at, width, height int) {
	left, top := max(r.Min.X, 0), max(r.Min.Y, 0)
	return top*frame.Stride + left, min(r.Max.X, frame.Rect.Max.X) - left, min(r.Max.Y, frame.Rect.Max.Y) - top
}

func plainFills(frame *image.Paletted, rects []image.Rectangle) {
	pix, stride := frame.Pix, frame.Stride
	for i := range rects {
		for at, width, height := clipFill(frame, &rects[i]); height > 0; at, height = at+stride, height-1 {
			for x := range width {
				pix[at+x] = fillIndex
			}
		}
	}
}

func copyingFills(frame *image.Paletted, rects []image.Rectangle) {
	for i := range rects {
		at, width, height := clipFill(frame, &rects[i])
		if width <= 0 || height <= 0 {
			continue
		}
		first := frame.Pix[at:][:width]
		for x := range first {
			first[x] = fillIndex
		}
		for y := 1; y < height; y++ {
			copy(frame.Pix[at+y*frame.Stride:], first)
		}
	}
}

func blendFills(frame *image.Paletted, rects []image.Rectangle, over *[256]uint8) {
	for i := range rects {
		for at, width, height := clipFill(frame, &rects[i]); width > 0 && height > 0; at, height = at+frame.Stride, height-1 {
			row := frame.Pix[at:][:width]
			for x, under := range row {
				row[x] = over[under]
			}
		}
	}
}
