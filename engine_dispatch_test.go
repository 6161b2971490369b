package blit8

import (
	"image"
	"image/color"
	"image/color/palette"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/blit8/blit8/internal/rgb565"
	"github.com/blit8/blit8/kernels"
)

// Every kernel gives the pixels of pure Go, so no test of pixels notices a call
// that has lost its fast path.

// expectedKernels holds, for each of the calls, how the name of its kernel
// starts on each tier of assemblyTiers, or "-" for none. Each architecture sets it.
var expectedKernels map[string]string

func defaultPalette() (p color.Palette) {
	for i := range 256 {
		p = append(p, rgb565.Default(uint8(i)))
	}
	return p
}

// calls returns one use of each fast path, by name.
func calls(tier kernels.Tier) map[string]func() {
	blank := func(width, height int) *image.Paletted {
		return image.NewPaletted(image.Rect(0, 0, width, height), nil)
	}
	dst, out, key, remap := blank(700, 300), make([]byte, 1<<20), KeyOf(1), new([256]uint8)
	with := func(o Options) *Options {
		o.Tier = tier
		return &o
	}
	blends := map[string]*Blend{}
	for _, c := range slices.Backward(kindCases()) {
		blends[c.name] = NewBlend(c.table)
	}
	draw := func(width, height int, o Options) func() {
		src := blank(width, height)
		return func() { Draw(dst, image.Point{}, src, src.Rect, with(o)) }
	}
	sprite, changed := blank(80, 40), blank(700, 300)
	changed.Pix[9] = 1
	flat := &image.Paletted{Pix: out[1<<19:], Stride: 64, Rect: image.Rect(0, 0, 64, 64)} // large allocations are aligned
	expand := func(p color.Palette, f Format, o ExpandOptions) func() {
		o.Tier = tier
		return func() { NewExpander(p, f).Expand(out, 2048, sprite, &o) }
	}
	spritePalette := defaultPalette()
	spritePalette[1] = color.NRGBA{}
	live := func(bits int) *Blend { return LiveBlend(make([]uint8, 1<<(2*bits)), bits, bits) }
	const empty, plain, flipped, diagonal, remapped = 0, 1, 0x11, 0x21, 0x41
	tiles := func(size, across int, place uint32, o Options) func() {
		grid := &Tiles[uint32]{
			Places: slices.Repeat([]uint32{plain, place}, 100), Columns: 50, Atlas: blank(across*size, size), TileSize: image.Pt(size, size),
			Format: TileFormat{First: 1, FlipX: 0x10, Diagonal: 0x20, Remap: 0x40}, Remaps: []*[256]uint8{nil, remap},
		}
		return func() { DrawTiles(dst, image.Pt(0, -1), grid, dst.Rect, with(o)) }
	}
	stamps := slices.Repeat([]Stamp{{Rect: image.Rect(0, 0, 8, 8)}}, 10)
	matcher := NewMatcher(palette.Plan9)
	alpha, anyLevels := image.NewAlpha(sprite.Rect), NewLevels(2, func(int) *[256][256]uint8 { return new([256][256]uint8) })
	soft := func(levels *Levels, o Options) func() {
		return func() { DrawSoft(dst, image.Point{}, sprite, sprite.Rect, alpha, levels, with(o)) }
	}
	softFill := func(levels *Levels) func() {
		return func() { FillSoft(dst, sprite.Rect, 1, alpha, image.Point{}, levels, with(Options{})) }
	}
	return map[string]func(){
		"Draw":              draw(80, 40, Options{}),
		"Draw, flipped":     draw(80, 40, Options{FlipX: true, FlipY: true}),
		"Draw, keyed":       draw(80, 40, Options{Key: key}),
		"Draw, 8×8":         draw(8, 8, Options{Key: key}),
		"Draw, in pieces":   draw(800, 400, Options{Key: key}),
		"Draw, onto self":   func() { Draw(dst, image.Pt(1, 0), dst, sprite.Rect, with(Options{Key: key})) },
		"Draw, remap":       draw(80, 40, Options{Key: key, Remap: remap}),
		"Draw, tint":        draw(80, 40, Options{Key: key, Blend: blends["tint"]}),
		"Draw, shade":       draw(80, 40, Options{Key: key, Blend: blends["shade"]}),
		"Draw, alpha":       draw(80, 40, Options{Key: key, Blend: blends["alpha"]}),
		"Draw, separable":   draw(80, 40, Options{Key: key, Blend: blends["multiply"]}),
		"Draw, any blend":   draw(80, 40, Options{Key: key, Blend: blends["general"]}),
		"Draw, any, no key": draw(80, 40, Options{Blend: blends["general"]}),
		"Draw, alpha layer": draw(80, 40, Options{Blend: blends["alpha"]}),
		"DrawSpan":          func() { DrawSpan(dst.Pix, sprite.Pix[:80], with(Options{Key: key})) },
		"DrawPacked":        func() { DrawPacked(dst, image.Point{}, Pack(sprite, 1), sprite.Rect, with(Options{})) },
		"DrawPacked, any": func() {
			DrawPacked(dst, image.Point{}, Pack(sprite, 1), sprite.Rect, with(Options{Blend: blends["general"]}))
		},
		"Fill":              func() { Fill(dst, sprite.Rect, 1, with(Options{})) },
		"Fill, frame":       func() { Fill(dst, dst.Rect, 1, with(Options{})) },
		"Fill, blend":       func() { Fill(dst, sprite.Rect, 1, with(Options{Blend: blends["general"]})) },
		"Stretch":           func() { Stretch(dst, dst.Rect, sprite, sprite.Rect, with(Options{})) },
		"Stretch, narrow":   func() { Stretch(dst, dst.Rect, sprite, image.Rect(0, 0, 8, 8), with(Options{})) },
		"Stretch, smaller":  func() { Stretch(dst, image.Rect(0, 0, 40, 20), sprite, sprite.Rect, with(Options{Key: key})) },
		"Stretch, remap":    func() { Stretch(dst, dst.Rect, sprite, sprite.Rect, with(Options{Key: key, Remap: remap})) },
		"SampleSpan":        func() { SampleSpan(out[:80], blank(32, 64), 0, 0, 1, 1, with(Options{})) },
		"SampleSpan, 64×64": func() { SampleSpan(out[:80], flat, 0, 0, 1, 1, with(Options{Remap: remap})) },
		"SampleSpan, lit":   func() { SampleSpan(out[:80], sprite, 0, 0, 1, 1, with(Options{Remap: remap})) },
		"SampleSpan, keyed": func() { SampleSpan(out, sprite, 0, 0, 1, 1, with(Options{Key: key, FlipX: true})) },
		"SampleSpan, blend": func() { SampleSpan(out[:80], sprite, 0, 0, 1, 1, with(Options{Blend: blends["general"]})) },
		"Transform":         func() { Transform(dst, [6]float64{1, -1, 9, 1, 1, 9}, sprite, sprite.Rect, with(Options{Key: key})) },
		"Transform, remap": func() {
			Transform(dst, [6]float64{1, -1, 9, 1, 1, 9}, sprite, sprite.Rect, with(Options{Remap: remap}))
		},
		"Lookup":          func() { Lookup(dst.Pix, sprite.Pix, out, make([][256]uint8, 1), tier) },
		"Expand, 16":      expand(palette.Plan9, RGB565BE, ExpandOptions{}),
		"Expand, 32":      expand(palette.Plan9, NRGBA, ExpandOptions{}),
		"Expand, keyed":   expand(palette.Plan9, RGBA, ExpandOptions{Key: key}),
		"Expand, scaled":  expand(palette.Plan9, RGBA, ExpandOptions{Scale: 3}),
		"Expand, huge":    expand(palette.Plan9, RGBA, ExpandOptions{Scale: 5}),
		"Expand, default": expand(defaultPalette(), RGB565LE, ExpandOptions{}),
		"Expand, RGBA":    expand(defaultPalette(), RGBA, ExpandOptions{}),
		"Expand, frame":   func() { NewExpander(palette.Plan9, RGBA).Expand(out, 2816, dst, &ExpandOptions{Tier: tier}) },
		"Expand, overlay": func() {
			NewExpander(defaultPalette(), RGB565LE).Expand(out, 2048, dst, &ExpandOptions{Key: key, Tier: tier})
		},
		"Expand, RGBA ×2":  expand(defaultPalette(), RGBA, ExpandOptions{Scale: 2}),
		"Expand, few ×2":   expand(palette.Plan9[:16], RGBA, ExpandOptions{Scale: 2}),
		"Expand, BGRA":     expand(defaultPalette(), BGRA, ExpandOptions{}),
		"Draw, late key":   draw(80, 40, Options{Key: key.AfterRemap(), Remap: remap}),
		"Draw, 16 colours": draw(80, 40, Options{Key: key, Blend: blends["16 colours"]}),
		"Draw, 32 colours": draw(80, 40, Options{Key: key, Blend: blends["32 colours"]}),
		"Draw, live 4×4":   draw(80, 40, Options{Key: key, Blend: live(4)}),
		"Draw, live 5×5":   draw(80, 40, Options{Key: key, Blend: live(5)}),
		"Draw, live 6×6":   draw(80, 40, Options{Key: key, Blend: live(6)}),
		"DrawMany":         func() { DrawMany(dst, sprite, stamps, with(Options{Key: key, Remap: remap})) },
		"DrawMany, wide": func() {
			DrawMany(dst, sprite, slices.Repeat([]Stamp{{Rect: sprite.Rect}}, 10), with(Options{Key: key}))
		},
		"FillMany":           func() { FillMany(dst, []image.Rectangle{sprite.Rect}, 1, with(Options{})) },
		"Tiles, survey":      tiles(8, 1, plain, Options{}),
		"Tiles":              tiles(8, 1, plain, Options{}),
		"Tiles, keyed":       tiles(16, 1, empty, Options{Key: key}),
		"Tiles, sheet":       tiles(32, 2, plain, Options{}),
		"Tiles, flipped":     tiles(8, 1, flipped, Options{}),
		"Tiles, diagonal":    tiles(8, 1, diagonal, Options{}),
		"Tiles, remaps":      tiles(8, 1, remapped, Options{Key: key}),
		"Tiles, everything":  tiles(8, 1, remapped|diagonal, Options{Key: key}),
		"Tiles, cut short":   tiles(16, 1, plain, Options{}),
		"Tiles, blend":       tiles(8, 1, plain, Options{Key: key, Blend: blends["alpha"]}),
		"Tiles, holes":       tiles(8, 1, empty, Options{}),
		"Tiles, 12×12":       tiles(12, 1, plain, Options{}),
		"Expand, sprite's":   expand(spritePalette, RGB565LE, ExpandOptions{}),
		"Expand, its key":    expand(spritePalette, RGBA, ExpandOptions{Key: key}),
		"Expand, 16 colours": expand(palette.Plan9[:16], RGBA, ExpandOptions{}),
		"Expand, 32 colours": expand(palette.Plan9[:17], BGRA, ExpandOptions{}),
		"Expand, 64 colours": expand(palette.Plan9[:64], RGB565LE, ExpandOptions{}),
		"DrawSoft":           soft(anyLevels, Options{Key: key}),
		"DrawSoft, remap":    soft(anyLevels, Options{Remap: remap}),
		"DrawSoft, default":  soft(defaultLevels(), Options{FlipX: true}),
		"FillSoft":           softFill(anyLevels),
		"FillSoft, default":  softFill(defaultLevels()),
		"AppendChanges":      func() { AppendChanges(nil, dst, changed, tier) },
		"Match":              func() { matcher.Match(out[:9], sprite.Pix, tier) },
		"Match64":            func() { matcher.Match64(out[:9], make([]color.RGBA64, 9), tier) },
	}
}

