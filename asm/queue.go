package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// queueVectors is how many vectors of pixels are queued between flushes.
const queueVectors = 32

// queueStep is the general blend on AVX-512. Its cost is one load a pixel, so
// it spends none on hidden pixels: VPCOMPRESSB packs the shown ones into a
// queue, a flush looks them up without a branch on their number per vector,
// and VPEXPANDB sends the results back.
func (k *kernel) queueStep() step {
	k.Attributes(0) // the queue is too large for a frame without a stack check
	key, remap := k.newKeyTest(), k.newRemap()
	q := queue{
		kernel:  k,
		src:     k.AllocLocal(64 * queueVectors),
		dst:     k.AllocLocal(64 * queueVectors),
		records: k.AllocLocal(recordSize * queueVectors),
		caller:  k.AllocLocal(8),
		pixels:  k.GP64(),
		used:    k.GP64(),
	}
	q.reset()

	flush := k.newLabel("flush")
	var resume []operand.LabelRef
	k.finish = func() {
		k.MOVQ(operand.U32(len(resume)), q.caller)
		k.place(flush)
		q.flush()
		for i, label := range resume {
			k.CMPQ(q.caller, imm(i))
			k.JE(label)
		}
		k.ret()
	}
	return func(w window) func() {
		// The flush comes first, so that the last one never finds nothing queued.
		room := k.newLabel("enqueue")
		k.MOVQ(operand.U32(len(resume)), q.caller)
		resume = append(resume, room)
		k.CMPQ(q.used, imm(recordSize*queueVectors))
		k.JE(flush)
		k.place(room)

		s := w.source()
		shown := key.shown(s, w)
		q.push(remap(s), w.destination(0), shown, w.dst[0])
		return nil
	}
}

// A record holds a vector's destination address and its mask of shown pixels.
const recordSize = 16

type queue struct {
	*kernel
	src, dst operand.Mem   // the shown pixels of each, packed
	records  operand.Mem   // where they came from
	caller   operand.Mem   // which step to resume after a flush
	pixels   reg.GPVirtual // bytes in src and in dst
	used     reg.GPVirtual // bytes in records
}

func (q queue) reset() {
	q.XORL(q.pixels.As32(), q.pixels.As32())
	q.XORL(q.used.As32(), q.used.As32())
}

func (q queue) push(s, d vec, shown mask, address operand.Mem) {
	q.store(q.unary("PCOMPRESSB_Z", s, shown), q.src.Idx(q.pixels, 1), 64)
	q.store(q.unary("PCOMPRESSB_Z", d, shown), q.dst.Idx(q.pixels, 1), 64)
	q.LEAQ(address, reg.RAX)
	q.MOVQ(reg.RAX, q.records.Idx(q.used, 1))
	q.KMOVQ(shown, reg.RAX)
	q.MOVQ(reg.RAX, q.records.Idx(q.used, 1).Offset(8))
	q.POPCNTQ(reg.RAX, reg.RAX)
	q.ADDQ(reg.RAX, q.pixels)
	q.ADDQ(imm(recordSize), q.used)
}

// flush may look up as many as 16 stale pairs past the end of the queue. Any
// pair is an offset within a full table, and those results go nowhere.
func (q queue) flush() {
	table := q.loadArg("tables")
	q.MOVQ(field(table, "Blend", "rows"), table)
	// Counting down from the last group frees a register.
	q.DECQ(q.pixels)
	q.ANDQ(operand.I8(-16), q.pixels)
	replay := q.newLabel("replay")
	q.JS(replay)
	head := q.loopHead("lookup")
	d := q.dst.Idx(q.pixels, 1)
	q.store(q.lookUpPairs(table, q.load(q.src.Idx(q.pixels, 1), 16), q.load(d, 16), 16), d, 16)
	q.SUBQ(imm(16), q.pixels)
	q.JGE(head)

	q.place(replay)
	q.XORL(q.pixels.As32(), q.pixels.As32())
	q.XORL(reg.ECX, reg.ECX)
	head = q.loopHead("record")
	shown, record := q.K(), q.records.Idx(reg.RCX, 1)
	q.KMOVQ(record.Offset(8), shown)
	q.MOVQ(record, reg.RAX)
	q.VMOVDQU8(q.unary("PEXPANDB_Z", q.load(d, 64), shown), shown, at(reg.RAX))
	q.POPCNTQ(record.Offset(8), reg.RAX)
	q.ADDQ(reg.RAX, q.pixels)
	q.ADDQ(imm(recordSize), reg.RCX)
	q.CMPQ(reg.RCX, q.used)
	q.JB(head)
	q.reset()
}
