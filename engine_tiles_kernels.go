package blit8

import (
	"math/bits"

	"github.com/blit8/blit8/internal/op"
)

// The tile kernels draw whole groups of whole tiles, with a key and each tile's
// own remap. The middle of a view goes straight to the destination if that is
// all it needs. The edges, and views that need more, are assembled in a buffer
// and drawn from there like any sprite.

// A tileJob is the argument of the tile kernels.
type tileJob struct {
	style        // its remap is for places whose own is nil
	dst, places  plane
	groups, rows int // at least one of each
	rowStep      int // bytes from one row of tiles to the next, in dst
	tileSource

	// For TileSheet kernels from op.NarrowestStrip up: the first row of each tile that shows, and how many do.
	firstLine, lines int

	// For kernels that clip groups: how many columns of the first lie before dst,
	// and a bit for each column that shows in the first and in the last.
	hidden                int
	firstLanes, lastLanes uint64
}

// A tileSource is what the kernels need to find a place's tile.
type tileSource struct {
	placeSize int // they read four bytes, whatever it is
	atlas     plane
	orders    *[2][64]uint8 // the shuffles for 16 pixels that are not, and are, flipped
	blank     *uint8        // a tile for the places that are empty, or out of range

	number, first, count   uint64
	flipX, flipY, diagonal uint64
	// Tile n starts n×tileStep + ⌊n×perRow⌋×rowGap bytes into the atlas. perRow is a fraction.
	tileStep, rowGap int
	perRow           uint64
	// The place's bits of remapNumber, times remapScale ÷ 2³², are a position in remaps.
	remapNumber, remapScale uint64
	remaps                  []*[256]uint8
}

const (
	maxKernelTile  = 32                           // the largest size that has a kernel
	maxKernelAtlas = 1 << (op.ReciprocalBits / 2) // tiles, for perRow to divide exactly
)

func (v *tileView) hasKernels(t tier, found findings) bool {
	return v.tileSize.X == v.tileSize.Y && v.count <= maxKernelAtlas && t.kernel(v.tileOp(t, found), v.tileSize.X) != pureGo
}

// tileScratch is the buffers of a tilePainter.
type tileScratch struct {
	blank    [maxKernelTile * maxKernelTile]uint8
	gathered [gatheredPlaces*4 + 4]uint8
}

// gatheredPlaces is the most places that a kernel is given at once.
const gatheredPlaces = 256

// A tilePainter draws a view with the tile kernels.
type tilePainter struct {
	*tileView
	*tileScratch
	stage  *[stageSize + maxVector]uint8
	source tileSource
	key    Key   // the caller's, whose index is also that of the blank
	whole  job   // the view's area, and the style that is left to apply to assembled tiles
	tiles  style // assembles them
	// stencil is set where the key in whole cannot tell which of those pixels show.
	stencil stencil
}

// A stencil is a second assembly of a block, which says where the first one shows.
type stencil uint8

const (
	noStencil       stencil = iota
	keyStencil              // the key, before each tile's own remap
	presenceStencil         // the places that are not empty
)

// stripOrders holds the shuffles that keep and that reverse 16 pixels. Kernels
// choose one by adding a flipped tile's MirrorX flag to the address.
var stripOrders = func() (orders [2][64]uint8) {
	copy(orders[0][:], mirrors[0][:])
	copy(orders[1][:], mirrors[len(mirrors)-1][:])
	return orders
}()

var identity = func() (remap [256]uint8) {
	for i := range remap {
		remap[i] = uint8(i)
	}
	return remap
}()

// drawByKernels draws the view onto dst, which starts at the corner of its area.
func (v *tileView) drawByKernels(dst plane, o *Options, found findings) {
	var scratch tileScratch
	if o.FlipY {
		dst = dst.bottomUp(v.area.Dy())
	}
	p, direct := v.newPainter(&scratch, o, found)
	p.whole.rect = rect{dst: dst, width: v.area.Dx(), height: v.area.Dy()}
	if !p.clipsLines(&direct) || !p.clipsGroups(&direct) { // otherwise it is unused, and Go would still clear it
		p.stage = new([stageSize + maxVector]uint8)
	}
	if direct.op != op.Copy {
		p.drawMostlyDirect(direct)
	} else {
		p.drawStaged(v.area)
	}
}

// newPainter returns a painter that lacks its destination. It also returns the style
// that draws tiles straight there, or the zero style if they need more than that can do.
func (v *tileView) newPainter(scratch *tileScratch, o *Options, found findings) (p tilePainter, direct style) {
	s := o.style()
	p = tilePainter{tileView: v, tileScratch: scratch, source: v.source(&scratch.blank[0]), key: s.key, tiles: s}
	p.tiles.op = v.tileOp(s.tier, found)

	ownRemaps := v.format.Remap != 0
	keyed, lateKey := s.op.Has(op.Keyed), s.key.late != 0 && (s.remap != nil || ownRemaps)
	if ownRemaps { // the tile kernels then do all the remapping
		s.op &^= op.Remap | op.LateKey
		if s.remap == nil {
			p.tiles.remap = &identity
		}
	}
	// The stage takes every pixel of a tile. Only tiles that go direct are keyed.
	p.tiles.key = Key{}
	if s.op&^op.Keyed == op.Copy && !lateKey && (keyed || !found.holes) {
		direct = p.tiles
		direct.op, direct.key = direct.op|s.op&op.Keyed, s.key
	}
	switch {
	case keyed && !lateKey && ownRemaps:
		p.stencil, s = keyStencil, s.without(op.Keyed)
	case found.holes && (!keyed || lateKey):
		p.stencil = presenceStencil
	}
	if found.holes { // an empty place shows a tile of the key's index
		blank := planeOf(scratch.blank[:], 0)
		fill := newJob(fillStyle(p.key.index, s.tier), rect{v.tileSize.X * v.tileSize.Y, 1, blank, blank})
		fill.run()
	}
	p.whole.style = s
	return p, direct
}

// tileOp returns the simplest operation that can assemble the view's tiles.
func (v *tileView) tileOp(t tier, found findings) op.Op {
	f, upright, turned := &v.format, op.TileSheet, op.TurnedSheet
	if v.atlas.Stride == v.tileSize.X {
		upright, turned = op.TileColumn, op.TurnedColumn
	}
	switch {
	case f.Remap != 0 && found.bits&f.Diagonal == 0 && t.kernel(upright|op.Flip|op.Remap, v.tileSize.X) != pureGo:
		return upright | op.Flip | op.Remap
	case f.Remap != 0:
		return turned | op.Remap
	case found.bits&f.Diagonal != 0:
		return turned
	case found.bits&(f.FlipX|f.FlipY) != 0:
		return upright | op.Flip
	}
	return upright
}

func (v *tileView) source(blank *uint8) tileSource {
	f, size := &v.format, v.tileSize.X
	return tileSource{
		placeSize: v.placeSize, atlas: wholePlane(v.atlas), blank: blank, orders: &stripOrders,
		number: uint64(f.Number), first: uint64(f.First), count: uint64(v.count),
		flipX: uint64(f.FlipX), flipY: uint64(f.FlipY), diagonal: uint64(f.Diagonal),
		tileStep: size, rowGap: size*v.atlas.Stride - v.across*size, perRow: (1<<op.ReciprocalBits-1)/uint64(v.across) + 1,
		remapNumber: uint64(f.Remap), remapScale: 1 << (32 - bits.TrailingZeros32(f.Remap)), remaps: v.remaps,
	}
}