// reaches reports whether a call starts a kernel whose name has a prefix. It
// gives those kernels a number that does not exist, which makes starting one panic.
func (t tier) reaches(prefix string, call func()) (reached bool) {
	table := &kernelTable[t]
	saved := *table
	defer func() {
		*table = saved
		err, _ := recover().(error)
		reached = err != nil && strings.Contains(err.Error(), "index out of range [65535]")
	}()
	for o := range table {
		for class, k := range table[o] {
			if k != 0 && strings.HasPrefix(kernelFacts[k].name, prefix) {
				table[o][class] = math.MaxUint16
			}
		}
	}
	call()
	return false
}

func TestEachCallReachesItsKernel(t *testing.T) {
	for _, tier := range append(kernels.Available()[1:], kernels.Auto) {
		column := slices.Index(kernels.Available(), tier) - 1
		if tier == kernels.Auto {
			column = len(kernels.Available()) - 2
		}
		for name, call := range calls(tier) {
			if column < 0 {
				t.Skip("this build has no assembly")
			}
			prefixes := strings.Fields(expectedKernels[name])
			if len(prefixes) != len(assemblyTiers) {
				t.Errorf("%q needs an expected kernel for each tier", name)
			} else if want := prefixes[column]; want != "-" && !resolve(tier).reaches(want, call) {
				t.Errorf("%s on %v does not reach a kernel %s…", name, tier, want)
			} else if want == "-" && resolve(tier).reaches("", call) {
				t.Errorf("%s on %v reaches a kernel, and none is expected", name, tier)
			}
		}
	}
}
