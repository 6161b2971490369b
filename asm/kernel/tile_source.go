package kernel

import (
	"math/bits"
	"slices"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// How the Tiles kernels find, turn and read one tile. Nothing in a place can
// make them read outside the atlas: a number that is out of range is empty.

// A tile is what a place shows.
type tile struct {
	place  machine.Int
	corner machine.Int
	stride machine.Int // none in a column, where it is the tile's size
}

// source returns the address of a field of the argument's tileSource.
func (e *tileEmitter) source(name string) machine.Addr {
	return e.Arg("tileSource").Field("tileSource", name)
}

func log2(n int) int { return bits.Len(uint(n)) - 1 }

// nextTile reads a place. Unless it is empty, it sets shown, if there is one, to something other than zero.
func (e *tileEmitter) nextTile(shown machine.Int) tile {
	t := tile{place: e.LoadInt(machine.At(e.place), 4)} // the masks drop what follows a shorter place
	e.AddInt(e.place, e.source("placeSize"))
	number := e.Int(t.place)
	e.AndInt(number, e.source("number"))
	e.SubInt(number, e.source("first"))

	t.corner = e.Int(number)
	if e.fromColumn() {
		e.ShiftInt(t.corner, 2*log2(e.shape.Size))
	} else {
		e.MulInt(t.corner, e.source("tileStep"))
		row := e.Int(number)
		e.MulInt(row, e.source("perRow"))
		e.ShiftInt(row, -op.ReciprocalBits)
		e.MulInt(row, e.source("rowGap"))
		e.AddInt(t.corner, row)
		t.stride = e.Int(machine.Const(0))
	}
	e.AddInt(t.corner, e.source("atlas").Field("plane", "at"))

	present := number.Is(machine.Below, e.source("count"))
	if shown != (machine.Int{}) {
		e.SetIf(present, shown, e.dst)
	}
	if !e.fromColumn() {
		e.SetIf(present, t.stride, e.source("atlas").Field("plane", "stride"))
	}
	e.SetIf(present.Not(), t.corner, e.source("blank"))
	return t
}

// newTileRemap emits the set-up of a place's own remap, or returns nil if tiles have none.
func (e *tileEmitter) newTileRemap(place machine.Int) func(machine.Vec) machine.Vec {
	if !e.Op.Has(op.Remap) {
		return nil
	}
	number := e.Int(place)
	e.AndInt(number, e.source("remapNumber"))
	e.MulInt(number, e.source("remapScale"))
	e.ShiftInt(number, -32)
	e.SetIf(number.Is(machine.NotBelow, e.source("remaps").Len()), number, e.Int(machine.Const(0)))
	table := e.Int(machine.At(e.Int(e.source("remaps"))).Indexed(number, 8))
	e.SetIf(table.Is(machine.Equal, machine.Const(0)), table, e.TableField("remap"))
	return e.newRemapBy(table, e.shape.TrySmall)
}

// turn transposes a tile into a buffer, 8×8 pixels at a time, and points t at that.
func (e *tileEmitter) turn(t tile, buffer machine.Addr) {
	const block = 8
	size := e.shape.Size
	var stride machine.Operand = t.stride
	if e.fromColumn() {
		stride = machine.Const(size)
	}
	for x := 0; x < size; x += block {
		from := e.AddressOf(machine.At(t.corner).Plus(x))
		for y := 0; y < size; y += block {
			var rows []machine.Vec
			for range block {
				rows = append(rows, e.Load(block, machine.At(from)))
				e.AddInt(from, stride)
			}
			for i, pair := range e.transposeBlock(rows) {
				to := buffer.Plus((x+2*i)*size + y)
				e.Store(pair, block, to, to.Plus(size))
			}
		}
	}
	e.SetAddress(t.corner, buffer)
	if !e.fromColumn() {
		e.Set(t.stride, machine.Const(size))
	}
}

// transposeBlock takes eight rows of eight pixels, and returns the columns, two in each vector.
func (k *Kernel) transposeBlock(rows []machine.Vec) (columns []machine.Vec) {
	var twos []machine.Vec
	for pair := range slices.Chunk(rows, 2) {
		twos = append(twos, k.Zip(1, 0, pair[0], pair[1]))
	}
	for half := range 2 {
		top, bottom := k.Zip(2, half, twos[0], twos[1]), k.Zip(2, half, twos[2], twos[3])
		columns = append(columns, k.Zip(4, 0, top, bottom), k.Zip(4, 1, top, bottom))
	}
	return columns
}

// A tileReader loads a tile's vectors in the order that they are drawn.
type tileReader struct {
	e     *tileEmitter
	next  variable // where the next load starts
	step  variable // from one load down to the next, unless it is constant
	flips variable // for the mirror, if there is one
	right variable // from a row's first part to its second, if that varies
}

// fixedStep reports whether a tile is read from top to bottom of a column.
func (e *tileEmitter) fixedStep() bool { return e.fromColumn() && e.mirror == nil }

func (e *tileEmitter) newReader(t tile) tileReader {
	shape, r := e.shape, tileReader{e: e}
	// A direct group has all its tiles' variables at once.
	together := shape.count()
	if e.turns() {
		together = 1
	}
	step, loads := t.stride, shape.Size
	if e.fromColumn() && !e.fixedStep() {
		step, loads = e.Int(machine.Const(shape.count()*shape.Size)), shape.bands()
	}
	if e.mirror != nil {
		flips, flipX, flipY := e.Int(machine.Const(0)), t.place.Is(machine.HasAny, e.source("flipX")), t.place.Is(machine.HasAny, e.source("flipY"))
		if shape.parts() > 1 {
			right, rightmost := e.Int(machine.Const(shape.Lanes)), e.AddressOf(machine.At(t.corner).Plus(shape.Lanes))
			e.SetIf(flipX, right, e.Int(machine.Const(-shape.Lanes)))
			e.SetIf(flipX, t.corner, rightmost)
			r.right = e.keep(right, e.turns())
		}
		e.SetIf(flipX, flips, e.Int(machine.MirrorX))
		if e.fromColumn() && shape.count() > 1 {
			e.SetIf(flipY, flips, e.AddressOf(machine.At(flips).Plus(int(machine.MirrorY))))
		}
		r.flips = e.keep(flips, together > 2)
		if loads > 1 {
			up, bottom := e.Int(step), e.Int(step)
			e.Negate(up)
			e.ShiftInt(bottom, log2(loads))
			e.AddInt(bottom, up)
			e.AddInt(bottom, t.corner)
			e.SetIf(flipY, t.corner, bottom)
			e.SetIf(flipY, step, up)
		}
	}
	if !e.fixedStep() && loads > 1 {
		r.step = e.keep(step, together > 1)
	}
	r.next = e.keep(t.corner, together > 4 || together > 2 && !e.fixedStep())
	return r
}

// read loads one part of the next band, whose offset eachOffset gave.
func (r tileReader) read(offset machine.Int, part int) machine.Vec {
	e, shape, next := r.e, r.e.shape, r.next.get()
	from := machine.At(next).Plus(part * shape.Lanes)
	if e.fixedStep() {
		return e.Load(shape.Lanes, from.Indexed(offset, 1))
	}
	if part > 0 && e.mirror != nil {
		from = machine.At(next).Indexed(r.right.get(), 1)
	}

	var step machine.Int
	if r.step != (variable{}) {
		step = r.step.get()
	}
	pieces := []machine.Addr{from}
	if !e.fromColumn() {
		pieces = e.rowAddresses(from, step, shape.count())
	}
	v := e.Load(shape.Lanes/len(pieces), pieces...)
	if shape.bands() > 1 && part == shape.parts()-1 {
		e.SetAddress(next, machine.At(next).Indexed(step, len(pieces)))
		r.next.put(next)
	}
	if e.mirror != nil {
		v = e.mirror(v, r.flips.get())
	}
	return v
}

// rowAddresses returns the addresses of up to 8 rows, with few registers.
func (k *Kernel) rowAddresses(first machine.Addr, stride machine.Int, rows int) []machine.Addr {
	addresses := []machine.Addr{first}
	for base := first; len(addresses) < rows; {
		addresses = append(addresses, base.Indexed(stride, 1), base.Indexed(stride, 2))
		if len(addresses) < rows {
			base = machine.At(k.AddressOf(base.Indexed(stride, 2)))
		}
	}
	return addresses[:rows]
}
