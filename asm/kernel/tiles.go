package kernel

import (
	"fmt"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// Tiles is the kernel for rows of square tiles. It has no step. The root
// package's type tileJob describes its argument.
//
// It draws a group of tiles at a time, as many as fill a vector side by side. A
// vector holds that same number of one tile's rows, so transposing a vector of
// each tile gives a band of whole destination rows. With 8×8 tiles that takes
// about half the time of gathering each row from the tiles, and writing the rows
// straight to the destination two thirds of the time of passing through a buffer.
type Tiles struct {
	Lanes, Size int
	// Prefetch asks for the destination of the next row of tiles.
	Prefetch bool
	// TrySmall is as in [Drawing].
	TrySmall bool
}

// Outline implements [Shape].
func (t Tiles) Outline() Outline {
	return Outline{Name: fmt.Sprint(t.Size), Argument: "tileJob", Lanes: t.Lanes, Widths: Widths{t.Size, t.Size}}
}

// count returns how many tiles a group has, and how many rows a band has.
func (t Tiles) count() int { return max(t.Lanes/t.Size, 1) }

// parts returns how many vectors a row of one tile fills.
func (t Tiles) parts() int { return max(t.Size/t.Lanes, 1) }

func (t Tiles) bands() int { return t.Size / t.count() }

// A tileEmitter holds the registers of a Tiles kernel.
type tileEmitter struct {
	*Kernel
	shape  Tiles
	key    KeyTest
	mirror func(machine.Vec, machine.Int) machine.Vec // nil unless tiles flip
	place  machine.Int                                // the next one to read
	dst    machine.Int                                // the group's top left pixel
}

func (e *tileEmitter) fromColumn() bool {
	return e.Op.Kind() == op.TileColumn || e.Op.Kind() == op.TurnedColumn
}

func (e *tileEmitter) turns() bool {
	return e.Op.Kind() == op.TurnedColumn || e.Op.Kind() == op.TurnedSheet
}

// Emit implements [Shape].
func (t Tiles) Emit(k *Kernel) {
	e := &tileEmitter{Kernel: k, shape: t, key: k.NewKeyTest()}
	if k.Flips() || e.turns() {
		across, down := min(t.Size, t.Lanes)-1, 0
		if e.fromColumn() { // otherwise the rows are loaded in the order wanted
			down = (t.count() - 1) * t.Size
		}
		e.mirror = k.NewMirror(across, down)
	}
	group := e.directGroup
	if e.turns() {
		group = e.newBufferedGroup()
	}

	at := func(plane string) machine.Addr { return k.Arg(plane).Field("plane", "at") }
	dstRow, placesRow, rows := e.spill(k.Int(at("dst"))), e.spill(k.Int(at("places"))), e.spill(k.Int(k.Arg("rows")))
	k.Loop("row", func() machine.Condition {
		e.dst, e.place = dstRow.get(), placesRow.get()
		groups := k.keep(k.Int(k.Arg("groups")), e.mirror != nil)
		k.Loop("group", func() machine.Condition {
			group()
			k.AddInt(e.dst, machine.Const(t.count()*t.Size))
			return groups.countDown()
		})
		dstRow.add(k.Arg("rowStep"))
		placesRow.add(k.Arg("places").Field("plane", "stride"))
		return rows.countDown()
	})
}

// directGroup draws a group straight from the atlas.
func (e *tileEmitter) directGroup() {
	var shown machine.Int // stays zero if every place is empty
	if e.Op.Has(op.Keyed) {
		shown = e.Int(machine.Const(0))
	}
	var tiles []tileReader
	for range e.shape.count() {
		tiles = append(tiles, e.newReader(e.nextTile(shown)))
	}
	bands := func() {
		e.eachBand(func(offset machine.Int, part int) (source, pixels []machine.Vec) {
			for _, tile := range tiles {
				source = append(source, tile.read(offset, part))
			}
			source = e.Transpose(source)
			return source, source
		})
	}
	if e.Op.Has(op.Keyed) {
		e.If("empty", shown.Is(machine.NotEqual, machine.Const(0)), bands)
	} else {
		bands()
	}
}

// newBufferedGroup returns what draws a group in two passes. The first turns,
// flips and remaps one tile after another into a buffer, so that its long code
// is there only once and has the registers to itself.
func (e *tileEmitter) newBufferedGroup() func() {
	t := e.shape
	area := t.Size * t.Size
	remapped, turned := t.count()*area, 2*t.count()*area // offsets in the buffer
	buffer := e.AddressOf(e.Local(turned + area + cacheLine).Plus(cacheLine))
	e.AndInt(buffer, machine.Const(-cacheLine))

	return func() {
		to, tiles := e.Int(buffer), e.spill(e.Int(machine.Const(t.count())))
		e.Loop("tile", func() machine.Condition {
			tile := e.nextTile(machine.Int{})
			e.If("upright", tile.place.Is(machine.HasAny, e.source("diagonal")), func() { e.turn(tile, machine.At(buffer).Plus(turned)) })
			reader := e.newReader(tile)
			remap := e.newTileRemap(tile.place)
			e.eachOffset(func(offset machine.Int) {
				for part := range t.parts() {
					v := reader.read(offset, part)
					e.Store(v, t.Lanes, machine.At(to).Plus(part*t.Lanes))
					if remap != nil {
						e.Store(remap(v), t.Lanes, machine.At(to).Plus(remapped+part*t.Lanes))
					}
				}
				e.AddInt(to, machine.Const(t.parts()*t.Lanes))
			})
			return tiles.countDown()
		})
		e.eachBand(func(offset machine.Int, part int) (source, pixels []machine.Vec) {
			plane := func(start int) (vectors []machine.Vec) {
				for tile := range t.count() {
					vectors = append(vectors, e.Load(t.Lanes, machine.At(buffer).Indexed(offset, 1).Plus(start+tile*area+part*t.Lanes)))
				}
				return e.Transpose(vectors)
			}
			if source = plane(0); e.Op.Has(op.Remap) {
				return source, plane(remapped)
			}
			return source, source
		})
	}
}

// eachOffset emits a body for each band, with its offset within a tile whose
// rows follow each other. If there is one band, the offset is no register.
func (e *tileEmitter) eachOffset(body func(offset machine.Int)) {
	t := e.shape
	if t.bands() == 1 {
		body(machine.Int{})
		return
	}
	offset := e.Int(machine.Const(0))
	e.Loop("band", func() machine.Condition {
		body(offset)
		e.AddInt(offset, machine.Const(t.count()*t.Size))
		return offset.Is(machine.Below, machine.Const(t.Size*t.Size))
	})
}

// eachBand writes the group. rows gives a band's rows: as the key sees them, and as they are drawn.
func (e *tileEmitter) eachBand(rows func(offset machine.Int, part int) (source, pixels []machine.Vec)) {
	t, to := e.shape, e.Int(e.dst)
	e.eachOffset(func(offset machine.Int) {
		for part := range t.parts() {
			source, pixels := rows(offset, part)
			for row := range source {
				w := Window{k: e.Kernel, Piece: t.Lanes, Places: []Place{{Dst: machine.At(to).Plus(part * t.Lanes)}}}
				e.key.copy(w, source[row], pixels[row])()
				if part < t.parts()-1 {
					continue
				}
				if t.Prefetch {
					e.Prefetch(machine.At(to).Indexed(e.Int(e.Arg("rowStep")), 1))
				}
				e.AddInt(to, e.Arg("dst").Field("plane", "stride"))
			}
		}
	})
}
