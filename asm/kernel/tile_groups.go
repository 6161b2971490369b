package kernel

import (
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// The ways to draw a group of tiles.

// transposedGroup fills each vector from one tile. Transposing a vector of
// each gives a band of whole rows, in about half the time of gathering each row.
func (e *tileEmitter) transposedGroup() {
	const mostHeld = 4 // bands that wait in vector registers, which spares general ones
	t := e.shape
	held := t.bands() <= mostHeld
	bands := make([][]machine.Vec, t.bands())
	var readers []tileReader
	var remaps []variable
	e.unlessEmpty(func(shown machine.Int) {
		for range t.count() {
			tile := e.nextTile(shown)
			reader := e.newReader(tile)
			if readers = append(readers, reader); e.Op.Has(op.Remap) {
				remaps = append(remaps, e.spill(e.tileRemap(tile.place)))
			}
			for band := 0; held && band < len(bands); band++ {
				bands[band] = append(bands[band], reader.band(band * t.Lanes)[0])
				if band < len(bands)-1 && !reader.fixed() {
					reader.advance()
				}
			}
		}
	}, func() {
		to := e.Int(e.dst)
		draw := func(band []machine.Vec) {
			var pixels []machine.Vec
			for tile, remap := range remaps {
				pixels = append(pixels, e.newLookup(remap.get())(band[tile]))
			}
			source := e.Transpose(band)
			if pixels == nil {
				pixels = source
			} else {
				pixels = e.Transpose(pixels)
			}
			for row := range source {
				e.put(machine.At(to), source[row], pixels[row])
				e.nextRow(to)
			}
		}
		if held {
			for _, band := range bands {
				draw(band)
			}
			return
		}
		e.eachBand(func() {
			var band []machine.Vec
			for _, reader := range readers {
				band = append(band, reader.band(0)[0])
				reader.advance()
			}
			draw(band)
		})
	})
}

// A walker is a pointer into a tile of a sheet, and how far it moves from row to row.
type walker struct {
	at   machine.Int
	step machine.Operand
}

// columnGroup gathers each row from a column's upright tiles, at constant offsets.
func (e *tileEmitter) columnGroup() {
	const unroll = 16
	t := e.shape
	var corners []machine.Int
	e.unlessEmpty(func(shown machine.Int) {
		for range t.count() {
			corners = append(corners, e.nextTile(shown).corner)
		}
	}, func() {
		to := e.Int(e.dst)
		machine.Times(e, "line", e.Int(machine.Const(t.Size/unroll)), func() {
			for line := range unroll {
				for x := 0; x < t.Size; x += t.Lanes {
					var pieces []machine.Addr
					for _, corner := range corners {
						pieces = append(pieces, machine.At(corner).Plus(line*t.Size+x))
					}
					row := e.Load(min(t.Size, t.Lanes), pieces...)
					e.put(machine.At(to).Plus(x), row, row)
				}
				e.nextRow(to)
			}
			for _, corner := range corners {
				e.AddInt(corner, machine.Const(unroll*t.Size))
			}
		})
	})
}

// sheetGroup gathers each row from upright strips of the tiles, and can leave out
// rows at the top and the bottom. Strips that may be mirrored are 16
// pixels wide, so that one shuffle serves them all.
func (e *tileEmitter) sheetGroup() {
	const unroll = 4
	t, width := e.shape, min(e.shape.Size, e.shape.Lanes)
	if e.Flips() {
		width = narrowestRegister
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
			step := e.keep(tile.stride, t.Lanes > 32).operand()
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
		e.If("top", e.Int(e.Arg("firstLine")).Is(machine.NotEqual, machine.Const(0)), func() {
			for _, w := range walkers {
				skipped := e.Int(w.step)
				e.MulInt(skipped, e.Arg("firstLine"))
				e.AddInt(w.at, skipped)
			}
		})
		to, perPart := e.Int(e.dst), t.Lanes/width
		e.unrolled(e.Int(e.Arg("lines")), unroll, func() {
			for part := range t.parts() {
				row := e.Load(width, strips[part*perPart:][:perPart]...)
				if e.Flips() {
					row = e.Shuffle(row, order)
				}
				e.put(machine.At(to).Plus(part*t.Lanes), row, row)
			}
			for _, w := range walkers {
				e.AddInt(w.at, w.step)
			}
			e.nextRow(to)
		})
	})
}

// stripOrder returns the shuffle that mirrors the strips of those tiles that have MirrorX.
func (e *tileEmitter) stripOrder(flips []variable) machine.Vec {
	var pieces []machine.Addr
	for x := 0; x < e.shape.Lanes; x += narrowestRegister {
		order := e.Int(e.field("orders"))
		e.AddInt(order, flips[x/e.shape.Size].operand())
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
			var remap func(machine.Vec) machine.Vec
			if e.Op.Has(op.Remap) {
				remap = e.newRemapBy(e.tileRemap(tile.place), small)
			}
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
