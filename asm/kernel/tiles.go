package kernel

import (
	"fmt"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// Tiles is the kernel for rows of square tiles. It has no step. The root
// package's type tileJob describes its argument.
//
// It draws a group of tiles at a time, as many as fill a vector side by side, and
// writes whole vectors straight to the destination. Passing through a buffer
// would take half as long again.
type Tiles struct {
	Lanes, Size int
	// Masked lets masks cut the first and the last group of each row.
	Masked bool
	// Transposed loads a column's tiles a whole vector at a time, even if they do not flip.
	Transposed bool
	// TrySmall is as in [Drawing].
	TrySmall bool
	// Spare is how many general registers the kernel can give to fields of its argument.
	Spare int
}

// Outline implements [Shape].
func (t Tiles) Outline() Outline {
	return Outline{Name: fmt.Sprint(t.Size), Argument: "tileJob", Lanes: t.Lanes, Widths: Widths{t.Size, t.Size}, ClipsGroups: t.Masked}
}

// count returns how many tiles a group has. A vector holds that many of one tile's rows: a band.
func (t Tiles) count() int { return max(t.Lanes/t.Size, 1) }

func (t Tiles) bands() int { return t.Size / t.count() }

// parts returns how many vectors a row of one tile fills.
func (t Tiles) parts() int { return max(t.Size/t.Lanes, 1) }

// A tileEmitter holds the registers of a Tiles kernel.
type tileEmitter struct {
	*Kernel
	shape  Tiles
	key    KeyTest
	mirror func(machine.Vec, machine.Int) machine.Vec // for readers whose tiles flip
	fields map[string]machine.Int                     // those of the argument that are kept in registers
	place  machine.Int                                // the next one to read
	dst    machine.Int                                // the group's top left pixel
	inside machine.Mask                               // the group's lanes that show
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
	transposes := t.Size < op.NarrowestStrip || (k.Flips() || t.Transposed) && e.fromColumn()
	var group func()
	switch {
	case e.turns():
		group = e.newBufferedGroup()
	case transposes:
		group = e.transposedGroup
	case e.fromColumn():
		group = e.columnGroup
	default:
		group = e.sheetGroup
	}
	if e.turns() || k.Flips() && transposes {
		down := 0
		if e.fromColumn() { // otherwise the rows are loaded in the order wanted
			down = (t.count() - 1) * t.Size
		}
		e.mirror = k.NewMirror(min(t.Size, t.Lanes)-1, down)
	}
	e.keepFields()

	dst := k.Int(k.Arg("dst").Field("plane", "at"))
	if t.Masked {
		k.SubInt(dst, k.Arg("hidden"))
	}
	dstRow, placesRow, rows := k.spill(dst), k.spill(k.Int(k.Arg("places").Field("plane", "at"))), k.spill(k.Int(k.Arg("rows")))
	k.Loop("row", func() machine.Condition {
		e.dst, e.place = dstRow.get(), placesRow.get()
		groups := k.keep(k.Int(k.Arg("groups")), e.turns() || k.Flips())
		k.Loop("group", func() machine.Condition {
			if t.Masked {
				e.inside = e.groupMask(groups.get())
			}
			group()
			k.AddInt(e.dst, machine.Const(t.count()*t.Size))
			return groups.countDown()
		})
		dstRow.add(k.Arg("rowStep"))
		placesRow.add(k.Arg("places").Field("plane", "stride"))
		return rows.countDown()
	})
}

// groupMask returns the lanes that show, in the group that leaves some number with itself.
func (e *tileEmitter) groupMask(left machine.Int) machine.Mask {
	lanes := e.Int(machine.Const(-1))
	e.SetIf(left.Is(machine.Equal, e.Arg("groups")), lanes, e.Arg("firstLanes"))
	e.SetIf(left.Is(machine.Equal, machine.Const(1)), lanes, e.Arg("lastLanes"))
	return e.Masks().FromBits(lanes)
}

// unlessEmpty emits decode and then draw, which a keyed kernel skips if decode
// met only empty places.
func (e *tileEmitter) unlessEmpty(decode func(shown machine.Int), draw func()) {
	if !e.Op.Has(op.Keyed) {
		decode(machine.Int{})
		draw()
		return
	}
	shown := e.Int(machine.Const(0))
	decode(shown)
	e.If("empty", shown.Is(machine.NotEqual, machine.Const(0)), draw)
}

// put writes a vector of a row wherever the key shows the source.
func (e *tileEmitter) put(to machine.Addr, source, pixels machine.Vec) {
	e.key.copy(Window{k: e.Kernel, Piece: e.shape.Lanes, Inside: e.inside, Places: []Place{{Dst: to}}}, source, pixels)()
}

func (e *tileEmitter) nextRow(to machine.Int) { e.AddInt(to, e.field("dstStride")) }
