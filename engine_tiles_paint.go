package blit8

import (
	"image"
	"math"
	"math/bits"

	"github.com/blit8/blit8/internal/op"
)

// How a tilePainter cuts a view into blocks for the tile kernels.

// shift returns the power of two that the tiles' size is. The % spares each shift by it a test.
func (p *tilePainter) shift() uint { return uint(bits.TrailingZeros(uint(p.tileSize.X))) % 8 }

// groupWidth returns how many pixels across a style's kernel draws at once.
func (p *tilePainter) groupWidth(s *style) int {
	return max(s.tier.kernel(s.op, p.tileSize.X).lanes(), p.tileSize.X)
}

// clipsGroups reports whether a style's kernel can leave out any columns.
func (p *tilePainter) clipsGroups(s *style) bool {
	return kernelFacts[s.tier.kernel(s.op, p.tileSize.X)].clipsGroups
}

// clipsLines reports whether a style's tiles can be drawn in part, by its TileSheet kernel.
func (p *tilePainter) clipsLines(s *style) bool {
	return p.tileSize.X >= op.NarrowestStrip && !s.op.Has(op.Remap) && (s.op.Kind() == op.TileColumn || s.op.Kind() == op.TileSheet)
}

func roundUp(n, powerOfTwo int) int { return (n + powerOfTwo - 1) & -powerOfTwo }

// drawMostlyDirect stages only the edges that its kernels cannot clip. An edge costs a whole
// group anyway, so the left one takes all of that. Going by bands finds the edges' rows still in cache.
func (p *tilePainter) drawMostlyDirect(s style) {
	area, size, group := p.area, p.tileSize.X, p.groupWidth(&s)
	left, right, band := roundUp(area.Min.X, group), area.Max.X&-group, stageSize/maxVector
	if p.clipsGroups(&s) {
		left, right, band = area.Min.X, area.Max.X, area.Max.Y
	}
	if left >= right {
		p.drawStaged(area)
		return
	}
	for top := area.Min.Y; top < area.Max.Y; {
		bottom := min(top&-size+band, area.Max.Y)
		middle := image.Rectangle{image.Pt(left, top), image.Pt(right, bottom)}
		p.drawDirect(&s, middle)
		p.drawStaged(image.Rectangle{image.Pt(area.Min.X, top), image.Pt(left, bottom)})
		p.drawStaged(image.Rectangle{image.Pt(right, top), image.Pt(area.Max.X, bottom)})
		top = bottom
	}
}

// drawDirect draws whole groups straight to the destination, but for any rows
// of tiles that are cut short and that no kernel can clip.
func (p *tilePainter) drawDirect(s *style, part image.Rectangle) {
	size, cut := p.tileSize.X, *s
	cut.op = s.op.WithKind(op.TileSheet)
	for rows := part; rows.Min.Y < part.Max.Y; rows.Min.Y = rows.Max.Y {
		dst := p.whole.dst.moved(part.Min.X-p.area.Min.X, rows.Min.Y-p.area.Min.Y)
		if rows.Max.Y = part.Max.Y & -size; rows.Min.Y&(size-1) == 0 && rows.Min.Y < rows.Max.Y {
			p.assemble(s, &p.source, dst, rows)
		} else if rows.Max.Y = min(rows.Min.Y&-size+size, part.Max.Y); p.clipsLines(s) {
			p.assemble(&cut, &p.source, dst, rows)
		} else {
			p.drawStaged(rows)
		}
	}
}

// drawStaged draws part of the area through the stage, a block of tiles at a time.
func (p *tilePainter) drawStaged(part image.Rectangle) {
	if part.Empty() {
		return
	}
	size := p.tileSize.X
	tiles := image.Rectangle{image.Pt(part.Min.X&-size, part.Min.Y&-size), image.Pt(roundUp(part.Max.X, size), roundUp(part.Max.Y, size))}
	width := min(roundUp(tiles.Dx(), maxVector), stageSize>>p.shift())
	height := stageSize / width & -size
	stage := planeOf(p.stage[:], width).aligned(maxVector)
	for top := tiles.Min.Y; top < tiles.Max.Y; top += height {
		for left := tiles.Min.X; left < tiles.Max.X; left += width {
			block := image.Rectangle{image.Pt(left, top), image.Pt(min(left+width, tiles.Max.X), min(top+height, tiles.Max.Y))}
			p.assemble(&p.tiles, &p.source, stage, block)
			shown := block.Intersect(part)
			j := p.whole.showing(stage.moved(shown.Min.X-left, shown.Min.Y-top), shown.Min.X-p.area.Min.X, shown.Min.Y-p.area.Min.Y, shown.Dx(), shown.Dy())
			if p.stencil == noStencil {
				j.run()
			} else {
				p.drawStencilled(j, stage, block)
			}
		}
	}
}

