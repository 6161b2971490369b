package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/internal/op"
)

// A shape is a way to cover the rows of a rectangle with vectors, touching no
// byte outside them. The shapes are all the loops that the kernels have.
type shape interface {
	name() string
	lanes() int
	widths() (narrowest, widest int)
	eachRow(k *kernel, s step)
}

// rows holds the addresses of the current rows' leftmost pixels.
type rows struct {
	*kernel
	dst, src reg.GPVirtual
}

func (k *kernel) firstRows() rows { return rows{k, k.loadArg("dst"), k.loadArg("src")} }

// each emits body inside the loop over rows.
func (r rows) each(body func()) {
	r.countDown("row", r.loadArg("height"), func() {
		body()
		r.ADDQ(r.arg("dstStride"), r.dst)
		if r.op != op.Fill {
			r.ADDQ(r.arg("srcStride"), r.src)
		}
	})
}

// run emits steps so that all their loads come before any of their stores.
func run(s step, windows ...window) (commit func()) {
	var commits []func()
	for _, w := range windows {
		commits = append(commits, s(w))
	}
	return func() {
		for _, c := range commits {
			if c != nil {
				c()
			}
		}
	}
}

// exact is for rows of just this many pixels: one vector each.
type exact int

func (n exact) name() string       { return fmt.Sprint("Exact", int(n)) }
func (n exact) lanes() int         { return int(n) }
func (n exact) widths() (int, int) { return int(n), int(n) }

func (n exact) eachRow(k *kernel, s step) {
	r := k.firstRows()
	w := k.newWindow(int(n)).over(at(r.dst), at(r.src))
	r.each(func() { run(s, w)() })
}

// halves is for rows that fill at least half of a vector of this many lanes.
// It puts the two ends of a row side by side in one vector. Pixels that lie in
// both are loaded before either is stored, so they get the same result twice.
type halves int

func (n halves) name() string       { return fmt.Sprint("Halves", int(n)) }
func (n halves) lanes() int         { return int(n) }
func (n halves) widths() (int, int) { return int(n) / 2, int(n) }

func (n halves) eachRow(k *kernel, s step) {
	r, half, width := k.firstRows(), int(n)/2, k.loadArg("width")
	right := func(row reg.Register) operand.Mem { return at(row).Idx(width, 1).Offset(-half) }
	srcLeft, srcRight := at(r.src), right(r.src)
	if k.op.Has(op.Flip) {
		srcLeft, srcRight = srcRight, srcLeft
	}
	w := k.newWindow(half).over(at(r.dst), srcLeft).over(right(r.dst), srcRight)
	r.each(func() { run(s, w)() })
}

// stacked is for rows of just half a vector of this many lanes: two rows each.
type stacked int

func (n stacked) name() string       { return fmt.Sprint("Stacked", int(n)) }
func (n stacked) lanes() int         { return int(n) }
func (n stacked) widths() (int, int) { return int(n) / 2, int(n) / 2 }

func (n stacked) eachRow(k *kernel, s step) {
	r, dstStride, srcStride, left := k.firstRows(), k.loadArg("dstStride"), k.loadArg("srcStride"), k.loadArg("height")
	w := k.newWindow(int(n)/2).over(at(r.dst), at(r.src)).over(at(r.dst).Idx(dstStride, 1), at(r.src).Idx(srcStride, 1))
	pair := k.newLabel("pair")
	k.SUBQ(imm(2), left)
	k.JGE(pair)
	odd := k.loopHead("odd") // a last row on its own is stacked on itself
	k.XORL(dstStride.As32(), dstStride.As32())
	k.XORL(srcStride.As32(), srcStride.As32())
	k.place(pair)
	run(s, w)()
	k.LEAQ(at(r.dst).Idx(dstStride, 2), r.dst)
	k.LEAQ(at(r.src).Idx(srcStride, 2), r.src)
	k.SUBQ(imm(2), left)
	k.JGE(pair)
	k.CMPQ(left, operand.I8(-1))
	k.JE(odd)
}

