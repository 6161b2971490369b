package kernel

import "github.com/blit8/blit8/asm/machine"

// Stamps makes a shape for one width, of at most 16 pixels, read its rectangles
// from the caller's stamps. The root package's type stampJob describes its argument.
//
// Small sprites wait on the cache. Checking a stamp here, and not in Go,
// overlaps with that wait. Each stamp has its own flips.
type Stamps struct{ Shape }

// Outline implements [Shape].
func (s Stamps) Outline() Outline {
	outline := s.Shape.Outline()
	outline.Argument, outline.StacksRows = "stampJob", false
	return outline
}

// eachStamp is the loop of EachRect for Stamps. It stops at the first stamp that
// has another width, is empty or too tall, or needs clipping.
func (k *Kernel) eachStamp(body func(*Rows)) {
	stamp := k.Int(k.Arg("stamps"))
	field := func(name string) machine.Addr { return machine.At(stamp).Field("Stamp", name) }
	// below goes on only if a number is in range. A negative one counts as large.
	below := func(n machine.Int, limit machine.Operand, then func()) {
		k.If("stop", n.Is(machine.Below, limit), then)
	}
	distance := func(to, from machine.Addr) machine.Int {
		n := k.Int(to)
		k.SubInt(n, from)
		return n
	}
	const pointY, rectangleMax = 8, 16 // offsets within package image's types
	// locate goes on with the address of a point, if a stamp with its corner there lies within an image.
	locate := func(image string, point machine.Addr, lastRow machine.Int, then func(machine.Int)) {
		bound := func(name string) machine.Addr { return k.Arg(image).Field("stampBounds", name) }
		x, y := distance(point, bound("min")), distance(point.Plus(pointY), bound("min").Plus(pointY))
		below(x, bound("columns"), func() {
			below(y, bound("rows"), func() {
				below(k.AddressOf(machine.At(y).Indexed(lastRow, 1)), bound("rows"), func() {
					k.MulInt(y, bound("pixels").Field("plane", "stride"))
					k.AddInt(x, bound("pixels").Field("plane", "at"))
					k.AddInt(x, y)
					then(x)
				})
			})
		})
	}

	k.Loop("stamp", func() machine.Condition {
		left, rect := k.Int(machine.Const(0)), field("Rect")
		height := distance(rect.Plus(rectangleMax+pointY), rect.Plus(pointY))
		lastRow := k.AddressOf(machine.At(height).Plus(-1))
		k.If("stop", distance(rect.Plus(rectangleMax), rect).Is(machine.Equal, machine.Const(k.Widths.Widest)), func() {
			below(lastRow, k.Arg("tallest"), func() {
				locate("dst", field("At"), lastRow, func(dst machine.Int) {
					locate("src", rect, lastRow, func(src machine.Int) {
						body(k.stampRows(machine.At(stamp), dst, src, height, lastRow))
						k.SetAddress(stamp, machine.At(stamp).After("Stamp"))
						k.Set(left, k.Arg("size"))
						k.AddInt(left, k.Arg("stamps"))
						k.SubInt(left, stamp)
					})
				})
			})
		})
		return left.Is(machine.NotEqual, machine.Const(0))
	})
	k.SubInt(stamp, k.Arg("stamps"))
	k.StoreInt(stamp, k.Arg("drawn"))
}

// stampRows returns the rows of a stamp that has been checked, and sets up its flips.
func (k *Kernel) stampRows(stamp machine.Addr, dst, src, height, lastRow machine.Int) *Rows {
	stride := func(image string) machine.Addr {
		return k.Arg(image).Field("stampBounds", "pixels").Field("plane", "stride")
	}
	step := k.Int(stride("src"))
	up, bottom := k.Int(step), k.Int(lastRow)
	k.Negate(up)
	k.MulInt(bottom, step)
	k.AddInt(bottom, src)
	upsideDown := k.LoadInt(stamp.Field("Stamp", "FlipY"), 1).Is(machine.NotEqual, k.Arg("flipY"))
	k.SetIf(upsideDown, src, bottom)
	k.SetIf(upsideDown, step, up)

	flipX := k.LoadInt(stamp.Field("Stamp", "FlipX"), 1)
	k.ShiftInt(flipX, log2(narrowestRegister))
	k.stampOrder = k.Repeat(narrowestRegister, k.Arg("orders").Indexed(flipX, 1))
	return &Rows{Kernel: k, Dst: dst, Src: src, Width: machine.Const(k.Widths.Widest), Height: height, DstStride: stride("dst"), SrcStride: step}
}
