package bench

import (
	"image"
	"strings"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/scene"
)

var layerSize = image.Pt(672, 400)

const (
	tileCount = 512
	border    = 32 // around a frame, so that the peers need not clip tiles up to this size
)

// A layer is a scrolled grid of tiles that covers a frame.
type layer struct {
	effect
	frame      borderedFrame
	atlas      sheet // one tile wide, so that tiles follow each other in memory
	cells      []cell
	size       image.Point // in cells
	scroll     image.Point // less than a tile
	cellsFlip  bool
	bankRemaps [][256]uint8 // nil unless each cell chooses one
}

// A cell is one place of a layer. C reads it too.
type cell struct {
	number      uint16
	flips, bank uint8
}

const (
	cellFlipX = 1 << iota
	cellFlipY
)

// A borderedFrame is an image with spare memory all around it.
type borderedFrame struct {
	*image.Paletted
	whole *image.Paletted
}

func (a *assets) borderedFrame(size image.Point) borderedFrame {
	visible := image.Rectangle{Max: size}
	whole := image.NewPaletted(visible.Inset(-border), a.Palette)
	return borderedFrame{whole.SubImage(visible).(*image.Paletted), whole}
}

// visiblePixels returns a copy without the border.
func (f borderedFrame) visiblePixels() []byte {
	m := image.NewPaletted(f.Rect, nil)
	for y := range f.Rect.Dy() {
		copy(m.Pix[y*m.Stride:][:m.Stride], f.Pix[y*f.Stride:])
	}
	return m.Pix
}

// newLayer takes the name of an effect, which may end in "+flips", for tiles
// that are flipped at random, or in "+banks", for that and one of eight remaps a tile.
func (a *assets) newLayer(name string, frame borderedFrame, tile, scroll image.Point) *layer {
	name, banked := strings.CutSuffix(name, "+banks")
	name, flipped := strings.CutSuffix(name, "+flips")
	l := &layer{effect: a.effect(name), frame: frame, scroll: scroll, cellsFlip: banked || flipped}
	if banked {
		l.bankRemaps = a.ownTables.Ramp(a.Palette[0], 10)[1:9]
	}
	if l.keyed {
		l.atlas = a.newSheet(a.cutouts(tile, tileCount), 1)
	} else {
		l.atlas = a.newSheet(sheet{a.opaqueImage(image.Pt(32*tile.X, tileCount/32*tile.Y)), tile}.images(), 1)
	}
	covered, r := frame.Rect.Size().Add(scroll), seeded()
	l.size = image.Pt((covered.X+tile.X-1)/tile.X, (covered.Y+tile.Y-1)/tile.Y)
	for _, n := range r.Perm(area(l.size)) {
		c := cell{number: uint16((n + scroll.X) % tileCount)}
		if l.cellsFlip {
			c.flips = uint8(r.IntN(4))
		}
		if banked {
			c.bank = uint8(r.IntN(len(l.bankRemaps)))
		}
		l.cells = append(l.cells, c)
	}
	return l
}

// addTo puts the layer in a scene, with its tiles in the given atlas.
func (l *layer) addTo(target *scene.Layer, atlas *image.Paletted) {
	m, o := scene.NewTileMap(atlas, l.atlas.cell, l.size), l.options()[0]
	m.Key, m.Blend = o.Key, o.Blend
	for i, c := range l.cells {
		tile := scene.Tile{Number: int(c.number), FlipX: c.flips&cellFlipX != 0, FlipY: c.flips&cellFlipY != 0}
		if l.bankRemaps != nil {
			tile.Remap = &l.bankRemaps[c.bank]
		}
		m.Set(i%l.size.X, i/l.size.X, tile)
	}
	target.Scroll = l.scroll
	target.Add(0, m)
}

// drawer returns blit8's side of a tile layer, the clearing included.
func (l *layer) drawer(atlas *image.Paletted) func(kernels.Tier) {
	s, renderer := scene.New(1, 1), new(scene.Renderer)
	s.Background = fillIndex
	l.addTo(s.Layer(0), atlas)
	return func(tier kernels.Tier) {
		renderer.Tier = tier
		renderer.Draw(l.frame.Paletted, s)
	}
}