// masked is for AVX-512 rows of up to this many pixels: one masked vector each.
// A narrow access crosses fewer cache lines than a wide one with the same mask.
type masked int

func (n masked) name() string       { return fmt.Sprint("Masked", int(n)) }
func (n masked) lanes() int         { return 64 }
func (n masked) widths() (int, int) { return 1, int(n) }

func (n masked) eachRow(k *kernel, s step) {
	r := k.firstRows()
	w := k.newMaskedWindow(int(n), k.loadArg("width")).over(at(r.dst), at(r.src))
	var hints prefetch
	if n == 64 {
		hints = sprite
	}
	hints.start(r)
	r.each(func() {
		hints.advance(w)
		run(s, w)()
	})
}

// loop is for long rows. Each turn takes unroll vectors of the given size.
//
// AVX-512 masks the tail. Other tiers end with a full turn that overlaps the
// one before. They compute it first and store it last, so that no pixel is
// blended twice, even in place.
type loop struct {
	size, unroll int
	prefetch     prefetch
}

func (l loop) name() string { return fmt.Sprint("Loop", l.size*l.unroll, l.prefetch) }
func (l loop) lanes() int   { return l.size }

func (l loop) widths() (int, int) {
	if l.size == 64 {
		return 1, unbounded
	}
	return l.size * l.unroll, unbounded
}

func (l loop) eachRow(k *kernel, s step) {
	r, turn := k.firstRows(), l.size*l.unroll
	flip, pixelSize := k.op.Has(op.Flip), k.op.PixelSize()
	full := k.newWindow(l.size)
	windows := func(w window, dst, src operand.Mem) (ws []window) {
		for x := 0; x < turn; x += l.size {
			srcX := x
			if flip {
				srcX = turn - l.size - x
			}
			ws = append(ws, w.over(dst.Offset(x*pixelSize), src.Offset(srcX)))
		}
		l.prefetch.advance(ws[0])
		return ws
	}

	l.prefetch.start(r)
	tail, tailStart := full, k.loadArg("width")
	if l.size == 64 {
		tailWidth := k.loadWord(tailStart)
		k.DECQ(tailStart)
		k.ANDQ(operand.I8(-64), tailStart)
		k.SUBQ(tailStart, tailWidth)
		tail = k.newMaskedWindow(64, tailWidth)
	} else {
		k.SUBQ(imm(turn), tailStart)
	}
	// The pointers move to the tail, so that x counts up to zero. Flipped, the
	// tail's source is at the left end already.
	k.LEAQ(at(r.dst).Idx(tailStart, uint8(pixelSize)), r.dst)
	if !flip {
		k.ADDQ(tailStart, r.src)
	}
	k.NEGQ(tailStart)

	body := func() {
		x, srcX, done := k.loadWord(tailStart), reg.Register(nil), k.newLabel("tail")
		if k.narrowest <= turn {
			k.TESTQ(x, x)
			k.JZ(done)
		}
		src := at(r.src).Idx(x, 1)
		if flip {
			srcX = k.loadArg("width")
			src = at(r.src).Idx(srcX, 1).Offset(-turn)
		}
		head := k.loopHead("vector")
		for _, w := range windows(full, at(r.dst).Idx(x, uint8(pixelSize)), src) {
			run(s, w)()
		}
		if flip {
			k.SUBQ(imm(turn), srcX)
		}
		k.ADDQ(imm(turn), x)
		k.JL(head)
		k.place(done)
	}
	r.each(func() {
		tails := windows(tail, at(r.dst), at(r.src))
		if l.size == 64 || pixelSize > 1 && !k.op.Has(op.Keyed) {
			body()
			run(s, tails...)()
			return
		}
		commit := run(s, tails...)
		body()
		commit()
	})
}
