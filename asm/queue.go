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
		spread:  k.newSpread(2),
		offsets: k.AllocLocal(2 * 64 * queueVectors),
		results: k.AllocLocal(64 * queueVectors),
		records: k.AllocLocal(recordSize * queueVectors),
		caller:  k.AllocLocal(8),
		end:     k.AllocLocal(8),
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
		room := k.newLabel("enqueue")
		k.MOVQ(operand.U32(len(resume)), q.caller)
		resume = append(resume, room)
		k.CMPQ(q.used, imm(recordSize*queueVectors))
		k.JE(flush)
		k.place(room)

		s := w.source()
		shown := key.shown(s, w)
		hidden := k.newLabel("hidden")
		k.KORTESTQ(shown, shown)
		k.JZ(hidden)
		q.push(remap(s), w.destination(0), shown, w.dst[0])
		k.place(hidden)
		return nil
	}
}

// A record holds a vector's destination address and its mask of shown pixels.
const recordSize = 16

type queue struct {
	*kernel
	spread  func(vec) vec
	offsets operand.Mem   // the table offsets of the shown pixels, packed
	results operand.Mem   // during a flush, the entries at those offsets
	records operand.Mem   // where they came from
	caller  operand.Mem   // which step to resume after a flush
	end     operand.Mem   // during a flush, the number of pixels
	pixels  reg.GPVirtual // offsets queued
	used    reg.GPVirtual // bytes in records
}

func (q queue) reset() {
	q.XORL(q.pixels.As32(), q.pixels.As32())
	q.XORL(q.used.As32(), q.used.As32())
}

func (q queue) push(s, d vec, shown mask, address operand.Mem) {
	packed := func(v vec) vec { return q.spread(q.unary("PCOMPRESSB_Z", v, shown)) }
	for i, offsets := range q.interleave([]vec{packed(d), packed(s)}, 2) {
		q.store(offsets, q.offsets.Idx(q.pixels, 2).Offset(64*i), 64)
	}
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
	q.MOVQ(q.pixels, q.end)
	empty := q.newLabel("empty")
	q.TESTQ(q.used, q.used)
	q.JZ(empty)
	q.XORL(q.pixels.As32(), q.pixels.As32())
	head := q.loopHead("lookup")
	// Half of the entries are gathered in a vector and half stored one by one,
	// which shares the work among more of the CPU's units.
	results, gathered := q.results.Idx(q.pixels, 1), q.XMM()
	for first := 0; first < 16; first += 4 {
		q.MOVQ(q.offsets.Idx(q.pixels, 2).Offset(2*first), reg.RCX)
		q.eachOffset(func(i int, offset reg.Register) {
			if entry := at(table).Idx(offset, 1); first < 8 {
				q.insertByte(gathered, first+i, entry)
			} else {
				q.MOVBLZX(entry, reg.EDX)
				q.MOVB(reg.DL, results.Offset(first+i))
			}
		})
	}
	q.store(gathered, results, 8)
	q.ADDQ(imm(16), q.pixels)
	q.CMPQ(q.pixels, q.end)
	q.JB(head)

	q.XORL(q.pixels.As32(), q.pixels.As32())
	q.XORL(reg.ECX, reg.ECX)
	head = q.loopHead("record")
	shown, record := q.K(), q.records.Idx(reg.RCX, 1)
	q.KMOVQ(record.Offset(8), shown)
	q.MOVQ(record, reg.RAX)
	q.VMOVDQU8(q.unary("PEXPANDB_Z", q.load(results, 64), shown), shown, at(reg.RAX))
	q.POPCNTQ(record.Offset(8), reg.RAX)
	q.ADDQ(reg.RAX, q.pixels)
	q.ADDQ(imm(recordSize), reg.RCX)
	q.CMPQ(reg.RCX, q.used)
	q.JB(head)
	q.reset()
	q.place(empty)
}
