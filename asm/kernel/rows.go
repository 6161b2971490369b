package kernel

import "github.com/blit8/blit8/asm/machine"

// Rows walks down a rectangle. It holds the address of the current row's
// leftmost pixel in each plane that the kernel has.
type Rows struct {
	*Kernel
	Dst, Src, Third machine.Int
	rect            machine.Addr
}

// EachRect emits the step's set-up, and then a body inside the loop over the
// job's rectangles, so that a batch of them pays for the set-up once.
func (k *Kernel) EachRect(body func(r *Rows, s Step)) {
	s := k.Step(k)
	rect := k.AddressOf(k.Arg("rect"))
	k.Loop("rect", func() machine.Condition {
		r := &Rows{Kernel: k, rect: machine.At(rect)}
		r.Dst, r.Src = k.Int(r.plane("dst", "at")), k.Int(r.plane("src", "at"))
		if k.Op.ReadsThird() {
			r.Third = k.Int(r.plane("third", "at"))
		}
		body(r, s)
		if s.Drain != nil { // the next rectangle may lie over this one
			s.Drain()
		}
		k.SetAddress(rect, r.rect.After("rect"))
		return k.Int(r.Width()).Is(machine.NotEqual, machine.Const(0))
	})
}

func (r *Rows) plane(name, field string) machine.Addr {
	if name == "third" {
		return r.Arg(name).Field("plane", field)
	}
	return r.rect.Field("rect", name).Field("plane", field)
}

// Width returns the address of the rectangle's width.
func (r *Rows) Width() machine.Addr { return r.rect.Field("rect", "width") }

// Height returns the address of its height.
func (r *Rows) Height() machine.Addr { return r.rect.Field("rect", "height") }

// Stride returns the address of the stride of the plane "dst", "src" or "third".
func (r *Rows) Stride(plane string) machine.Addr { return r.plane(plane, "stride") }

// each emits body inside the loop over rows.
func (r *Rows) each(body func()) {
	machine.Times(r, "row", r.Int(r.Height()), func() {
		body()
		r.next()
	})
}

// next moves down a row.
func (r *Rows) next() {
	r.AddInt(r.Dst, r.Stride("dst"))
	if r.Op.ReadsSource() {
		r.AddInt(r.Src, r.Stride("src"))
	}
	if r.Op.ReadsThird() {
		r.AddInt(r.Third, r.Stride("third"))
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