func (a *assets) tileCases() (cases []Case) {
	for _, layout := range []struct {
		suffix  string
		columns int
	}{{"", 1}, {"-sheet", 32}} {
		for _, tile := range []image.Point{{8, 8}, {16, 16}, {32, 32}, {12, 12}, {24, 16}} {
			for _, effect := range []string{"copy", "key", "key+flips", "key+banks", "key+separable", "key+general", "general"} {
				cases = append(cases, named(func() *Workload {
					l := a.newLayer(effect, a.borderedFrame(layerSize), tile, image.Pt(3, 5))
					return l.workload(a.newSheet(l.atlas.images(), layout.columns).Paletted)
				}, "tiles/%s/%s%s", effect, sizeName(tile), layout.suffix))
			}
		}
	}
	return cases
}

func (l *layer) workload(atlas *image.Paletted) *Workload {
	w := &Workload{Pixels: area(l.frame.Rect.Size()), output: l.frame.visiblePixels, reset: func() { clear(l.frame.whole.Pix) }}
	w.addTiers(l.drawer(atlas))
	first := len(w.Runners)
	w.against(l)
	if l.keyed || l.blends != nil {
		// Whole rows, border and all, are one run of memory, which is the fastest to clear.
		rows := l.frame.Pix[:l.frame.Rect.Dy()*l.frame.Stride]
		for i, r := range w.Runners[first:] {
			clearRows := map[Role]func([]uint8){Loop: fillByDoubling, Peer: memset}[r.Role]
			w.Runners[first+i].Run = func() {
				clearRows(rows)
				r.Run()
			}
		}
	}
	return w
}

func fillByDoubling(pix []uint8) {
	pix[0] = fillIndex
	for done := 1; done < len(pix); {
		done += copy(pix[done:], pix[:min(done, 8<<10)]) // from a part that stays in the first cache
	}
}

// methods are the effect's. With opFlip, each cell chooses its flips.
func (l *layer) methods() []method {
	methods := l.effect.methods()
	for i := range methods {
		if l.cellsFlip {
			methods[i].op |= opFlip
		}
		if l.bankRemaps != nil {
			methods[i].op, methods[i].remaps = methods[i].op|opRemap, l.bankRemaps
		}
	}
	return methods
}

func (l *layer) addLoops(w *Workload) {
	tile, whole := l.atlas.cell, l.frame.whole
	w.addBlockLoops(l.methods(), func(flipped blockLoop, m *method, b *block) {
		loops := [2]blockLoop{blockLoops[m.op&^opFlip], flipped}
		*b = block{dst: whole.Pix, src: l.atlas.Pix, dstStride: whole.Stride, width: tile.X, height: tile.Y}
		for row := range l.size.Y {
			b.dstAt = whole.PixOffset(-l.scroll.X, row*tile.Y-l.scroll.Y)
			for _, c := range l.cells[row*l.size.X:][:l.size.X] {
				b.srcAt, b.srcStride = int(c.number)*area(tile), tile.X
				if c.flips&cellFlipY != 0 {
					b.srcAt, b.srcStride = b.srcAt+(tile.Y-1)*tile.X, -tile.X
				}
				loops[c.flips&cellFlipX](b, m, int(c.bank))
				b.dstAt += tile.X
			}
		}
	})
}

// frameCases times a whole frame of a 16-bit console: three layers of 8×8
// tiles, 128 sprites of 16×16, and the expansion.
func (a *assets) frameCases() (cases []Case) {
	for _, size := range []image.Point{{256, 224}, fullHD} {
		for _, kind := range expansionKinds {
			cases = append(cases, named(func() *Workload { return a.consoleFrame(size, kind.expansion) }, "frame/%s/%s", kind.name, sizeName(size)))
		}
	}
	return cases
}

func (a *assets) consoleFrame(size image.Point, e expansion) *Workload {
	s, frame := scene.New(4, 1), a.borderedFrame(size)
	var jobs []job
	for i, effect := range []string{"copy", "key", "key"} {
		l := a.newLayer(effect, frame, image.Pt(8, 8), image.Pt(1+3*i, 5-2*i))
		l.addTo(s.Layer(i), l.atlas.Paletted)
		jobs = append(jobs, l)
	}
	b := a.newBatch("key", frame.Paletted, image.Pt(16, 16), 128, false)
	for _, st := range b.stamps {
		s.Layer(3).Add(0, &scene.Sprite{Image: b.sheet, Rect: st.Rect, Position: st.At, Options: blit8.Options{Key: blit8.KeyOf(0)}})
	}
	return a.sceneWorkload(s, frame.Paletted, append(jobs, b), e)
}
