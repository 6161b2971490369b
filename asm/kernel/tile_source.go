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

// address returns where a field of the argument is.
func (e *tileEmitter) address(name string) machine.Addr {
	source := func(name string) machine.Addr { return e.Arg("tileSource").Field("tileSource", name) }
	switch name {
	case "dstStride":
		return e.Arg("dst").Field("plane", "stride")
	case "atlas":
		return source(name).Field("plane", "at")
	case "atlasStride":
		return source("atlas").Field("plane", "stride")
	}
	return source(name)
}

// keepFields loads the fields that are read most often into the spare registers.
// With small tiles, loads of those would otherwise be what limits the speed.
func (e *tileEmitter) keepFields() {
	names := []string{"dstStride", "number", "first", "count", "atlas", "placeSize", "blank"}
	if e.Flips() || e.turns() {
		names = append(names, "flipX", "flipY")
	}
	if !e.fromColumn() {
		names = append(names, "atlasStride", "tileStep", "perRow", "rowGap")
	}
	e.fields = map[string]machine.Int{}
	for _, name := range names[:min(e.shape.Spare, len(names))] {
		e.fields[name] = e.Int(e.address(name))
	}
}

// field returns a field of the argument.
func (e *tileEmitter) field(name string) machine.Operand {
	if register, ok := e.fields[name]; ok {
		return register
	}
	return e.address(name)
}

func log2(n int) int { return bits.Len(uint(n)) - 1 }

// nextTile reads a place. Unless it is empty, it sets shown, if there is one, to something other than zero.
func (e *tileEmitter) nextTile(shown machine.Int) tile {
	t := tile{place: e.LoadInt(machine.At(e.place), 4)} // the masks drop what follows a shorter place
	e.AddInt(e.place, e.field("placeSize"))
	number := t.place
	if e.Flips() || e.turns() {
		number = e.Int(t.place)
	}
	e.AndInt(number, e.field("number"))
	e.SubInt(number, e.field("first"))

	t.corner = e.Int(number)
	if e.fromColumn() {
		e.ShiftInt(t.corner, 2*log2(e.shape.Size))
	} else {
		e.MulInt(t.corner, e.field("tileStep"))
		row := e.Int(number)
		e.MulInt(row, e.field("perRow"))
		e.ShiftInt(row, -op.ReciprocalBits)
		e.MulInt(row, e.field("rowGap"))
		e.AddInt(t.corner, row)
		t.stride = e.Int(machine.Const(0))
	}
	e.AddInt(t.corner, e.field("atlas"))

	present := number.Is(machine.Below, e.field("count"))
	if shown != (machine.Int{}) {
		e.SetIf(present, shown, e.dst)
	}
	if !e.fromColumn() {
		e.SetIf(present, t.stride, e.field("atlasStride"))
	}
	e.SetIf(present.Not(), t.corner, e.field("blank"))
	return t
}

// tileRemap returns the address of a place's own remap.
func (e *tileEmitter) tileRemap(place machine.Int) machine.Int {
	number := e.Int(place)
	e.AndInt(number, e.field("remapNumber"))
	e.MulInt(number, e.field("remapScale"))
	e.ShiftInt(number, -32)
	e.SetIf(number.Is(machine.NotBelow, e.address("remaps").Len()), number, e.Int(machine.Const(0)))
	table := e.Int(machine.At(e.Int(e.field("remaps"))).Indexed(number, 8))
	e.SetIf(table.Is(machine.Equal, machine.Const(0)), table, e.TableField("remap"))
	return table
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

// flipsOf returns a tile's MirrorX and, if asked, its MirrorY.
func (e *tileEmitter) flipsOf(t tile, withY bool) machine.Int {
	flips := e.Int(machine.Const(0))
	e.SetIf(t.place.Is(machine.HasAny, e.field("flipX")), flips, e.Int(machine.MirrorX))
	if withY {
		e.SetIf(t.place.Is(machine.HasAny, e.field("flipY")), flips, e.AddressOf(machine.At(flips).Plus(int(machine.MirrorY))))
	}
	return flips
}

// flipRows makes a tile that is flipped upside down start at the last of some
// loads, and reverses the step between them.
func (e *tileEmitter) flipRows(t tile, step machine.Int, loads int) {
	up, last := e.Int(step), e.Int(step)
	e.Negate(up)
	e.ShiftInt(last, log2(loads))
	e.AddInt(last, up)
	e.AddInt(last, t.corner)
	flipped := t.place.Is(machine.HasAny, e.field("flipY"))
	e.SetIf(flipped, t.corner, last)
	e.SetIf(flipped, step, up)
}

// flipHalves returns where a tile's row starts or, if it is read in two halves,
// where each does, in the order that they are drawn.
func (e *tileEmitter) flipHalves(t tile, halves bool) []machine.Int {
	if !halves {
		return []machine.Int{t.corner}
	}
	left, right := e.Int(t.corner), e.AddressOf(machine.At(t.corner).Plus(e.shape.Size/2))
	flipped := t.place.Is(machine.HasAny, e.field("flipX"))
	e.SetIf(flipped, left, right)
	e.SetIf(flipped, right, t.corner)
	return []machine.Int{left, right}
}

// A tileReader loads a tile's vectors in the order that they are drawn.
type tileReader struct {
	e      *tileEmitter
	starts []machine.Int // of the next band: one for each part
	step   machine.Int   // from one load down to the next, unless the reader is fixed
	flips  machine.Int   // for the mirror, if tiles flip
}

// fixed reports whether the reader's bands are at constant offsets, so that it need not advance outside a loop.
func (r tileReader) fixed() bool { return r.step == machine.Int{} }

func (e *tileEmitter) newReader(t tile) tileReader {
	shape, r := e.shape, tileReader{e: e, starts: []machine.Int{t.corner}, step: t.stride}
	if !e.Flips() && !e.turns() {
		return r
	}
	// A column's bands are loaded whole, so the mirror must also turn each upside down.
	r.flips = e.flipsOf(t, e.fromColumn() && shape.count() > 1)
	if !e.fromColumn() {
		e.flipRows(t, r.step, shape.Size)
	} else if shape.bands() > 1 {
		r.step = e.Int(machine.Const(shape.count() * shape.Size))
		e.flipRows(t, r.step, shape.bands())
	}
	r.starts = e.flipHalves(t, shape.parts() > 1)
	return r
}

// band loads the parts of the next band or, for a fixed reader, of the one at an offset.
func (r tileReader) band(offset int) (parts []machine.Vec) {
	e, shape := r.e, r.e.shape
	for _, start := range r.starts {
		pieces := []machine.Addr{machine.At(start)}
		if r.fixed() {
			pieces[0] = pieces[0].Plus(offset)
		}
		if !e.fromColumn() {
			pieces = e.rowAddresses(pieces[0], r.step, shape.count())
		}
		v := e.Load(shape.Lanes/len(pieces), pieces...)
		if r.flips != (machine.Int{}) {
			v = e.mirror(v, r.flips)
		}
		parts = append(parts, v)
	}
	return parts
}

// advance moves on to the next band.
func (r tileReader) advance() {
	if r.fixed() {
		r.e.AddInt(r.starts[0], machine.Const(r.e.shape.Lanes))
		return
	}
	loads := r.e.shape.count()
	if r.e.fromColumn() {
		loads = 1
	}
	for _, start := range r.starts {
		r.e.SetAddress(start, machine.At(start).Indexed(r.step, loads))
	}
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
