package kernel

import (
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// Rows walks down a rectangle. It holds the address of the current row's
// leftmost pixel in each plane that the kernel has.
type Rows struct {
	*Kernel
	Dst, Src, Third                     machine.Int
	Width, Height, DstStride, SrcStride machine.Operand
}

// EachRect emits the step's set-up, and then a body inside the loop over the
// job's rectangles, so that a batch of them pays for the set-up once.
func (k *Kernel) EachRect(body func(r *Rows, s Step)) {
	s, each := k.Step(k), k.eachListed
	if k.Op.Has(op.Stamps) {
		each = k.eachStamp
	}
	each(func(r *Rows) {
		body(r, s)
		if s.Drain != nil { // the next rectangle may lie over this one
			s.Drain()
		}
	})
}

func (k *Kernel) eachListed(body func(*Rows)) {
	rect := k.AddressOf(k.Arg("rect"))
	field := func(name string) machine.Addr { return machine.At(rect).Field("rect", name) }
	k.Loop("rect", func() machine.Condition {
		r := &Rows{
			Kernel: k, Dst: k.Int(field("dst").Field("plane", "at")), Src: k.Int(field("src").Field("plane", "at")),
			Width: field("width"), Height: field("height"),
			DstStride: field("dst").Field("plane", "stride"), SrcStride: field("src").Field("plane", "stride"),
		}
		if k.Op.ReadsThird() {
			r.Third = k.Int(k.Arg("third").Field("plane", "at"))
		}
		body(r)
		k.SetAddress(rect, machine.At(rect).After("rect"))
		return k.Int(r.Width).Is(machine.NotEqual, machine.Const(0))
	})
}

// each emits body inside the loop over rows.
func (r *Rows) each(body func()) {
	machine.Times(r, "row", r.Int(r.Height), func() {
		body()
		r.next()
	})
}

// next moves down a row.
func (r *Rows) next() {
	r.AddInt(r.Dst, r.DstStride)
	if r.Op.ReadsSource() {
		r.AddInt(r.Src, r.SrcStride)
	}
	if r.Op.ReadsThird() {
		r.AddInt(r.Third, r.Arg("third").Field("plane", "stride"))
	}
}

// A column is the offset of a pixel from the start of a row: index + constant.
type column struct {
	index    machine.Int // may be none
	constant int
}

func (c column) in(row machine.Int, pixelSize int) machine.Addr {
	return machine.At(row).Indexed(c.index, pixelSize).Plus(c.constant * pixelSize)
}

// place returns the piece of the current row that goes to one column from another.
func (r *Rows) place(to, from column) Place {
	return Place{to.in(r.Dst, r.Op.PixelSize()), from.in(r.Src, 1), from.in(r.Third, 1)}
}

// start returns the piece at the start of the current row.
func (r *Rows) start() Place { return r.place(column{}, column{}) }
