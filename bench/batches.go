package bench

import (
	"fmt"
	"image"

	"github.com/blit8/blit8"
)

const batchSize = 1500

// A batch is a drawing whose sprites all come from one sheet.
type batch struct {
	*drawing
	sheet  *image.Paletted
	stamps []blit8.Stamp
}

// newBatch scatters sprites from a sheet of 16 by 16.
func (a *assets) newBatch(effect string, frame *image.Paletted, size image.Point, count int, clipped bool) batch {
	s := a.newSheet(a.cutouts(size, 256), 16)
	b := batch{drawing: &drawing{effect: a.effect(effect), frame: frame, sprites: s.images()}, sheet: s.Paletted}
	b.scatter(count, clipped)
	for _, p := range b.places {
		b.stamps = append(b.stamps, blit8.Stamp{At: p.at(), Rect: s.rect(int(p.sprite))})
	}
	return b
}

func (a *assets) batchWorkload(effect string, size image.Point, clipped bool) *Workload {
	b := a.newBatch(effect, a.opaqueImage(layerSize), size, batchSize, clipped)
	return b.workload(func(options []blit8.Options) { blit8.DrawMany(b.frame, b.sheet, b.stamps, &options[0]) }).against(b)
}

// particles fills rectangles of 1 to 3 pixels each way, a few of them over an edge or outside.
func (a *assets) particles(effect string, count int) *Workload {
	f, r := &filling{effect: a.effect(effect), frame: a.opaqueImage(image.Pt(128, 128))}, seeded()
	for range count {
		x, y := r.IntN(136)-4, r.IntN(136)-4
		f.rects = append(f.rects, image.Rect(x, y, x+1+r.IntN(3), y+1+r.IntN(3)))
	}
	return f.workload(func(o *blit8.Options) { blit8.FillMany(f.frame, f.rects, fillIndex, o) }).against(f)
}

func (a *assets) batchCases() (cases []Case) {
	add := func(effect, input string, build func() *Workload) {
		cases = append(cases, named(build, "batch/%s/%s", effect, input))
	}
	for _, effect := range []string{"key", "key+remap", "key+separable", "key+general"} {
		for _, size := range []image.Point{{4, 8}, {8, 8}, {16, 16}} {
			add(effect, sizeName(size), func() *Workload { return a.batchWorkload(effect, size, false) })
		}
	}
	add("key", "16x16-clipped", func() *Workload { return a.batchWorkload("key", image.Pt(16, 16), true) })
	add("fill", "particles", func() *Workload { return a.particles("copy", batchSize) })
	add("fill+general", "particles", func() *Workload { return a.particles("general", batchSize) })
	// A CPU learns the branches of one batch that is replayed, but not of particles that move.
	add("fill", "moving-particles", func() *Workload { return a.particles("copy", 16*batchSize) })
	add("fill+general", "moving-particles", func() *Workload { return a.particles("general", 16*batchSize) })
	for _, effect := range []string{"key+live", "key+remap", "key+general"} {
		for _, colors := range smallPalettes {
			for _, size := range []image.Point{{8, 8}, {16, 16}} {
				add(effect, fmt.Sprintf("%s-%dcolours", sizeName(size), colors), func() *Workload {
					return a.withColors(colors).batchWorkload(effect, size, false)
				})
			}
		}
	}
	return cases
}

// callCases times single small calls. Their only peer is the Go loop, because a
// Go program would spend longer on reaching C than on drawing.
func (a *assets) callCases() (cases []Case) {
	for _, effect := range []string{"copy", "key", "key+remap", "key+general"} {
		for _, size := range []image.Point{{4, 4}, {4, 8}, {6, 6}, {8, 8}, {16, 16}} {
			cases = append(cases, named(func() *Workload {
				d := a.smallSprites(effect, size, false)
				w := d.workload(d.drawEach)
				d.addLoops(w)
				return w
			}, "call/Draw-%s/%s", effect, sizeName(size)))
		}
	}
	for _, effect := range []string{"copy", "general"} {
		for _, size := range []image.Point{{1, 8}, {1, 64}, {4, 4}, {8, 8}, {16, 16}} {
			cases = append(cases, named(func() *Workload {
				f := a.scatter(effect, []*image.Paletted{a.blank(size)}, 4096, false).filling()
				w := f.workload(f.fillEach)
				f.addLoops(w)
				return w
			}, "call/Fill-%s/%s", effect, sizeName(size)))
		}
	}
	return cases
}
