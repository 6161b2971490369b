package scene

import (
	"image"

	"github.com/blit8/blit8"
)

const (
	// tilePixelsPerLookup is about how many pixels the tile kernels draw in the time of one lookUp.
	tilePixelsPerLookup = 64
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
	case canAssemble && pixels > smallBlock:
		return false
	default:
		s.lookUp(m, block)
	}
	return true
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

// next has no branches, which would be mispredicted.
func (l *lap) next() {
	over := l.inside + l.step - l.tileLength
	stays := over >> 63
	l.inside = over + stays&l.tileLength
	tile := int64(l.tile+l.tileStep+1-l.tiles) + stays
	l.tile = int(tile + tile>>63&int64(l.tiles))
}

// lookUp draws a block by finding each pixel's tile, at a cost that does not
// depend on how far apart they are.
func (s *sampling) lookUp(m *shownMap, block image.Rectangle) {
	at, blend := s.stamp[0].At, blit8.Options{Blend: s.options.Blend, Tier: s.options.Tier}
	early, late := -1, -1 // the key, before the remap and after it
	if key, keyed := s.options.Key.Index(); keyed && s.options.Key == blit8.KeyOf(key) {
		early = int(key)
	} else if keyed {
		late = int(key)
	}
	changes, across := s.worker.animation.changesAt(m.TileMap, m.time), m.atlas.Rect.Dx()/m.tileSize.X
	for y := block.Min.Y; y < block.Max.Y; y++ {
		n, part := &s.lines[y], s.span(block, y)
		if part.empty() {
			continue
		}
		u, v := n.from(part.lo, image.Point{})
		column, row := newLap(u, n.du, at.X, m.tileSize.X, m.size.X), newLap(v, n.dv, at.Y, m.tileSize.Y, m.size.Y)
		dst, run := s.row(y, part), s.worker.layerScratch[:0]
		for x := range dst {
			p, inside := m.places[row.tile*m.size.X+column.tile], image.Pt(int(column.inside>>fractionBits), int(row.inside>>fractionBits))
			column.next()
			row.next()
			if len(changes) > 1 {
				p += changes[m.animationOf[p&m.numberMask()]]
			}
			shows := m.number(p) != Empty
			if shows {
				index, remap := m.pixel(p, inside, across), m.tileRemaps[m.remapNumber(p)]
				if shows = int(index) != early; remap == nil {
					remap = s.options.Remap
				}
				if remap != nil {
					index = remap[index]
				}
				if shows = shows && int(index) != late; shows {
					run = append(run, index)
				}
			}
			if !shows && len(run) > 0 {
				blit8.DrawSpan(dst[x-len(run):], run, &blend)
				run = run[:0]
			}
		}
		blit8.DrawSpan(dst[len(dst)-len(run):], run, &blend)
	}
}

// pixel returns the index at a point of a place, from an atlas that is some tiles across.
func (m *TileMap) pixel(p place, at image.Point, across int) uint8 {
	if p&flipX != 0 {
		at.X = m.tileSize.X - 1 - at.X
	}
	if p&flipY != 0 {
		at.Y = m.tileSize.Y - 1 - at.Y
	}
	if p&flipDiagonal != 0 {
		at.X, at.Y = at.Y, at.X
	}
	row := uint32(m.number(p))
	if across > 1 {
		at.X += int(row%uint32(across)) * m.tileSize.X
		row /= uint32(across)
	}
	return m.atlas.Pix[(int(row)*m.tileSize.Y+at.Y)*m.atlas.Stride+at.X]
}
