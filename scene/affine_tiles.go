package scene

import (
	"cmp"
	"image"
	"slices"

	"github.com/blit8/blit8"
)

const (
	// tilePixelsPerLookup is about how many pixels the tile kernels draw in the time of one lookUp.
	tilePixelsPerLookup = 100
	// denseStep is about the longest step that stays within that.
	denseStep = 10
	// smallBlock is too few pixels to be worth halving.
	smallBlock = 2048
)

// tryTiles draws a block that shows part of a tile map. It reports false if halves would be faster.
func (s *sampling) tryTiles(m *shownMap, block, shown image.Rectangle, pixels int) bool {
	size := m.pixelSize() // one repeat is enough, since sampling repeats it
	shown.Max = shown.Min.Add(image.Pt(min(shown.Dx(), size.X), min(shown.Dy(), size.Y)))
	canAssemble := m.canAssemble(shown, s.stamp[0].At, s.options.Key)
	switch {
	case canAssemble && worthDrawing(shown, pixels, tilePixelsPerLookup):
		scratch := image.Paletted{Pix: aligned(s.worker.layerScratch), Stride: shown.Dx(), Rect: shown}
		m.assemble(scratch, s.stamp[0].At, &s.options, s.worker)
		s.sample(block, &scratch, shown.Min, &s.options)
	case canAssemble && pixels > smallBlock && s.anyDense(block):
		return false
	default:
		s.lookUp(m, block, canAssemble)
	}
	return true
}

// anyDense reports whether the pixels of a block's first or last row are close enough for assembling to pay.
func (s *sampling) anyDense(block image.Rectangle) bool {
	dense := func(n *line) bool { return max(n.du, -n.du)+max(n.dv, -n.dv) <= denseStep<<fractionBits }
	return dense(&s.lines[block.Min.Y]) || dense(&s.lines[block.Max.Y-1])
}

// A lap is a coordinate that goes round a map, as a tile and a place in that
// tile, so that a step needs no division. The place has 16 bits of fraction.
type lap struct {
	tile, tileStep, tiles    int
	inside, step, tileLength int64
}

func newLap(start, step int64, origin, tileSize, tiles int) lap {
	length := int64(tileSize) << fractionBits
	split := func(pixel int, fraction int64) (tile int, inside int64) {
		tile, pixel = floorDiv(pixel, tileSize)
		_, tile = floorDiv(tile, tiles)
		return tile, int64(pixel)<<fractionBits | fraction&(1<<fractionBits-1)
	}
	l := lap{tiles: tiles, tileLength: length}
	l.tile, l.inside = split(int(start>>fractionBits)-origin, start)
	l.tileStep, l.step = split(int(step>>fractionBits), step)
	return l
}

// A stop is where a lap is for one pixel.
type stop struct{ tile, inside int }

// run takes a step for each stop. It has no branches, which would be mispredicted.
func (l *lap) run(stops []stop) {
	tile, inside := int64(l.tile), l.inside
	tiles, length, tileStep, step := int64(l.tiles), l.tileLength, int64(l.tileStep+1-l.tiles), l.step-l.tileLength
	for i := range stops {
		stops[i] = stop{int(tile), int(inside >> fractionBits)}
		inside += step
		stays := inside >> 63
		inside, tile = inside+stays&length, tile+tileStep+stays
		tile += tile >> 63 & tiles
	}
	l.tile, l.inside = int(tile), inside
}

// A lookup is some neighbouring pixels of a row. Each stage of finding them is a
// loop of its own, which keeps to registers and waits for many cache misses at once.
type lookup struct {
	columns, rows [128]stop
	places        [128]place
	indices       [128]uint8
}

// lookUp draws a block by finding each pixel's tile, at a cost that does not
// depend on how far apart they are. If plain is set, the map can be assembled.
func (s *sampling) lookUp(m *shownMap, block image.Rectangle, plain bool) {
	var l lookup
	at, changes := s.stamp[0].At, s.worker.animation.changesAt(m.TileMap, m.time)
	key, _ := s.options.Key.Index()
	for y := block.Min.Y; y < block.Max.Y; y++ {
		n, part := &s.lines[y], s.span(block, y)
		if part.empty() {
			continue
		}
		u, v := n.from(part.lo, image.Point{})
		across, down := newLap(u, n.du, at.X, m.tileSize.X, m.size.X), newLap(v, n.dv, at.Y, m.tileSize.Y, m.size.Y)
		for dst := range slices.Chunk(s.row(y, part), len(l.places)) {
			across.run(l.columns[:len(dst)])
			down.run(l.rows[:len(dst)])
			l.findPlaces(m.grid, len(dst), changes)
			if l.findIndices(m.TileMap, len(dst), key); plain {
				blit8.DrawSpan(dst, l.indices[:], &s.options)
			} else {
				l.drawEach(dst, m, &s.options)
			}
		}
	}
}

func (l *lookup) findPlaces(g *grid, count int, changes []place) {
	places, columns := g.places, g.size.X
	for i := range l.places[:count] {
		l.places[i] = places[l.rows[i].tile*columns+l.columns[i].tile]
	}
	if len(changes) > 1 {
		for i, p := range l.places[:count] {
			l.places[i] = p + changes[g.animationOf[p&g.numberMask()]]
		}
	}
}

// findIndices gives an empty place's pixel the index hole.
func (l *lookup) findIndices(m *TileMap, count int, hole uint8) {
	size, across, stride, pix, numberMask := m.tileSize, uint32(m.atlas.Rect.Dx()/m.tileSize.X), m.atlas.Stride, m.atlas.Pix, m.numberMask()
	for i, p := range l.places[:count] {
		x, y, number := l.columns[i].inside, l.rows[i].inside, uint32(p&numberMask)
		if number == 0 {
			l.indices[i] = hole
			continue
		}
		if p&flipX != 0 {
			x = size.X - 1 - x
		}
		if p&flipY != 0 {
			y = size.Y - 1 - y
		}
		if p&flipDiagonal != 0 {
			x, y = y, x
		}
		if number--; across > 1 {
			x, number = x+int(number%across)*size.X, number/across
		}
		l.indices[i] = pix[(int(number)*size.Y+y)*stride+x]
	}
}

// drawEach applies a map's options pixel by pixel, for tiles with their own remaps or holes with no key.
func (l *lookup) drawEach(dst []uint8, m *shownMap, o *blit8.Options) {
	early, late := -1, -1 // the key, before the remap and after it
	if key, keyed := o.Key.Index(); o.Key == blit8.KeyOf(key) {
		early = int(key)
	} else if keyed {
		late = int(key)
	}
	for i, p := range l.places[:len(dst)] {
		index := l.indices[i]
		if m.number(p) == Empty || int(index) == early {
			continue
		}
		if remap := cmp.Or(m.tileRemaps[m.remapNumber(p)], o.Remap); remap != nil {
			index = remap[index]
		}
		if int(index) == late {
			continue
		}
		if o.Blend != nil {
			index = o.Blend.At(index, dst[i])
		}
		dst[i] = index
	}
}
