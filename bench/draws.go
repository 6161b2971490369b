package bench

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/tables"
)

var (
	vga    = image.Pt(640, 480)
	frames = []image.Point{{320, 200}, vga, {1920, 1080}, {3840, 2160}}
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

// An effect is blit8.Options, in a form that every peer can follow.
type effect struct {
	keyed, flipX bool
	remap        *[256]uint8
	tables       []*[256][256]uint8 // each place takes one in turn
}

// effect returns the effect with a name such as "key+flip+general".
func (s *studio) effect(name string) (e effect) {
	for part := range strings.SplitSeq(name, "+") {
		switch part {
		case "copy":
		case "key":
			e.keyed = true
		case "flip":
			e.flipX = true
		case "remap":
			e.remap = &s.own().Ramp(s.Palette[0], 4)[1]
		case "general":
			e.tables = append(e.tables, s.own().Alpha(1, 2))
		case "general16":
			for level := range 16 {
				e.tables = append(e.tables, s.own().Alpha(level+1, 17))
			}
		case "separable":
			e.tables = append(e.tables, s.lattice().Alpha(5, 16))
		case "multiply": // separable, but not by sums as alpha, additive and shadow are
			e.tables = append(e.tables, must(tables.NewBuilder(tables.RGB332())).Mix(func(s, d color.RGBA) color.RGBA {
				times := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
				return color.RGBA{R: times(s.R, d.R), G: times(s.G, d.G), B: times(s.B, d.B)}
			}))
		case "shade", "tint":
			t := new([256][256]uint8)
			for i, darker := 0, s.effect("remap").remap; i < 256; i++ {
				t[i] = *darker
			}
			if part == "tint" {
				t = tables.Transpose(t)
			}
			e.tables = append(e.tables, t)
		default:
			panic("unknown effect " + name)
		}
	}
	return e
}

// options returns the Options for each table, or the one Options if there is none.
func (e effect) options() []blit8.Options {
	options := make([]blit8.Options, max(len(e.tables), 1))
	for i := range options {
		options[i] = blit8.Options{FlipX: e.flipX, Remap: e.remap}
		if e.keyed {
			options[i].Key = blit8.KeyOf(0)
		}
		if e.tables != nil {
			options[i].Blend = blit8.NewBlend(e.tables[i])
		}
	}
	return options
}

// scatter places sprites at random, in shuffled order. Clipped ones each cross an edge.
func (s *studio) scatter(effect string, sprites []*image.Paletted, count int, clipped bool) *drawing {
	d, r := &drawing{effect: s.effect(effect), frame: s.ground(vga), sprites: sprites}, seeded()
	for i, n := range r.Perm(count) {
		n %= len(sprites)
		size := sprites[n].Rect.Size()
		room := vga.Sub(size)
		at := image.Pt(r.IntN(max(room.X, 0)+1), r.IntN(max(room.Y, 0)+1))
		if clipped {
			out := image.Pt(1+r.IntN(size.X/2+1), 1+r.IntN(size.Y/2+1))
			at = [...]image.Point{{-out.X, at.Y}, {room.X + out.X, at.Y}, {at.X, -out.Y}, {at.X, room.Y + out.Y}}[r.IntN(4)]
		}
		d.places = append(d.places, place{int32(n), int32(i % max(len(d.tables), 1)), int32(at.X), int32(at.Y)})
	}
	return d
}

func (s *studio) mixed(effect string, clipped bool) *drawing {
	return s.scatter(effect, s.Sprites, max(2*len(s.Sprites), 400), clipped)
}

// overlay covers a whole frame, with margin more pixels around it.
func (s *studio) overlay(effect string, size image.Point, margin int) *drawing {
	d := &drawing{effect: s.effect(effect), frame: s.ground(size.Add(image.Pt(2*margin, 2*margin)))}
	src := s.crowd(size, 0.5)
	if !d.keyed {
		src = s.crowd(size, 0.97)
		for i, index := range src.Pix {
			src.Pix[i] = max(index, 1)
		}
	}
	d.sprites = append(d.sprites, src)
	count := repeats(size.X * size.Y)
	if d.tables != nil {
		count = 1
	}
	for range count {
		d.places = append(d.places, place{x: int32(margin), y: int32(margin)})
	}
	return d
}

func (s *studio) drawCases() (cases []Case) {
	add := func(group, effect, input string, build func() *drawing) {
		cases = append(cases, named(func() *Workload { return build().workload(group) }, "%s/%s/%s", group, effect, input))
	}
	small := func(group, effect, input string, size image.Point, clipped bool) {
		add(group, effect, input, func() *drawing { return s.scatter(effect, s.cuttings(size, 512), 4096, clipped) })
	}
	keyed := []string{"key", "key+remap", "key+separable", "key+general"}

	for _, effect := range append(keyed, "copy", "key+multiply", "key+shade", "key+tint", "key+general16", "key+flip", "key+flip+remap",
		"key+flip+separable", "key+flip+general", "key+remap+tint", "key+remap+separable", "key+remap+general", "key+flip+remap+general") {
		add("draw", effect, "sprites", func() *drawing { return s.mixed(effect, false) })
	}
	for _, effect := range keyed {
		add("draw", effect, "clipped", func() *drawing { return s.mixed(effect, true) })
		add("packed", effect, "sprites", func() *drawing { return s.mixed(effect, false) })
		add("packed", effect, "clipped", func() *drawing { return s.mixed(effect, true) })
	}
	small("draw", "key", "8x8-clipped", image.Pt(8, 8), true)
	for _, effect := range append(keyed, "copy") {
		for _, side := range []int{8, 16, 32, 64} {
			small("draw", effect, sizeName(image.Pt(side, side)), image.Pt(side, side), false)
		}
	}
	for _, effect := range append(keyed, "copy", "flip", "remap", "separable", "general") {
		for _, size := range frames {
			add("draw", effect, sizeName(size), func() *drawing { return s.overlay(effect, size, 0) })
		}
		add("draw", effect, "unaligned", func() *drawing { return s.overlay(effect, vga, 5) })
	}
	for _, effect := range keyed {
		for width := 1; width <= 65; width++ {
			small("width", effect, fmt.Sprint(width), image.Pt(width, 16), false)
		}
		for _, width := range []int{1, 2, 4, 8, 12, 16, 24, 32, 64, 320} {
			small("span", effect, fmt.Sprint(width), image.Pt(width, 1), false)
		}
	}
	for _, effect := range []string{"copy", "general"} {
		add("fill", effect, "sprites", func() *drawing { return s.mixed(effect, false) })
		add("fill", effect, sizeName(vga), func() *drawing { return s.overlay(effect, vga, 0) })
	}
	return append(cases, s.stretchCases()...)
}

// newWorkload returns a Workload that draws on frame, which it restores between batches.
func newWorkload(frame *image.Paletted) *Workload {
	before := bytes.Clone(frame.Pix)
	return &Workload{output: func() []byte { return frame.Pix }, reset: func() { copy(frame.Pix, before) }}
}

func (d *drawing) bounds(p place) image.Rectangle {
	return d.sprites[p.sprite].Rect.Add(image.Pt(int(p.x), int(p.y)))
}

func (d *drawing) workload(group string) *Workload {
	w, options := newWorkload(d.frame), d.options()
	for _, p := range d.places {
		visible := d.bounds(p).Intersect(d.frame.Rect)
		w.Pixels += visible.Dx() * visible.Dy()
	}
	onTiers := func(run func()) {
		w.addTiers(func(tier kernels.Tier) {
			for i := range options {
				options[i].Tier = tier
			}
			run()
		})
	}
	switch group {
	case "span":
		d.addSpans(w, onTiers, &options[0])
	case "fill":
		const index = 77
		onTiers(func() {
			for _, p := range d.places {
				blit8.Fill(d.frame, d.bounds(p), index, &options[0])
			}
		})
		w.add("Go loop", Loop, func() { d.obviousFills(index) })
	case "packed":
		d.addPacked(w, onTiers, options)
	default:
		onTiers(func() { d.draw(options) })
		w.add("Go loop", Loop, d.obviousDraws)
		d.addPeers(w)
	}
	return w
}

func (d *drawing) draw(options []blit8.Options) {
	for _, p := range d.places {
		sprite := d.sprites[p.sprite]
		blit8.Draw(d.frame, image.Pt(int(p.x), int(p.y)), sprite, sprite.Rect, &options[p.table])
	}
}

// addPacked times each tier against plain Draw on that same tier.
func (d *drawing) addPacked(w *Workload, onTiers func(func()), options []blit8.Options) {
	var packed []*blit8.Packed
	for _, sprite := range d.sprites {
		packed = append(packed, blit8.Pack(sprite, 0))
	}
	onTiers(func() { d.draw(options) })
	for i := range w.Runners {
		w.Runners[i].Name, w.Runners[i].Role = "plain "+w.Runners[i].Name, Plain
	}
	onTiers(func() {
		for _, p := range d.places {
			sprite := packed[p.sprite]
			blit8.DrawPacked(d.frame, image.Pt(int(p.x), int(p.y)), sprite, sprite.Bounds(), &options[p.table])
		}
	})
}

func (d *drawing) addSpans(w *Workload, onTiers func(func()), o *blit8.Options) {
	type span struct{ dst, src []uint8 }
	var spans []span
	for _, p := range d.places {
		spans = append(spans, span{d.frame.Pix[d.frame.PixOffset(int(p.x), int(p.y)):], d.sprites[p.sprite].Pix})
	}
	onTiers(func() {
		for _, s := range spans {
			blit8.DrawSpan(s.dst, s.src, o)
		}
	})
	w.add("Go loop", Loop, func() {
		for _, s := range spans {
			d.obviousRows(s.dst, 0, s.src, 0, len(s.src), 1, 0)
		}
	})
}