// drawStencilled does a job whose source lies in an assembled block, but only where the stencil shows.
func (p *tilePainter) drawStencilled(j job, stage plane, block image.Rectangle) {
	var buffer [stageSize + maxVector]uint8
	spare, offset := planeOf(buffer[:], stage.stride).aligned(maxVector), j.src.after(stage)
	flip, pixels := j.op&op.Flip, j.src
	if j.op != flip { // blend onto a copy of the destination, in the source's order
		pixels, spare = spare.moved(offset, 0), stage
		for _, step := range [...]job{
			newJob(plainStyle(flip, j.tier), rect{j.width, j.height, pixels, j.dst}),
			newJob(j.style.without(op.Flip), rect{j.width, j.height, pixels, j.src}),
		} {
			step.run()
		}
	}

	outline, source, key := p.tiles.without(op.Remap), p.source, p.key
	if p.stencil == presenceStencil { // every tile is one row that differs from the blank
		var present [maxVector]uint8
		for i := range present {
			present[i] = ^key.index
		}
		outline.op, key = op.TileSheet, KeyOf(key.index)
		source.atlas, source.tileStep, source.rowGap = planeOf(present[:], 0), 0, 0
	}
	p.assemble(&outline, &source, spare, block)
	j.op, j.key, j.src, j.third = op.Stencil|op.Keyed|flip, key, spare.moved(offset, 0), pixels
	j.run()
}

// assemble draws a block, with its corner at dst. It is whole rows of tiles or, for
// a kernel that clips lines, part of one. Unless the kernel clips groups, it must start
// at a tile's left edge, and all of the last group is drawn.
func (p *tilePainter) assemble(s *style, source *tileSource, dst plane, block image.Rectangle) {
	var j tileJob
	k, group, shift := s.tier.kernel(s.op, p.tileSize.X), p.groupWidth(s), p.shift()
	j.style, j.tileSource, j.rowStep = *s, *source, dst.stride<<shift
	j.firstLine, j.lines = block.Min.Y&(p.tileSize.X-1), min(block.Dy(), p.tileSize.X)
	widest := min(gatheredPlaces<<shift, maxPiece>>shift)
	for left := block.Min.X & -p.tileSize.X; left < block.Max.X; left += widest {
		shown := min(widest, block.Max.X-left)
		width := roundUp(shown, group)
		j.groups, j.hidden = width>>bits.TrailingZeros(uint(group)), max(block.Min.X-left, 0)
		if j.firstLanes, j.lastLanes = math.MaxUint64<<uint(j.hidden), math.MaxUint64>>uint(width-shown); j.groups == 1 {
			j.lastLanes &= j.firstLanes
		}
		for y := 0; y < block.Dy(); y += j.rows << shift {
			j.dst = dst.moved(left+j.hidden-block.Min.X, y)
			j.places, j.rows = p.placesAt(left>>shift, (block.Min.Y+y)>>shift, width>>shift, min(roundUp(block.Dy()-y, p.tileSize.X), maxPiece>>bits.Len(uint(width-1)))>>shift)
			j.launch(k, p.tileSize.X)
		}
	}
}

// placesAt returns some columns of the view, for up to the given number of rows.
// They are the caller's own unless they wrap, or come too near the end for the kernels' reads.
func (p *tilePainter) placesAt(column, row, columns, rows int) (places plane, got int) {
	x, y := p.wrapped(column, row)
	size, stride := columns*p.placeSize, p.columns*p.placeSize
	rows = min(rows, p.rows-y)
	if own := p.placesFrom(x, y); x+columns <= p.columns || column+p.columns-x >= p.size.X {
		for _, rows := range [...]int{rows, rows - 1} {
			if rows > 0 && (rows-1)*stride+size-p.placeSize+4 <= len(own) {
				return planeOf(own, stride), rows
			}
		}
	}
	rows = min(rows, gatheredPlaces/columns)
	for i := range rows {
		from, to := p.placesFrom(0, y+i)[:stride], p.gathered[i*size:][:size]
		for to = to[copy(to, from[x*p.placeSize:]):]; len(to) > 0; {
			to = to[copy(to, from):]
		}
	}
	return planeOf(p.gathered[:], size), rows
}
