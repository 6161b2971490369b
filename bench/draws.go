package bench

import (
	"bytes"
	"fmt"
	"image"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

var (
	lowRes, vga, fullHD = image.Pt(320, 200), image.Pt(640, 480), image.Pt(1920, 1080)
	frameSizes          = []image.Point{lowRes, vga, fullHD, {3840, 2160}}
	smallPalettes       = []int{16, 32, 64}
)

func sizeName(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }

// A drawing is a batch of sprites on a frame.
type drawing struct {
	effect
	frame   *image.Paletted
	sprites []*image.Paletted
	places  []place
}

// A place is one call. C reads it too.
type place struct{ sprite, table, x, y int32 }

// scatter places sprites at random, in shuffled order. Clipped ones each cross an edge.
func (a *assets) scatter(effect string, sprites []*image.Paletted, count int, clipped bool) *drawing {
	d := &drawing{effect: a.effect(effect), frame: a.opaqueImage(vga), sprites: sprites}
	d.scatter(count, clipped)
	return d
}

func (d *drawing) scatter(count int, clipped bool) {
	r := seeded()
	for i, n := range r.Perm(count) {
		n %= len(d.sprites)
		size := d.sprites[n].Rect.Size()
		room := d.frame.Rect.Size().Sub(size)
		at := image.Pt(r.IntN(max(room.X, 0)+1), r.IntN(max(room.Y, 0)+1))
		if clipped {
			out := image.Pt(1+r.IntN(size.X/2+1), 1+r.IntN(size.Y/2+1))
			at = [...]image.Point{{-out.X, at.Y}, {room.X + out.X, at.Y}, {at.X, -out.Y}, {at.X, room.Y + out.Y}}[r.IntN(4)]
		}
		d.places = append(d.places, place{int32(n), int32(i % max(len(d.blends), 1)), int32(at.X), int32(at.Y)})
	}
}

func (a *assets) mixedSprites(effect string, clipped bool) *drawing {
	return a.scatter(effect, a.Sprites, max(2*len(a.Sprites), 400), clipped)
}

// overlay covers a whole frame, with margin more pixels around it.
func (a *assets) overlay(effect string, size image.Point, margin int) *drawing {
	d := &drawing{effect: a.effect(effect), frame: a.opaqueImage(size.Add(image.Pt(2*margin, 2*margin)))}
	src := a.keyedImage(size, 0.5)
	if !d.keyed {
		src = makeOpaque(a.keyedImage(size, 0.97))
	}
	d.sprites = append(d.sprites, src)
	count := repeats(size.X * size.Y)
	if d.blends != nil {
		count = 1
	}
	for range count {
		d.places = append(d.places, place{x: int32(margin), y: int32(margin)})
	}
	return d
}

// smallSprites scatters many different sprites of one size.
func (a *assets) smallSprites(effect string, size image.Point, clipped bool) *drawing {
	return a.scatter(effect, a.cutouts(size, 512), 4096, clipped)
}

func (a *assets) drawCases() (cases []Case) {
	add := func(effect, input string, build func() *drawing) {
		cases = append(cases, named(func() *Workload { return build().drawWorkload() }, "draw/%s/%s", effect, input))
	}
	keyed := []string{"key", "key+remap", "key+separable", "key+general"}

	for _, effect := range append(keyed, "copy", "key+multiply", "key+shade", "key+tint", "key+general16", "key+flip", "key+flip+remap",
		"key+flip+separable", "key+flip+general", "key+remap+tint", "key+remap+separable", "key+remap+general", "key+flip+remap+general") {
		add(effect, "sprites", func() *drawing { return a.mixedSprites(effect, false) })
	}
	for _, effect := range keyed {
		add(effect, "clipped", func() *drawing { return a.mixedSprites(effect, true) })
	}
	add("key", "8x8-clipped", func() *drawing { return a.smallSprites("key", image.Pt(8, 8), true) })
	for _, effect := range append(keyed, "copy") {
		for _, size := range []image.Point{{8, 8}, {16, 16}, {32, 32}, {64, 64}} {
			add(effect, sizeName(size), func() *drawing { return a.smallSprites(effect, size, false) })
		}
	}
	for _, effect := range append(keyed, "copy", "flip", "remap", "separable", "general") {
		for _, size := range frameSizes {
			add(effect, sizeName(size), func() *drawing { return a.overlay(effect, size, 0) })
		}
		add(effect, "unaligned", func() *drawing { return a.overlay(effect, vga, 5) })
	}
	for _, effect := range []string{"remap", "general"} {
		for _, colors := range smallPalettes {
			add(effect, fmt.Sprintf("640x480-%dcolours", colors), func() *drawing { return a.withColors(colors).overlay(effect, vga, 0) })
		}
	}

	for _, effect := range keyed {
		for _, input := range []string{"sprites", "clipped"} {
			cases = append(cases, named(func() *Workload {
				return a.mixedSprites(effect, input == "clipped").packedWorkload()
			}, "packed/%s/%s", effect, input))
		}
		for width := 1; width <= 65; width++ {
			cases = append(cases, named(func() *Workload {
				return a.smallSprites(effect, image.Pt(width, 16), false).drawWorkload()
			}, "width/%s/%d", effect, width))
		}
		for _, width := range []int{1, 4, 8, 12, 16, 32, 64, 320} {
			cases = append(cases, named(func() *Workload {
				return a.smallSprites(effect, image.Pt(width, 1), false).spanWorkload()
			}, "span/%s/%d", effect, width))
		}
	}
	return cases
}

// newWorkload returns a Workload that draws on frame, which it restores between batches.
func newWorkload(frame *image.Paletted) *Workload {
	before := bytes.Clone(frame.Pix)
	return &Workload{output: func() []byte { return frame.Pix }, reset: func() { copy(frame.Pix, before) }}
}

func (p place) at() image.Point { return image.Pt(int(p.x), int(p.y)) }

func (d *drawing) bounds(p place) image.Rectangle { return d.sprites[p.sprite].Rect.Add(p.at()) }

// workload returns a Workload in which blit8's side is draw, on each tier.
func (d *drawing) workload(draw func(options []blit8.Options)) *Workload {
	w, options := newWorkload(d.frame), d.options()
	for _, p := range d.places {
		w.Pixels += area(d.bounds(p).Intersect(d.frame.Rect).Size())
	}
	w.addTiers(func(tier kernels.Tier) {
		for i := range options {
			options[i].Tier = tier
		}
		draw(options)
	})
	return w
}

func (d *drawing) drawEach(options []blit8.Options) {
	for _, p := range d.places {
		sprite := d.sprites[p.sprite]
		blit8.Draw(d.frame, p.at(), sprite, sprite.Rect, &options[p.table])
	}
}

func (d *drawing) drawWorkload() *Workload { return d.workload(d.drawEach).against(d) }

func (d *drawing) packedWorkload() *Workload {
	var packed []*blit8.Packed
	for _, sprite := range d.sprites {
		packed = append(packed, blit8.Pack(sprite, 0))
	}
	return d.workload(func(options []blit8.Options) {
		for _, p := range d.places {
			sprite := packed[p.sprite]
			blit8.DrawPacked(d.frame, p.at(), sprite, sprite.Bounds(), &options[p.table])
		}
	}).against(d)
}

func (d *drawing) spanWorkload() *Workload {
	type span struct{ dst, src []uint8 }
	var spans []span
	for _, p := range d.places {
		spans = append(spans, span{d.frame.Pix[d.frame.PixOffset(int(p.x), int(p.y)):], d.sprites[p.sprite].Pix})
	}
	w := d.workload(func(options []blit8.Options) {
		for _, s := range spans {
			blit8.DrawSpan(s.dst, s.src, &options[0])
		}
	})
	w.addBlockLoops(d.methods(), func(loop blockLoop, m *method, b *block) {
		for _, s := range spans {
			b.dst, b.src, b.width, b.height = s.dst, s.src, len(s.src), 1
			loop(b, m, 0)
		}
	})
	d.addSpanPeers(w)
	return w
}

// addBlockLoops adds a runner for each of the methods that Go has a loop for.
func (w *Workload) addBlockLoops(methods []method, run func(blockLoop, *method, *block)) {
	for _, m := range methods {
		if loop, b := blockLoops[m.op], new(block); loop != nil {
			w.add(m.op.name("Go"), Loop, func() { run(loop, &m, b) })
		}
	}
}

func (d *drawing) addLoops(w *Workload) {
	w.addBlockLoops(d.methods(), func(loop blockLoop, m *method, b *block) {
		frame := d.frame
		b.dst, b.dstStride = frame.Pix, frame.Stride
		for _, p := range d.places {
			sprite, x, y := d.sprites[p.sprite], int(p.x), int(p.y)
			size := sprite.Rect.Max
			left, right := max(-x, 0), max(x+size.X-frame.Rect.Max.X, 0)
			top, bottom := max(-y, 0), max(y+size.Y-frame.Rect.Max.Y, 0)
			if b.width, b.height = size.X-left-right, size.Y-top-bottom; b.width <= 0 {
				continue
			}
			b.dstAt = (y+top)*frame.Stride + x + left
			if d.flipX {
				left = right
			}
			b.src, b.srcAt, b.srcStride = sprite.Pix, top*sprite.Stride+left, sprite.Stride
			loop(b, m, int(p.table))
		}
	})
}
