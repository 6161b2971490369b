package main

import (
	"github.com/mmcloughlin/avo/operand"
)

// magnified is the shape of AVX-512's scaled expansion. It spreads indices
// across a vector before the lookup, and stores the colours to every row that
// repeats them, so the destination is written straight from registers.
//
// The job has the source's size. Its remap is the ramp, in which entry i is
// i/scale. A vector that starts r pixels into a source pixel takes the ramp from
// r on, and finds the next vector's r at 128+r.
type magnified struct{}

func (magnified) name() string       { return "" }
func (magnified) lanes() int         { return 64 }
func (magnified) widths() (int, int) { return 1, unbounded }

func (magnified) eachRow(k *kernel, s step) {
	r, ramp, scale := k.firstRows(), k.loadArg("remap"), k.GP64()
	k.MOVBLZX(k.arg("scale"), scale.As32())
	r.countDown("row", k.loadArg("height"), func() {
		// left counts destination pixels, and unread source pixels.
		dst, left, unread, phase := k.loadWord(r.dst), k.loadArg("width"), k.loadArg("width"), k.GP64()
		k.IMULQ(scale, left)
		k.XORL(phase.As32(), phase.As32())
		vector := func(inside mask) {
			to := k.GP64()
			w := window{kernel: k, piece: 64, inside: inside, dst: []operand.Mem{at(to)}}
			w.loadSource = func() vec {
				from := k.loadWord(operand.U32(64))
				k.CMPQ(unread, from)
				k.CMOVQLT(unread, from)
				readable := k.lowMask(from)
				k.MOVQ(k.arg("width"), from)
				k.SUBQ(unread, from)
				pixels := k.unary("MOVDQU8_Z", at(r.src).Idx(from, 1), readable)
				return k.binary("PERMB", k.load(at(ramp).Idx(phase, 1), 64), pixels)
			}
			commit := run(s, w)
			k.MOVQ(dst, to)
			k.countDown("repeat", k.loadWord(scale), func() {
				commit()
				k.ADDQ(k.arg("dstStride"), to)
			})
		}

		head, tail := k.newLabel("vector"), k.newLabel("tail")
		k.CMPQ(left, imm(64))
		k.JLE(tail)
		k.place(head)
		vector(nil)
		passed := k.GP64()
		k.MOVBLZX(at(ramp).Idx(phase, 1).Offset(64), passed.As32())
		k.SUBQ(passed, unread)
		k.MOVBLZX(at(ramp).Idx(phase, 1).Offset(128), phase.As32())
		k.ADDQ(imm(64*k.op.PixelSize()), dst)
		k.SUBQ(imm(64), left)
		k.CMPQ(left, imm(64))
		k.JG(head)
		k.place(tail)
		vector(k.lowMask(left))

		band := k.loadArg("dstStride")
		k.IMULQ(scale, band)
		k.ADDQ(band, r.dst)
		k.ADDQ(k.arg("srcStride"), r.src)
	})
}
