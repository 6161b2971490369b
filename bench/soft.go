package bench

import (
	"bytes"
	"image"
	"math"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/tables"
)

// A softDrawing is a batch of sprites, or of fills, through alpha planes.
type softDrawing struct {
	*drawing
	alphas []*image.Paletted // for each sprite
	fills  bool
	tables []blendTable // by level
}

func (a *assets) softCases() (cases []Case) {
	inputs := []struct {
		name  string
		build func() softDrawing
	}{
		{"edges", func() softDrawing { return softened(a.mixedSprites("copy", false), feathered) }},
		{"edges-16x16", func() softDrawing { return softened(a.smallSprites("copy", image.Pt(16, 16), false), feathered) }},
		{"edges-24x24", func() softDrawing { return softened(a.smallSprites("copy", image.Pt(24, 24), false), feathered) }},
		{"glow-64x64", func() softDrawing { return softened(a.scatter("copy", a.Tiles, 400, false), glow) }},
		{"glow-640x480", func() softDrawing { return softened(a.overlay("general", vga, 0), glow) }},
		{"fill-10x14", func() softDrawing {
			s := softened(a.smallSprites("copy", image.Pt(10, 14), false), feathered)
			s.fills = true
			return s
		}},
	}
	for _, set := range []struct {
		name    string
		builder *tables.Builder
		levels  int
	}{{"any16", a.ownTables, 16}, {"default16", defaultTables, 16}, {"default12", defaultTables, 12}, {"default32", defaultTables, 32}} {
		for _, input := range inputs {
			cases = append(cases, named(func() *Workload {
				s := input.build()
				for level := range set.levels + 1 {
					s.tables = append(s.tables, *set.builder.Alpha(level, set.levels))
				}
				return s.workload()
			}, "soft/%s/%s", set.name, input.name))
		}
	}
	return cases
}

func softened(d *drawing, alphaAt func(m *image.Paletted, x, y int) uint8) softDrawing {
	s := softDrawing{drawing: d}
	for _, m := range d.sprites {
		alpha := image.NewPaletted(m.Rect, nil)
		for i := range alpha.Pix {
			alpha.Pix[i] = alphaAt(m, i%alpha.Stride, i/alpha.Stride)
		}
		s.alphas = append(s.alphas, alpha)
	}
	return s
}

// feathered is the alpha of a keyed sprite whose edge is anti-aliased.
func feathered(m *image.Paletted, x, y int) uint8 {
	shown := 0
	for _, p := range [...]image.Point{{x, y}, {x + 1, y}, {x, y + 1}, {x + 1, y + 1}} {
		if m.ColorIndexAt(min(p.X, m.Rect.Max.X-1), min(p.Y, m.Rect.Max.Y-1)) != 0 {
			shown++
		}
	}
	if shown == 0 || shown == 4 {
		return uint8(shown * 255 / 4)
	}
	return uint8(shown*64 + (x*37+y*101)%96 - 48)
}

// glow is an alpha that falls from the middle to the sides.
func glow(m *image.Paletted, x, y int) uint8 {
	distance := math.Hypot(float64(2*x+1)/float64(m.Rect.Dx())-1, float64(2*y+1)/float64(m.Rect.Dy())-1)
	return uint8(255 * max(1-distance, 0))
}

// levelsByAlpha returns the level nearest to each alpha.
func (s softDrawing) levelsByAlpha() []uint8 {
	levels := make([]uint8, 256)
	for alpha := range levels {
		levels[alpha] = uint8((alpha*(len(s.tables)-1) + 127) / 255)
	}
	return levels
}

func (s softDrawing) workload() *Workload {
	// The peers without branches read the first and last tables too.
	for i := range 1 << 16 {
		s.tables[0][i>>8][i&255], s.tables[len(s.tables)-1][i>>8][i&255] = uint8(i), uint8(i>>8)
	}
	w, levels := newWorkload(s.frame), blit8.NewLevels(len(s.tables)-1, func(level int) *blendTable { return &s.tables[level] })
	var alphas []*image.Alpha
	for _, m := range s.alphas {
		alphas = append(alphas, &image.Alpha{Pix: m.Pix, Stride: m.Stride, Rect: m.Rect})
	}
	for _, p := range s.places {
		w.Pixels += area(s.bounds(p).Intersect(s.frame.Rect).Size())
	}
	w.addTiers(func(tier kernels.Tier) {
		o := &blit8.Options{Tier: tier}
		for _, p := range s.places {
			if m := s.sprites[p.sprite]; s.fills {
				blit8.FillSoft(s.frame, s.bounds(p), fillIndex, alphas[p.sprite], image.Point{}, levels, o)
			} else {
				blit8.DrawSoft(s.frame, p.at(), m, m.Rect, alphas[p.sprite], levels, o)
			}
		}
	})
	return w.against(s)
}

func (s softDrawing) addLoops(w *Workload) {
	levels := (*[256]uint8)(s.levelsByAlpha())
	w.add("Go", Loop, func() {
		for _, p := range s.places {
			r, m, alpha := s.bounds(p).Intersect(s.frame.Rect), s.sprites[p.sprite], s.alphas[p.sprite]
			for y := range r.Dy() {
				dst := s.frame.Pix[s.frame.PixOffset(r.Min.X, r.Min.Y+y):][:r.Dx()]
				src, cover := m.Pix[y*m.Stride:][:len(dst)], alpha.Pix[y*alpha.Stride:][:len(dst)]
				if s.fills {
					for x, a := range cover {
						dst[x] = s.tables[levels[a]][fillIndex][dst[x]]
					}
					continue
				}
				for x, a := range cover {
					dst[x] = s.tables[levels[a]][src[x]][dst[x]]
				}
			}
		}
	})
}

func (a *assets) changeCases() (cases []Case) {
	for _, size := range []image.Point{{240, 135}, lowRes, vga, fullHD} {
		for _, change := range []struct {
			name    string
			sprites int
		}{{"none", 0}, {"4-sprites", 4}, {"40-sprites", 40}, {"all", -1}} {
			cases = append(cases, named(func() *Workload { return a.changing(size, change.sprites) }, "changes/%s/%s", change.name, sizeName(size)))
		}
	}
	return cases
}

// changing compares frames that differ by some sprites or, for a negative number, everywhere.
func (a *assets) changing(size image.Point, sprites int) *Workload {
	before, same := a.opaqueImage(size), a.opaqueImage(size)
	d := &drawing{frame: a.opaqueImage(size), sprites: a.cutouts(image.Pt(16, 16), 40)}
	d.scatter(max(sprites, 0), false)
	for _, p := range d.places {
		blit8.Draw(d.frame, p.at(), d.sprites[p.sprite], d.sprites[p.sprite].Rect, &blit8.Options{Key: blit8.KeyOf(0)})
	}
	if sprites < 0 {
		blit8.Draw(d.frame, image.Pt(1, 0), before, before.Rect, nil)
	}
	rects, count := make([]image.Rectangle, 0, 32), repeats(area(size))
	w := &Workload{Pixels: count * area(size), reset: func() { rects = rects[:0] }}
	w.output = func() (text []byte) {
		for _, r := range rects {
			text = append(text, r.String()...)
		}
		return text
	}
	w.addTiers(func(tier kernels.Tier) {
		for range count {
			rects = blit8.AppendChanges(rects[:0], before, d.frame, tier)
		}
	})
	w.add("bytes.Equal", Limit, func() {
		for range count {
			if !bytes.Equal(before.Pix, same.Pix) {
				panic("bench: the frames differ, so bytes.Equal stops early")
			}
		}
	})
	return w
}
