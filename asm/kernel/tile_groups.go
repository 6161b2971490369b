package kernel

import (
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// The three ways to draw a group of tiles.

// smallGroup holds all of its tiles in registers. Transposing a vector of each
// gives a band of whole rows, in about half the time of gathering each row.
func (e *tileEmitter) smallGroup() {
	bands := make([][]machine.Vec, e.shape.bands())
	e.unlessEmpty(func(shown machine.Int) {
		for range e.shape.count() {
			reader := e.newReader(e.nextTile(shown))
			for band := range bands {
				bands[band] = append(bands[band], reader.band(band * e.shape.Lanes)[0])
				if band < len(bands)-1 && !reader.fixed() {
					reader.advance()
				}
			}
		}
	}, func() {
		to := e.Int(e.dst)
		for _, band := range bands {
			for _, row := range e.Transpose(band) {
				e.put(machine.At(to), row, row)
				e.nextRow(to)
			}
		}
	})
}

// A walker is a pointer into a tile, and how far it moves from row to row or, in a
// column, where offsets are constant, from turn to turn of the loop.
type walker struct {
	at   machine.Int
	step machine.Operand
}

// stripGroup gathers each row from upright strips of the tiles. Strips that may
// be mirrored are 16 pixels wide, so that one shuffle serves them all.
func (e *tileEmitter) stripGroup() {
	if e.Flips() && e.fromColumn() {
		panic("flipped tiles need a stride each, so list TileSheet for them")
	}
	t, width := e.shape, min(e.shape.Size, e.shape.Lanes)
	if e.Flips() {
		width = narrowestRegister
	}
	unroll := 4
	if e.fromColumn() {
		unroll = 16
	}
	var strips []machine.Addr // in the order that they are drawn
	var walkers []walker
	var flips []variable // of each tile
	e.unlessEmpty(func(shown machine.Int) {
		for range t.count() {
			tile := e.nextTile(shown)
			starts := []machine.Int{tile.corner}
			if e.Flips() {
				e.flipRows(tile, tile.stride, t.Size)
				starts, flips = e.flipHalves(tile, t.Size > width), append(flips, e.spill(e.flipsOf(tile, false)))
			}
			var step machine.Operand = machine.Const(unroll * t.Size)
			if !e.fromColumn() {
				step = e.keep(tile.stride, t.Lanes > 32).operand()
			}
			for _, start := range starts {
				walkers = append(walkers, walker{start, step})
				for x := 0; x < t.Size/len(starts); x += width {
					strips = append(strips, machine.At(start).Plus(x))
				}
			}
		}
	}, func() {
		var order machine.Vec
		if e.Flips() {
			order = e.stripOrder(flips)
		}
		to, perPart := e.Int(e.dst), t.Lanes/width
		machine.Times(e, "line", e.Int(machine.Const(t.Size/unroll)), func() {
			for line := range unroll {
				for part := range t.parts() {
					row := e.Load(width, strips[part*perPart:][:perPart]...)
					if e.Flips() {
						row = e.Shuffle(row, order)
					}
					e.put(machine.At(to).Plus(part*t.Lanes), row, row)
				}
				for _, w := range walkers {
					if !e.fromColumn() || line == unroll-1 {
						e.AddInt(w.at, w.step)
					}
				}
				for i := 0; e.fromColumn() && i < len(strips); i++ {
					strips[i] = strips[i].Plus(t.Size)
				}
				e.nextRow(to)
			}
		})
	})
}

// stripOrder returns the shuffle that mirrors the strips of those tiles that have MirrorX.
func (e *tileEmitter) stripOrder(flips []variable) machine.Vec {
	var pieces []machine.Addr
	for strip := range e.shape.Lanes / narrowestRegister {
		order := e.Int(e.field("orders"))
		e.AddInt(order, flips[strip*narrowestRegister/e.shape.Size].operand())
		pieces = append(pieces, machine.At(order))
	}
	return e.Load(narrowestRegister, pieces...)
}

// newBufferedGroup returns what draws a group in two passes. The first turns,
// flips and remaps one tile after another into a buffer, so that its long code
// is there only once and has the registers to itself. The second transposes.
func (e *tileEmitter) newBufferedGroup() func() {
	t := e.shape
	area := t.Size * t.Size
	remapped, turned := t.count()*area, 2*t.count()*area // offsets in the buffer
	buffer := e.AddressOf(e.Local(turned + area + cacheLine).Plus(cacheLine))
	e.AndInt(buffer, machine.Const(-cacheLine))
	small := e.newSmallTest(t.TrySmall && e.Op.Has(op.Remap), true)

	return func() {
		to, tiles := e.Int(buffer), e.spill(e.Int(machine.Const(t.count())))
		e.Loop("tile", func() machine.Condition {
			tile := e.nextTile(machine.Int{})
			e.If("upright", tile.place.Is(machine.HasAny, e.field("diagonal")), func() { e.turn(tile, machine.At(buffer).Plus(turned)) })
			reader := e.newReader(tile)
			remap := e.newTileRemap(tile.place, small)
			e.eachBand(func() {
				for _, v := range reader.band(0) {
					e.Store(v, t.Lanes, machine.At(to))
					if remap != nil {
						e.Store(remap(v), t.Lanes, machine.At(to).Plus(remapped))
					}
					e.AddInt(to, machine.Const(t.Lanes))
				}
				if t.bands() > 1 {
					reader.advance()
				}
			})
			return tiles.countDown()
		})

		from, to := e.Int(buffer), e.Int(e.dst)
		rows := func(start int) (vectors []machine.Vec) {
			for tile := range t.count() {
				vectors = append(vectors, e.Load(t.Lanes, machine.At(from).Plus(start+tile*area)))
			}
			return e.Transpose(vectors)
		}
		e.eachBand(func() {
			for x := 0; x < t.parts()*t.Lanes; x += t.Lanes {
				source := rows(x)
				pixels := source
				if e.Op.Has(op.Remap) {
					pixels = rows(x + remapped)
				}
				for row := range source {
					if e.put(machine.At(to).Plus(x), source[row], pixels[row]); x+t.Lanes >= t.Size {
						e.nextRow(to)
					}
				}
			}
			if t.bands() > 1 {
				e.AddInt(from, machine.Const(t.parts()*t.Lanes))
			}
		})
	}
}

func (e *tileEmitter) eachBand(body func()) {
	if e.shape.bands() == 1 {
		body()
		return
	}
	bands := e.keep(e.Int(machine.Const(e.shape.bands())), e.shape.parts() > 1)
	e.Loop("band", func() machine.Condition {
		body()
		return bands.countDown()
	})
}
